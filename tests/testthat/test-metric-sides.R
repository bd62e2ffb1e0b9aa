set.seed(1)
loans <- loan_table(300)
prices <- price_table(200)
is_bad <- loans$loan == "bad"
is_called <- loans$.pred_class == "bad"
both <- function(table = loans, ...) {
  certify(table, truth = names(table)[1], side = "both", ...)
}
ends <- function(x) c(x$lower, x$upper)
exact <- function(x, delta = 0.05) {
  c(stats::binom.test(sum(x), length(x), conf.level = 1 - delta)$conf.int)
}
raced <- function(x) c(1 - race_limit(1 - x, 0.025), race_limit(x, 0.025))

test_that("an interval for a rate is Clopper and Pearson's", {
  rates <- list(
    error = is_bad != is_called, accuracy = is_bad == is_called,
    sensitivity = is_called[is_bad], specificity = !is_called[!is_bad],
    precision = is_bad[is_called], npv = !is_bad[!is_called],
    selection_rate = is_called
  )
  for (name in names(rates)) {
    found <- both(metric = name, event = "bad")
    expect_equal(ends(found), exact(rates[[name]]))
    expect_equal(found$estimate, mean(rates[[name]]))
    expect_equal(unlist(tidy(found)[4:5], use.names = FALSE), ends(found))
  }
  overlap <- exact((is_bad & is_called)[is_bad | is_called])
  expect_equal(
    ends(both(metric = "f1", event = "bad")), 2 * overlap / (1 + overlap)
  )
})

test_that("a lower limit near 1 is rounded down", {
  for (n in 10^(5:9)) {
    rows <- data.frame(y = c("a", "b"), .pred_class = c("b", "a"), n = n / 2)
    # Here the subtraction is exact, and the limit is delta^(1 / n).
    gap <- 1 - both(rows, counts = "n")$lower
    expect_gte(gap, -expm1(log(0.025) / n))
  }
})

test_that("an interval for a mean is Gaffke's limit from each side", {
  brier <- (is_bad - loans$.pred_bad)^2
  expect_equal(ends(both(metric = "brier")), raced(brier))
  errors <- pmin(abs(prices$price - prices$.pred) / 4, 1)
  expect_equal(ends(both(prices, metric = "mae", cap = 4)), 4 * raced(errors))
  expect_equal(
    ends(both(prices, metric = "rmse", cap = 4)), 4 * sqrt(raced(errors^2))
  )
})

test_that("an interval for a quantile is two order statistics", {
  errors <- sort(abs(prices$price - prices$.pred))
  ranks <- stats::qbinom(c(0.025, 0.975), 200, 0.9) + 0:1
  expect_identical(ends(both(prices)), errors[ranks])
  few <- certify(prices[1:5, ], truth = price, side = "lower", share = 0.3)
  expect_identical(ends(few), c(0, Inf))
})

test_that("one side gets all of delta, and the other holds the range's end", {
  lower <- certify(loans, truth = loan, side = "lower")
  expect_equal(ends(lower), c(exact(is_bad != is_called, 0.1)[1], 1))
  expect_identical(lower$bound, lower$lower)
  expect_match(format(lower), "error of this model is at least")
  usual <- certify(loans, truth = loan)
  expect_identical(ends(usual), c(0, usual$bound))
  expect_identical(
    tidy(certify(loans, truth = loan, side = "upper")), tidy(usual)
  )
})

test_that("the other side of a rank is that of the reversed scores", {
  reversed <- transform(loans, .pred_bad = .pred_good, .pred_good = .pred_bad)
  auc <- both(metric = "auc")
  other <- certify(reversed, truth = loan, metric = "auc", delta = 0.025)
  expect_equal(auc$upper, 1 - other$bound, tolerance = 0.005)
  expect_true(auc$lower < auc$estimate && auc$estimate < auc$upper)
  expect_equal(ends(both(metric = "gini")), 2 * ends(auc) - 1)
})

test_that("a missing prediction stays wrong, and an open outcome is doubted", {
  gapped <- loans
  gapped$.pred_class[1:30] <- NA
  is_wrong <- replace(is_bad != is_called, 1:30, TRUE)
  expect_equal(ends(both(gapped)), exact(is_wrong))
  expect_equal(
    ends(both(gapped, metric = "selection_rate", event = "bad")),
    c(
      exact(replace(is_called, 1:30, FALSE))[1],
      exact(replace(is_called, 1:30, TRUE))[2]
    )
  )
  open <- transform(loans, loan = replace(as.character(loan), 1:9, "pending"))
  found <- is_called[-(1:9)][is_bad[-(1:9)]]
  expect_equal(
    ends(both(open, metric = "sensitivity", event = "bad")),
    c(exact(c(found, rep(FALSE, 9)))[1], exact(c(found, rep(TRUE, 9)))[2])
  )
  selected <- both(open, metric = "selection_rate", event = "bad")
  expect_equal(ends(selected), exact(is_called))
})

test_that("a comparison is shown to be better, worse or neither", {
  poor <- transform(loans, .pred_bad = 0.6, .pred_good = 0.4)
  compare <- function(x, y, ...) both(x, baseline = y, metric = "brier", ...)
  gain <- (is_bad - loans$.pred_bad)^2 - (is_bad - 0.6)^2
  better <- compare(loans, poor)
  expect_equal(ends(better), 2 * raced((1 + gain) / 2) - 1)
  expect_match(format(better), "better than .* It is shown to be better.$")
  worse <- compare(poor, loans)
  expect_equal(ends(worse), -rev(ends(better)))
  expect_output(print(worse), "It is shown to be worse.")
  same <- compare(loans, loans)
  expect_match(format(same), "It is not shown to be better or worse.")
  expect_identical(
    c(better$verdict, worse$verdict, same$verdict),
    c("better", "worse", "neither")
  )
})

test_that("a baseline's missing predictions never show the model to be worse", {
  silent <- loans
  silent$.pred_class[is_bad != is_called] <- NA
  found <- both(baseline = silent)
  expect_identical(found$verdict, "neither")
  expect_lt(found$lower, 0)
})

test_that("a side is refused where only the usual one has a proof", {
  expect_refusal(certify(loans, truth = loan, side = "two"), "\"both\"")
  train <- model_rows_of(200)
  fit <- glm(y ~ a, binomial, train)
  expect_refusal(certify(fit, data = train, side = "both"), "`newdata`")
})
