# The figures on thresholds, monitors, cheap labels and databases in
# vignette("performance"). Needs kernlab, mlbench, modeldata, duckdb and dbplyr.
# Rscript inst/benchmarks/production.R [decisions] [monitor] [proxy] [database]

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)[1])
source(file.path(dirname(script), "boost-data.R"))
source(file.path(dirname(script), "peak-memory.R"))

# The threshold for an `error`, or one that decides nothing.
picked_threshold <- function(rows, error, ...) {
  tryCatch(
    certify_threshold(rows, error = error, ...)$threshold,
    pacbayes_no_threshold = function(refusal) Inf
  )
}

# The lowest of 100 even thresholds that passes at a hundredth of delta.
union_threshold <- function(confidence, is_wrong, error) {
  passes <- function(threshold) {
    is_above <- confidence >= threshold
    stats::pbinom(sum(is_wrong[is_above]), sum(is_above), error) <= 0.05 / 100
  }
  min(Inf, Filter(passes, seq(min(confidence), 1, length.out = 101)[-101]))
}

# A calibrated model whose log odds are normal, as wide as lets it decide 72% of
# the cases at an error of 1%.
simulated_decisions <- function() {
  odds <- function(sd) abs(stats::qnorm(stats::ppoints(1e5), sd = sd))
  best <- function(sd) {
    mean(cumsum(sort(stats::plogis(-odds(sd)))) / 1:1e5 <= 0.01)
  }
  sd <- stats::uniroot(function(sd) best(sd) - 0.72, c(1, 30))$root
  confidence <- stats::plogis(odds(sd))
  runs <- replicate(1000, {
    p <- stats::plogis(stats::rnorm(5000, sd = sd))
    rows <- data.frame(p, y = stats::rbinom(5000, 1, p))
    threshold <- picked_threshold(rows, 0.01, truth = "y", estimate = "p")
    decided <- confidence[confidence >= threshold]
    c(decided = length(decided) / 1e5, missed = sum(0.99 - decided) > 0)
  })
  print(c(possible = best(sd), rowMeans(runs)))
}

# Half of a set trains AdaBoost, and the other half is the population of 200
# samples of its size. The target is half of the model's error.
public_decisions <- function(name) {
  data <- load_set(name)
  train <- sample(nrow(data), nrow(data) / 2)
  fit <- adaboost(class ~ ., data[train, ])
  chances <- predict(fit, data[-train, ], type = "prob")
  rows <- data.frame(class = data$class[-train], .pred = chances)
  names(rows)[-1] <- paste0(".pred_", colnames(chances))
  confidence <- apply(chances, 1, max)
  is_wrong <- predict(fit, data[-train, ]) != rows$class
  error <- signif(mean(is_wrong) / 2, 2)
  shares <- replicate(200, {
    at <- sample(nrow(rows), replace = TRUE)
    thresholds <- c(
      ours = picked_threshold(rows[at, ], error, truth = "class"),
      union = union_threshold(confidence[at], is_wrong[at], error)
    )
    colMeans(outer(confidence, thresholds, ">="))
  })
  data.frame(name, rows = nrow(rows), error, t(round(rowMeans(shares), 3)))
}

bench_decisions <- function() {
  simulated_decisions()
  sets <- c(
    "spam", "credit", "churn", "cells", "jobs", "satellite", "dna", "alphabet"
  )
  print(do.call(rbind, lapply(sets, public_decisions)))
}

# Batches of 200 rows with these error `rates`, counted.
counted_log <- function(rates) {
  wrong <- stats::rbinom(length(rates), 200, rates)
  data.frame(
    week = seq_along(rates), y = rep(1:0, each = length(rates)),
    said = factor(0, 0:1), n = c(wrong, 200 - wrong)
  )
}

bench_monitor <- function() {
  monitor <- risk_monitor(
    level = 0.1, truth = "y", estimate = "said", counts = "n"
  )
  replay <- function(rates) update(monitor, counted_log(rates), batch = "week")
  delays <- replicate(200, replay(rep(c(0.08, 0.15), c(500, 40)))$alarm - 500)
  cat("Batches to find the rise:\n")
  print(stats::quantile(delays, c(0.1, 0.5, 0.9)))
  aged <- lapply(c(10, 10000), function(age) replay(rep(0.08, age)))
  batch <- data.frame(y = stats::rbinom(200, 1, 0.5), said = 0:1, n = 1)
  seconds <- replicate(200, vapply(aged, function(monitor) {
    timed(function() update(monitor, batch))$seconds
  }, 0))
  cat("Seconds for an update after 10 and 10,000 batches:\n")
  print(apply(seconds, 1, stats::median))
}

# The width is from the true error to the limit. 500 of 20,000 rows are
# labelled.
bench_proxy <- function() {
  ratio <- function(error, right) {
    widths <- replicate(200, {
      y <- stats::rbinom(20000, 1, 0.5)
      flip <- function(chance) abs(y - stats::rbinom(20000, 1, chance))
      rows <- data.frame(said = flip(error), judge = flip(1 - right))
      rows$y <- replace(y, -(1:500), NA)
      helped <- certify(rows, truth = "y", estimate = "said", proxy = "judge")
      plain <- certify(rows[1:500, ], truth = "y", estimate = "said")
      c(helped$bound, plain$bound) - error
    })
    mean(widths[1, ]) / mean(widths[2, ])
  }
  cases <- expand.grid(error = c(0.1, 0.2, 0.3), right = c(0.5, 0.95, 0.99))
  print(cbind(cases, ratio = unlist(.mapply(ratio, cases, NULL))), digits = 2)
}

bench_database <- function() {
  database <- DBI::dbConnect(duckdb::duckdb())
  on.exit(DBI::dbDisconnect(database, shutdown = TRUE))
  DBI::dbExecute(database, "
    CREATE TABLE log AS
    SELECT p, CASE WHEN random() < p THEN 'bad' ELSE 'good' END AS loan,
      ['north', 'south', 'east', 'west'][1 + i % 4] AS region
    FROM (
      SELECT i, u / (u + 7 * (1 - u)) AS p
      FROM (SELECT i, random() AS u FROM range(100000000) AS t(i))
    )")
  log <- dplyr::tbl(database, "log")
  count <- function() {
    dplyr::collect(dplyr::count(log, .data$loan, .data$region))
  }
  report <- function() {
    certify_metrics(
      log,
      truth = "loan", estimate = "p", event = "bad", by = "region",
      metrics = c("error", "sensitivity", "brier", "auc")
    )
  }
  bytes <- peak_bytes(print(report()))
  cat("Further megabytes of the process:", bytes / 1e6, "\n")
  seconds <- replicate(5, {
    c(count = timed(count)$seconds, report = timed(report)$seconds)
  })
  print(apply(seconds, 1, stats::median))
}

.data <- rlang::.data
for (part in chosen_sets(c("decisions", "monitor", "proxy", "database"))) {
  set.seed(1)
  get(paste0("bench_", part))()
}
