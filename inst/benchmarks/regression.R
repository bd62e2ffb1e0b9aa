# Speed, memory and scaling of bayes_lm(). It needs about 4 GB of memory.
#
#   Rscript inst/benchmarks/regression.R

library(pacbayes)
options(cli.progress_show_after = Inf)

simulate <- function(n, columns = 20) {
  x <- rnorm(n * columns)
  attributes(x) <- list(
    dim = c(n, columns), dimnames = list(NULL, paste0("x", seq_len(columns)))
  )
  list(x = x, y = drop(x %*% rnorm(columns)) + rnorm(n))
}

# The tasks take turns, so that a change in the machine's speed hits them alike.
seconds <- function(tasks, times = 5) {
  once <- function(task) system.time(task())[["elapsed"]]
  apply(replicate(times, vapply(tasks, once, 0)), 1, median)
}

# A figure of this process in bytes, on Linux. Unlike gc(), it sees C++ too.
resident <- function(field) {
  status <- "/proc/self/status"
  if (!file.exists(status)) {
    return(NA)
  }
  line <- grep(field, readLines(status), value = TRUE)
  1024 * as.double(gsub("\\D", "", line))
}

# It must run first, while the process's peak is still that of the data.
measure_memory <- function(rows) {
  heap <- gc(reset = TRUE)["Vcells", "used"]
  process <- resident("VmRSS")
  bayes_lm(rows$x, rows$y)
  extra <- c(
    resident("VmHWM") - process, 8 * (gc()["Vcells", "max used"] - heap)
  )
  data.frame(
    peak = c("whole process", "R's heap"), extra_mb = extra / 1e6,
    share_of_x = extra / (8 * length(rows$x)), target = "< 0.5"
  )
}

measure_speed <- function(rows) {
  numbers <- data.frame(rows$x, y = rows$y)
  mixed <- numbers
  mixed$x20 <- cut(mixed$x20, c(-Inf, -1, 0, 1, Inf))
  race <- function(data, threads) {
    times <- seconds(list(
      bayes_lm = function() bayes_lm(y ~ ., data, threads = threads),
      lm = function() lm(y ~ ., data)
    ))
    data.frame(threads, as.list(times), ratio = times[[2]] / times[[1]])
  }
  cbind(
    columns = c("20 numbers", "20 numbers", "19 and a factor"),
    rbind(race(numbers, 2), race(numbers, 1), race(mixed, 2)), target = ">= 2"
  )
}

measure_scaling <- function() {
  n <- c(1e5, 1e6, 1e7)
  times <- seconds(lapply(n, function(size) {
    rows <- simulate(size)
    function() bayes_lm(rows$x, rows$y)
  }))
  data.frame(
    rows = n, seconds = times, ratio = c(NA, times[-1] / times[-3]),
    target = "<= 12"
  )
}

# Both sigma and prior_sd are chosen, which is the slowest case. With more
# columns than rows, that may warn that the rows show no noise.
measure_wide <- function(n, columns) {
  rows <- simulate(n, columns)
  numbers <- data.frame(rows$x, y = rows$y)
  race <- function(input, own, peer) {
    fit <- function(threads) suppressWarnings(own(threads))
    times <- seconds(times = 3, list(
      one_thread = function() fit(1), two_threads = function() fit(2), lm = peer
    ))
    data.frame(
      rows = n, columns, input, as.list(times),
      ratio = times[["lm"]] / times[["two_threads"]], target = ">= 1"
    )
  }
  rbind(
    race(
      "y ~ .", function(threads) bayes_lm(y ~ ., numbers, threads = threads),
      function() lm(y ~ ., numbers)
    ),
    race(
      "x, y", function(threads) bayes_lm(rows$x, rows$y, threads = threads),
      function() lm(rows$y ~ rows$x)
    )
  )
}

measure_size <- function(rows) {
  numbers <- data.frame(rows$x, y = rows$y)
  megabytes <- function(x) {
    file <- tempfile()
    on.exit(unlink(file))
    saveRDS(x, file)
    c(length(serialize(x, NULL)), file.size(file)) / 1e6
  }
  fit <- megabytes(bayes_lm(y ~ ., numbers))
  data <- megabytes(numbers)
  data.frame(
    saved = c("uncompressed", "by saveRDS()"), fit_mb = fit, data_mb = data,
    ratio = fit / data, target = c("", "< 1")
  )
}

report <- function(title, table) {
  cat("\n", title, "\n", sep = "")
  print(table, digits = 3, row.names = FALSE)
}

set.seed(1)
rows <- simulate(1e6)
report("Extra memory of bayes_lm(x, y), 1e6 x 20", measure_memory(rows))
report("Seconds from y ~ ., 1e6 rows (medians of 5)", measure_speed(rows))
report("Ten times the rows, from x, y", measure_scaling())
report(
  "Seconds for wide data (medians of 3)",
  do.call(rbind, Map(
    measure_wide, c(5000, 5000, 1000, 200), c(1000, 2000, 2000, 2000)
  ))
)
report("Size of a fit, 5000 x 2000", measure_size(simulate(5000, 2000)))
