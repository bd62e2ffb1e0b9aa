# A model that is wrong on a quarter of the rows, and a judge that is `right` so
# often. The first `labelled` rows have an outcome.
judged_table <- function(right = 0.95, labelled = 400, n = 10000) {
  y <- stats::rbinom(n, 1, 0.4)
  flip <- function(chance) ifelse(stats::runif(n) < chance, 1 - y, y)
  rows <- data.frame(said = flip(0.25), judge = flip(1 - right))
  data.frame(rows, y = replace(y, -seq_len(labelled), NA))
}

with_judge <- function(rows, ..., verb = certify) {
  verb(rows, truth = "y", estimate = "said", proxy = "judge", ...)
}

test_that("good cheap labels narrow the limit nearly as the normal one does", {
  set.seed(1)
  rows <- judged_table()
  found <- with_judge(rows)
  x <- (rows$said != rows$y)[1:400]
  y <- rows$said != rows$judge
  parts <- list(x - 0.8 * y[1:400], 0.8 * y[-(1:400)])
  error <- sqrt(sum(sapply(parts, stats::var) / lengths(parts)))
  expect_equal(found$estimate, sum(sapply(parts, mean)))
  width <- (found$bound - found$estimate) / (stats::qnorm(0.96) * error)
  expect_true(width > 1 && width < 1.2)
  plain <- bound_test_set(sum(x), 400, 0.01)
  expect_equal(found$candidates[["test_set"]], plain)
  expect_equal(c(found$n, found$dropped), c(400, 0))
})

test_that("a misleading judge leaves both sides of every kind of metric true", {
  set.seed(2)
  truths <- c(0.25, 0.75, 0.3 / 0.45, 0.6 / 0.85)
  fails <- replicate(40, {
    rows <- judged_table(labelled = 150, n = 2000)
    rows$judge <- ifelse(stats::runif(2000) < 0.3, rows$said, rows$judge)
    found <- with_judge(
      rows,
      verb = certify_metrics, event = 1, side = "both", delta = 0.5,
      metrics = c("error", "sensitivity", "precision", "f1")
    )
    truths < found$lower | truths > found$upper
  })
  expect_lt(max(rowMeans(fails)), 0.2)
})

test_that("it works for numbers, subgroups, a baseline and calibration", {
  set.seed(3)
  rows <- example_rows(6000)
  line <- stats::lm(size ~ a, example_rows(200))
  flat <- stats::lm(size ~ 1, example_rows(200))
  logistic <- stats::glm(y ~ a, stats::binomial, example_rows(200))
  full <- rows
  rows$guess <- rows$size + stats::rnorm(6000, sd = 0.1)
  rows$judge <- ifelse(rows$guess > 0.3, "high", "low")
  rows[-(1:600), c("size", "y")] <- NA
  expect_helps <- function(verb, fit, proxy, ...) {
    run <- function(...) tidy(verb(fit, ..., strata = FALSE))
    helped <- run(newdata = rows, proxy = proxy, ...)
    plain <- run(newdata = rows[1:600, ], ...)
    truth <- run(newdata = full, ...)$estimate
    expect_true(all(helped$lower < truth & truth < helped$upper))
    expect_lt(sum(helped$upper - helped$lower), sum(plain$upper - plain$lower))
  }
  mae <- metric("mae", cap = 2)
  expect_helps(certify, line, "guess", metric = mae, side = "both")
  expect_helps(certify, line, "guess", metric = mae, baseline = flat)
  expect_helps(certify_metrics, logistic, "judge", by = "g", reference = "p")
  expect_helps(
    certify_calibration, logistic, "judge",
    event = "low", breaks = 0.5
  )
})

test_that("rows that were picked for their label, or have none, are refused", {
  set.seed(4)
  rows <- judged_table()
  agreed <- transform(rows, y = ifelse(said == judge, y, NA))
  expect_refusal(with_judge(agreed), "no random sample")
  expect_refusal(with_judge(rows[1:400, ]), "random few")
  expect_refusal(
    with_judge(transform(rows, judge = c(NA, judge[-1]))), "every row"
  )
  expect_refusal(with_judge(transform(rows, judge = c("a", "b"))), "in common")
  expect_refusal(with_judge(rows, metric = "auc"), "no mean or rate")
  expect_refusal(with_judge(rows, groups = 1:10000), "plain random sample")
  flags <- transform(rows, judge = judge == 1)
  expect_equal(with_judge(flags)$bound, with_judge(rows)$bound)
})
