set.seed(3)
loans <- loan_table(900)
loans$area <- sample(c("a", "b", "c"), 900, TRUE)
gaps <- function(table = loans, ..., reference = "a") {
  certify_metrics(
    table,
    truth = "loan", by = "area", reference = reference, event = "bad", ...
  )
}

# Subgroups "b" and "a", in which so many of `n` cases are called bad.
selections <- function(called, n) {
  data.frame(
    loan = "bad", area = c("b", "a"), k = c(called, n - called),
    .pred_class = factor(rep(c("bad", "good"), each = 2))
  )
}

selection_gap <- function(called, n, ...) {
  suppressWarnings(
    gaps(selections(called, n), metrics = "selection_rate", counts = "k", ...)
  )
}

test_that("a gap in rates is the limit for two samples", {
  upper <- selection_gap(c(30, 10), 200, side = "upper")
  expect_equal(upper$estimate, 0.1)
  expect_equal(floor(1000 * upper$upper), 155)
  expect_identical(upper$lower, -1)
  for (called in list(c(500, 450), c(100, 50), c(30, 20))) {
    found <- selection_gap(called, 1000)
    error <- sqrt(sum(called * (1000 - called)) / 1e9)
    ratio <- (found$upper - found$lower) / (2 * stats::qnorm(0.975) * error)
    expect_true(ratio > 1 && ratio < 1.25)
  }
})

test_that("a gap's interval covers at every pair of true rates", {
  pairs <- expand.grid(b = 0:5, a = 0:7)
  found <- do.call(rbind, Map(function(b, a) {
    tidy(selection_gap(c(b, a), c(5, 7), delta = 0.3))
  }, pairs$b, pairs$a))
  rates <- expand.grid(b = 0:20 / 20, a = 0:20 / 20)
  misses <- mapply(function(b, a) {
    chances <- stats::dbinom(pairs$b, 5, b) * stats::dbinom(pairs$a, 7, a)
    sum(chances[b - a < found$lower | b - a > found$upper])
  }, rates$b, rates$a)
  expect_true(max(misses) < 0.3 && max(misses) > 0.1)
})

test_that("each other subgroup has a row, and the reference can be any", {
  metrics <- c("sensitivity", "specificity", "brier")
  found <- gaps(metrics = metrics)
  own <- gaps(metrics = metrics, reference = NULL)
  expect_identical(found$subgroup, rep(c("b", "c"), each = 3))
  expect_equal(found$estimate, own$estimate[4:9] - own$estimate[1:3])
  expect_equal(tidy(found)$delta, rep(0.05 / 6, 6))
  expect_identical(unique(found$method), "two_sample")
  turned <- gaps(metrics = metrics, reference = "b")
  expect_equal(turned$upper[1:3], -found$lower[1:3], tolerance = 0.01)
  expect_output(print(found), "less that in \"a\".*verdict.*neither")
  expect_match(format(selection_gap(c(90, 9), 200)), "shown to be higher.$")
})

test_that("any other gap comes from the subgroups' own intervals", {
  loans$customer <- rep(1:300, 3)
  for (more in list(
    list(metrics = "f1"), list(metrics = "auc"), list(metrics = "ks"),
    list(metrics = "error", groups = "customer"),
    list(metrics = "error", prevalence = c(bad = 0.1))
  )) {
    found <- do.call(gaps, c(list(loans), more))
    own <- do.call(gaps, c(list(loans, reference = NULL, side = "both"), more))
    expect_equal(found$lower, own$lower[-1] - own$upper[1])
    expect_equal(found$upper, own$upper[-1] - own$lower[1])
    expect_true(all(found$lower < own$lower[-1] - own$upper[1]))
    expect_true(all(found$upper > own$upper[-1] - own$lower[1]))
    expect_identical(unique(found$method), "two_intervals")
  }
})

test_that("a subgroup that says nothing keeps its row", {
  loans$area[which(loans$loan == "good")[1:3]] <- "tiny"
  expect_warning(
    found <- gaps(loans, metrics = "sensitivity"),
    "subgroup \"tiny\".*no row is \"bad\""
  )
  expect_identical(unlist(tidy(found)[3, 3:5], FALSE, FALSE), c(NA, -1, 1))
  expect_refusal(
    gaps(loans, metrics = "sensitivity", reference = "tiny"),
    "\"tiny\" has no sensitivity, since no row is \"bad\""
  )
  prices <- cbind(price_table(103), area = rep(c("a", "b"), c(100, 3)))
  expect_warning(
    found <- certify_metrics(prices, truth = price, by = area, reference = "a"),
    "needs at least"
  )
  expect_identical(found$upper, Inf)
})

test_that("a reference must be one of at least two subgroups", {
  expect_refusal(gaps(reference = "z"), "not \"z\".*\"a\", \"b\", and \"c\"")
  expect_refusal(gaps(reference = c("a", "b")), "one subgroup's label")
  expect_refusal(certify_metrics(loans, truth = loan, reference = "a"), "`by`")
  expect_refusal(gaps(baseline = loans), "`baseline`")
  loans$area <- loans$area == "a"
  expect_identical(gaps(loans, reference = TRUE)$subgroup, "FALSE")
})
