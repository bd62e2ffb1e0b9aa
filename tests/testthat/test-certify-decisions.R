# Scores that are even on (0, 1), with `risk(score)` of being no event.
scored_rows <- function(n, risk = function(p) 1 - p) {
  p <- stats::runif(n)
  data.frame(p, y = as.integer(stats::runif(n) >= risk(p)))
}

pick <- function(rows, ...) {
  certify_threshold(rows, truth = "y", estimate = "p", event = 1, ...)
}

test_that("the walk is the plain one through every threshold", {
  set.seed(1)
  for (run in 1:200) {
    p_values <- stats::runif(40)^4 / 10
    starts <- sort(sample(40, 3))
    passed <- logical(40)
    delta <- 0
    for (k in 1:40) {
      delta <- delta + 0.02 * (k %in% starts)
      passed[k] <- p_values[k] <= delta
      if (!passed[k]) delta <- 0
    }
    holds <- function(from, to, delta) all(p_values[from:to] <= delta)
    found <- walk_thresholds(
      data.frame(first = starts, last = starts), 40, holds, 0.06
    )
    expect_equal(found, max(0, which(passed)))
  }
})

test_that("the precision, the NPV and the share hold as often as they say", {
  set.seed(2)
  fails <- replicate(60, {
    rows <- scored_rows(1000)
    high <- pick(rows, precision = 0.8, delta = 0.3)
    low <- pick(rows, npv = 0.8, delta = 0.3)
    c(
      high$threshold < 0.6 || high$bounds[["share"]] > 1 - high$threshold,
      low$threshold > 0.4 || low$bounds[["share"]] > low$threshold,
      high$threshold, low$threshold
    )
  })
  expect_lt(max(rowMeans(fails)[1:2]), 0.4)
  expect_equal(rowMeans(fails)[3:4], c(0.6, 0.4), tolerance = 0.15)
})

test_that("an error just below the target everywhere is still found", {
  set.seed(3)
  rows <- scored_rows(20000, function(p) 0.04)
  expect_gt(pick(rows, precision = 0.95)$bound, 0.9)
})

test_that("predict() gives the very cases that were counted", {
  set.seed(4)
  rows <- scored_rows(2000)
  rows$p <- round(rows$p, 2)
  for (rate in list(c(precision = 0.8), c(npv = 0.8), c(error = 0.15))) {
    found <- rlang::exec(pick, rows, !!!rate)
    labels <- predict(found, rows)
    is_decided <- switch(names(rate),
      precision = labels == 1, npv = labels == 0, error = !is.na(labels)
    )
    right <- mean((labels == rows$y)[is_decided])
    expect_equal(found$bounds[names(rate)], rate)
    expect_equal(unname(found$estimates), c(
      if (names(rate) == "error") 1 - right else right, mean(is_decided)
    ))
    least <- stats::qbeta(0.005 / 2000, sum(is_decided), sum(!is_decided) + 1)
    expect_equal(found$bounds[["share"]], least - 1 / 2000)
    reversed <- rlang::exec(pick, rows[2000:1, ], !!!rate)
    expect_identical(reversed$bounds, found$bounds)
    expect_silent(ggplot2::ggplot_build(autoplot(found)))
  }
})

test_that("a model of many classes abstains", {
  set.seed(5)
  rows <- example_rows(4000)
  rows$y <- cut(rows$size, c(-Inf, -0.5, 1, Inf))
  fit <- adaboost(y ~ a + g, rows[1:1000, ], rounds = 30)
  found <- certify_threshold(fit, newdata = rows[-(1:1000), ], error = 0.15)
  top <- apply(predict(fit, rows, type = "prob"), 1, max)
  labels <- predict(found, rows)
  expect_equal(is.na(labels), unname(top < found$threshold))
  expect_equal(labels[!is.na(labels)], predict(fit, rows)[!is.na(labels)])
  expect_match(format(found), "at most 15% of the cases that it decides")
})

test_that("missing scores are not decided, and unknown outcomes are wrong", {
  set.seed(6)
  rows <- scored_rows(3000)
  plain <- pick(rows, npv = 0.9)
  gappy <- pick(rbind(rows, transform(rows, p = NA)), npv = 0.9)
  expect_equal(gappy$bound, plain$bound / 2, tolerance = 0.3)
  table <- data.frame(y = rows$y, .pred_1 = rows$p, .pred_0 = 1 - rows$p)
  table$y[seq(1, 3000, 5)] <- 2
  expect_error(
    certify_threshold(table, truth = y, event = 1, npv = 0.9),
    class = "pacbayes_no_threshold"
  )
})

test_that("a stated prevalence moves the threshold to where it holds", {
  set.seed(7)
  found <- pick(scored_rows(4000), precision = 0.7, prevalence = c("1" = 0.2))
  t <- found$threshold
  events <- 0.2 * (1 - t^2)
  others <- 0.8 * (1 - t)^2
  expect_gt(events / (events + others), 0.7)
  expect_lt(events / (events + others), 0.85)
  expect_lt(found$bound, events + others)
})

test_that("a refusal says what would work, and it does", {
  set.seed(8)
  rows <- scored_rows(300)
  error <- expect_error(
    pick(rows, precision = 0.95),
    class = "pacbayes_no_threshold"
  )
  text <- squish(conditionMessage(error))
  other <- as.double(sub(".*`precision = ([0-9.]+)` can be.*", "\\1", text))
  expect_equal(pick(rows, precision = other, tries = 2)$bounds[[1]], other)
  needed <- as.double(gsub(".*about |,| rows would.*", "", text))
  expect_true(needed > 300 && needed < 1e5)
  expect_error(
    pick(scored_rows(300, \(p) 0.5 + p / 2), precision = 0.95), "may not help"
  )
  expect_error(pick(rows, npv = 1 - 1e-16), class = "pacbayes_no_threshold")
  expect_error(pick(rows, error = 1e-320), class = "pacbayes_no_threshold")
  expect_error(pick(rows, precision = 0.9, error = 0.1), "just one of")
})
