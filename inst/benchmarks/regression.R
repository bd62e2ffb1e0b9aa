# Speed, memory and scaling of bayes_lm(), and the accuracy of the sampler.
#
#   Rscript inst/benchmarks/regression.R [fit] [sampler]
#
# With no argument it runs both parts. The first needs about 4 GB of memory.

library(pacbayes)
options(cli.progress_show_after = Inf)

parts <- commandArgs(trailingOnly = TRUE)
if (length(parts) == 0) parts <- c("fit", "sampler")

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

# A score is the error in standard errors. If those are honest, the scores
# follow Student's t with one degree of freedom fewer than the 16 runs: a
# standard deviation of 1.07, and 93% of them within 2.
judge_sampler <- function(loss, lambda, prior, exact, seeds = 200) {
  started <- Sys.time()
  results <- vapply(seq_len(seeds), function(seed) {
    set.seed(seed)
    fit <- gibbs_posterior(loss, lambda, prior)
    c(fit$log_evidence - exact, fit$std_error)
  }, numeric(2))
  scores <- results[1, ] / results[2, ]
  data.frame(
    seeds,
    worst_error = max(abs(results[1, ])), sd_error = sd(results[1, ]),
    std_error = mean(results[2, ]), mean_score = mean(scores),
    sd_score = sd(scores), within_2 = mean(abs(scores) < 2),
    seconds = as.double(Sys.time() - started, units = "secs") / seeds
  )
}

sample_regression <- function(n = 100) {
  rows <- simulate(n, 4)
  stacked <- crossprod(cbind(1, rows$x, rows$y))
  loss <- function(w) {
    w <- cbind(w, -1)
    (log(2 * pi) + rowSums(w %*% stacked * w) / n) / 2
  }
  exact <- bayes_lm(rows$x, rows$y, sigma = 1, prior_sd = 3)
  judge_sampler(loss, n, exact$prior, exact$log_evidence)
}

# A half-plane through the origin is an angle, uniform under this prior, and its
# errors change only where its edge crosses a point. That makes Z a finite sum.
sample_classifier <- function(n = 100) {
  x <- matrix(rnorm(2 * n), n)
  label <- xor(x[, 1] > x[, 2], runif(n) < 0.1)
  loss <- function(w) colMeans((tcrossprod(x, w) > 0) != label)
  edges <- sort((atan2(x[, 2], x[, 1]) + rep(c(-1, 1), each = n) * pi / 2) %%
    (2 * pi))
  widths <- diff(c(edges, edges[1] + 2 * pi))
  middles <- edges + widths / 2
  risks <- loss(cbind(cos(middles), sin(middles)))
  exact <- gibbs_posterior(risks, n, widths)$log_evidence
  judge_sampler(loss, n, gaussian_distribution(c(0, 0), 1), exact, seeds = 100)
}

report <- function(title, table) {
  cat("\n", title, "\n", sep = "")
  print(table, digits = 3, row.names = FALSE)
}

set.seed(1)
if ("fit" %in% parts) {
  rows <- simulate(1e6)
  report("Extra memory of bayes_lm(x, y), 1e6 x 20", measure_memory(rows))
  report("Seconds from y ~ ., 1e6 rows (medians of 5)", measure_speed(rows))
  report("Ten times the rows, from x, y", measure_scaling())
}
if ("sampler" %in% parts) {
  set.seed(1)
  report("Sampled log evidence, 5 coefficients", sample_regression())
  set.seed(1)
  report("Sampled log evidence, 0-1 loss", sample_classifier())
}
