skip_if_not_installed("duckdb")
skip_if_not_installed("dbplyr")

database <- DBI::dbConnect(duckdb::duckdb(), config = list(threads = "1"))
withr::defer(DBI::dbDisconnect(database, shutdown = TRUE))
stored <- function(rows) {
  dplyr::copy_to(database, rows, basename(tempfile()))
}

set.seed(1)
n <- 6000
loans <- data.frame(p = stats::plogis(stats::rnorm(n, -1, 2)), week = 1:6)
loans$y <- ifelse(stats::runif(n) < loans$p, "bad", "good")
loans$said <- ifelse(loans$p > 0.4, "bad", "good")
loans$region <- sample(c("north", "south", NA), n, TRUE)
chances <- proportions(matrix(stats::rexp(3 * n)^3, n), 1)
kinds <- stats::setNames(data.frame(chances), paste0(".pred_", 1:3))
kinds$y <- apply(chances, 1, function(p) sample(3, 1, prob = p))
sales <- data.frame(y = round(stats::rexp(n, 0.1)))
sales$.pred <- sales$y + stats::rt(n, 3)

# The `verb` on the `rows` in R and in the database, whose limits must enclose
# those of R, and be at most `gap` wider.
expect_like_rows <- function(verb, rows, ..., gap = 0.003) {
  run <- function(x) suppressMessages(verb(x, truth = "y", ...))
  found <- list(run(rows), run(stored(rows)))
  own <- tidy(found[[1]])
  lazy <- tidy(found[[2]])
  expect_equal(lazy[c("subgroup", "metric")], own[c("subgroup", "metric")])
  expect_equal(lazy$delta, own$delta)
  wider <- stats::na.omit(c(lazy$upper - own$upper, own$lower - lazy$lower))
  expect_gte(min(wider), -1e-9)
  expect_lte(max(wider), gap)
  invisible(found)
}

test_that("labels, and scores at a threshold, give the very limits of R", {
  rates <- c("error", "sensitivity", "precision", "npv", "f1", "selection_rate")
  expect_like_rows(certify, loans, estimate = "said", gap = 1e-9)
  expect_like_rows(
    certify_metrics, loans,
    estimate = "p", metrics = rates, event = "bad", threshold = 0.3,
    by = "region", side = "both", gap = 1e-9
  )
  expect_like_rows(
    certify_metrics, loans,
    estimate = "p", metrics = "net_benefit", event = "bad",
    threshold = c(0.1, 0.25), gap = 1e-9
  )
  expect_like_rows(
    certify_calibration, loans,
    estimate = "p", event = "bad", gap = 1e-9
  )
  expect_like_rows(
    certify_calibration, loans,
    estimate = c(bad = "p"), event = "good", breaks = 1:9 / 10, gap = 1e-9
  )
})

test_that("scores are rounded against both sides of each limit", {
  means <- list(
    "brier", metric("log_loss", cap = 5), "ks", "bias", "calibration_error"
  )
  expect_like_rows(
    certify_metrics, loans,
    estimate = "p", metrics = means, event = "bad", side = "both"
  )
  expect_like_rows(
    certify_metrics, loans,
    estimate = "p", metrics = "brier", event = "bad", by = "region",
    reference = "north"
  )
  both <- data.frame(y = loans$y, .pred_bad = loans$p, .pred_good = 1 - loans$p)
  expect_like_rows(
    certify_metrics, both,
    metrics = c("error", "brier", "ks"), side = "both"
  )
})

test_that("scores too close for the grid count against the AUC", {
  auc <- function(rows, ...) {
    certify(rows, truth = y, estimate = p, metric = "auc", event = "bad", ...)
  }
  close <- transform(loans, p = 1e6 + p)
  expect_equal(auc(stored(close), side = "both")[c("lower", "upper")], list(
    lower = 0, upper = 1
  ))
  # Equal scores are ties, as in R.
  coarse <- transform(loans, p = round(p, 1))
  expect_equal(auc(stored(coarse))$estimate, auc(coarse)$estimate)
  expect_equal(auc(stored(loans))$bound, auc(loans)$bound, tolerance = 0.005)
})

test_that("three classes have every metric", {
  costs <- matrix(c(0, 3, 1, 2, 0, 5, 1, 1, 0), 3, dimnames = list(1:3, 1:3))
  metrics <- list(
    "brier", "error", metric("log_loss", cap = 5), metric("brier", event = 2),
    metric("cost", 3, 0.2, costs), metric("sensitivity", event = 3)
  )
  kinds$half <- c("a", "b")
  expect_like_rows(
    certify_metrics, kinds,
    metrics = metrics, side = "both", by = "half"
  )
})

test_that("a regression's errors are rounded outwards", {
  metrics <- list(
    metric("mape", cap = 1), metric("mae", cap = 4), metric("rmse", cap = 4),
    metric("bias", cap = 4), metric("miss_rate", tolerance = 1),
    "error_quantile", metric("relative_error_quantile", share = 0.5)
  )
  expect_like_rows(
    certify_metrics, sales,
    metrics = metrics, side = "both", gap = 0.01
  )
  expect_like_rows(certify, sales, gap = 0.01)
})

test_that("gaps count as they do in R", {
  loans$y[1:50] <- NA
  loans$y[51:60] <- "pending"
  loans$p[61:90] <- c(NA, NaN)
  both <- data.frame(y = loans$y, .pred_bad = loans$p, .pred_good = 1 - loans$p)
  found <- expect_like_rows(
    certify_metrics, both,
    metrics = c("sensitivity", "brier"), event = "bad", side = "both"
  )
  fields <- c("dropped", "unanswered", "n", "assumptions")
  expect_equal(found[[2]][fields], found[[1]][fields])
  sales$y[1:5] <- NA
  sales$.pred[4:9] <- NA
  found <- expect_like_rows(certify, sales, tolerance = 2, gap = 1e-9)
  expect_equal(found[[2]][fields[1:3]], found[[1]][fields[1:3]])
})

test_that("the ways of sampling carry over", {
  loans$w <- 1:3
  loans$shop <- rep(1:600, 10)
  loans$judge <- ifelse(stats::runif(n) < 0.95, loans$y, "good")
  expect_alike <- function(rows, ...) {
    expect_like_rows(certify, rows, estimate = "said", ..., gap = 1e-9)
  }
  expect_alike(loans, counts = "w")
  expect_alike(loans, weights = "w", max_weight = 3)
  expect_alike(loans, groups = "shop")
  expect_alike(loans, prevalence = c(bad = 0.1))
  loans$y[-(1:500)] <- NA
  expect_alike(loans, proxy = "judge")
  expect_like_rows(
    certify, loans,
    estimate = "p", metric = "brier", event = "bad", proxy = "judge"
  )
})

test_that("a grouped table has subgroups, and a sorted one all its classes", {
  sorted <- loans[order(loans$y, decreasing = TRUE), ]
  report <- function(rows) {
    rows <- dplyr::group_by(rows, region, week)
    tidy(certify(rows, truth = y, estimate = p, event = "bad"))
  }
  expect_equal(report(stored(sorted)), report(loans))
})

test_that("thresholds and sets are picked on the safe side", {
  pick <- function(rows, ...) {
    certify_threshold(rows, truth = y, estimate = p, event = "bad", ...)
  }
  lazy <- stored(loans)
  own <- pick(loans, sensitivity = 0.9)$threshold
  expect_lte(pick(lazy, sensitivity = 0.9)$threshold, own)
  expect_gt(pick(lazy, sensitivity = 0.9)$threshold, 0.995 * own)
  for (rate in list(c(precision = 0.8), c(npv = 0.95), c(error = 0.05))) {
    found <- lapply(list(loans, lazy), \(x) rlang::exec(pick, x, !!!rate))
    expect_equal(found[[2]]$bound, found[[1]]$bound, tolerance = 0.05)
    expect_length(predict(found[[2]], loans), n)
  }
  decided <- lapply(list(kinds, stored(kinds)), certify_threshold,
    truth = y, error = 0.1
  )
  expect_equal(decided[[2]]$bound, decided[[1]]$bound, tolerance = 0.05)
  for (rows in list(sales, kinds)) {
    cutoff <- function(x) certify_sets(x, truth = y)$predictor$cutoffs
    expect_gte(cutoff(stored(rows)), cutoff(rows))
    expect_equal(cutoff(stored(rows)), cutoff(rows), tolerance = 0.005)
  }
})

test_that("a monitor replays a lazy log as it does a data frame", {
  monitor <- risk_monitor(
    level = 0.2, truth = y, estimate = p, event = "bad", threshold = 0.4
  )
  lazy <- stored(loans)
  found <- update(monitor, lazy, batch = week)
  expect_equal(found$history, update(monitor, loans, batch = week)$history)
  expect_message(again <- update(found, lazy, batch = week), "6 batches")
  expect_identical(again, found)
  expect_message(update(found, dplyr::filter(lazy, week > 9)), "empty")
})

test_that("names and labels are never read as SQL", {
  label <- "x'; DROP TABLE t; --"
  odd <- stats::setNames(kinds, c("a\"b", "select", "c1", "cases \"; --"))
  odd[[4]] <- c(label, "b", "\\")[odd[[4]]]
  columns <- stats::setNames(names(odd)[1:3], c(label, "b", "\\"))
  brier <- function(x) {
    truth <- names(odd)[4]
    certify(x, truth = truth, estimate = columns, metric = "brier")$bound
  }
  expect_equal(brier(stored(odd)), brier(odd), tolerance = 0.005)
})

test_that("what a database cannot do is refused, with a way out", {
  lazy <- stored(loans)
  fit <- stats::glm(y == "bad" ~ p, stats::binomial, loans)
  expect_refusal(certify(fit, newdata = lazy), "collect")
  expect_refusal(
    certify(lazy, truth = y, estimate = said, baseline = fit), "collect"
  )
  expect_refusal(
    certify(loans, truth = y, estimate = said, baseline = lazy), "order"
  )
  expect_refusal(
    certify(lazy, truth = loans$y, estimate = said), "name of a column"
  )
  expect_refusal(certify(lazy, truth = y), "needs `estimate`")
  own <- metric(function(truth, estimate) estimate, "bad", range = 0:1)
  expect_refusal(
    certify(lazy, truth = y, estimate = p, metric = own), "bound_mean"
  )
  kinds$.pred_1[n] <- kinds$.pred_1[n] / 2 + 0.5
  expect_refusal(
    certify(stored(kinds), truth = y, metric = "brier"), "sum to 1"
  )
  pooled <- stored(data.frame(loans, Resample = rep(1:2, each = n / 2)))
  expect_refusal(certify(pooled, truth = y, estimate = said), "pooled")
})
