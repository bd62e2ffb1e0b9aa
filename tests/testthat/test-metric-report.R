set.seed(2)
loans <- loan_table(300, digits = 2)
prices <- price_table(200)
is_bad <- loans$loan == "bad"
chance <- loans$.pred_bad

test_that("net benefit is a mean, beside that of treating everyone", {
  thresholds <- c(0.1, 0.3, 0.6)
  curve <- tidy(certify_metrics(
    loans,
    truth = loan, metrics = "net_benefit", event = "bad", threshold = thresholds
  ))
  expect_identical(curve$threshold, thresholds)
  for (k in 1:3) {
    odds <- thresholds[k] / (1 - thresholds[k])
    treated <- ifelse(is_bad, 1, -odds)
    benefit <- treated * (chance >= thresholds[k])
    expect_equal(curve$estimate[k], mean(benefit))
    expect_equal(curve$treat_all[k], mean(treated))
    limit <- race_limit((1 - benefit) / (1 + odds), 0.05 / 3)
    expect_equal(curve$lower[k], 1 - (1 + odds) * limit)
  }
  nobody <- transform(loans, .pred_bad = 0, .pred_good = 1)
  expect_identical(judge_table(nobody, "net_benefit", "bad", 0.3)$estimate, 0)
})

test_that("net benefit needs probabilities and thresholds among them", {
  expect_refusal(metric("net_benefit", "bad"), "`threshold` is missing")
  expect_refusal(metric("net_benefit", "bad", c(0.5, 1)), "in [(]0, 1[)]")
  expect_refusal(metric("recall", "bad", c(0.1, 0.2)), "one finite number")
  scored <- data.frame(loan = loans$loan, score = 100 * chance + 0.5)
  expect_refusal(
    certify(
      scored,
      truth = loan, estimate = score, metric = metric("net_benefit", "bad", 0.2)
    ),
    "needs probabilities"
  )
})

test_that("KS is that of ks.test(), less a deviation for each class", {
  found <- judge_table(loans, "ks")
  test <- suppressWarnings(stats::ks.test(chance[is_bad], chance[!is_bad]))
  expect_equal(found$estimate, unname(test$statistic))
  deviations <- sqrt(log(40) / 2 / table(is_bad))
  expect_equal(found$bound, found$estimate - sum(deviations))
  summed <- stats::aggregate(list(n = rep(1, 300)), loans, sum)
  counted <- certify(summed, truth = loan, metric = "ks", counts = n)
  expect_equal(counted$bound, found$bound)
  reversed <- transform(loans, .pred_bad = .pred_good, .pred_good = .pred_bad)
  expect_identical(judge_table(reversed, "ks")$bound, 0)
  both <- certify(loans, truth = loan, metric = "ks", side = "both")
  expect_equal(both$upper, found$estimate + sqrt(sum(deviations^2)))
})

test_that("the bias is the prediction less the outcome, from both sides", {
  expect_bias <- function(found, errors, most) {
    x <- (1 + errors / most) / 2
    expect_equal(found$estimate, mean(errors))
    expect_equal(found$upper, most * (2 * race_limit(x, 0.025) - 1))
    expect_equal(found$lower, most * (1 - 2 * race_limit(1 - x, 0.025)))
  }
  expect_bias(judge_table(loans, "bias", "bad"), chance - is_bad, 1)
  errors <- pmax(pmin(prices$.pred - prices$price, 2), -2)
  expect_bias(judge_table(prices, "bias", cap = 2), errors, 2)
  expect_refusal(metric("bias"), "`event` is missing.*`cap`")
  table <- certify_metrics(
    loans,
    truth = loan, metrics = c("bias", "log_loss"), event = "bad", cap = 5
  )
  expect_equal(table$estimate[1], mean(chance - is_bad))
})

test_that("relative errors are shares of the outcome", {
  prices$price[1:2] <- 0
  prices$.pred[1] <- 0
  shares <- c(0, abs(prices$.pred / prices$price - 1)[-1])
  mape <- judge_table(prices, "mape", cap = 0.5)
  expect_equal(mape$estimate, mean(pmin(shares, 0.5)))
  expect_equal(mape$bound, race_limit(pmin(2 * shares, 1)) / 2)
  expect_match(format(mape), "% of the outcome .* more than 50%")
  expect_equal(
    judge_table(prices, "relative_error_quantile", share = 0.8)$bound,
    sort(shares)[stats::qbinom(0.95, 200, 0.8) + 1]
  )
})

test_that("outcomes of 0 are named as the cause of an infinite share", {
  rows <- data.frame(y = c(rep(0, 20), 1:80), .pred = 1:100 / 3)
  found <- certify(rows, truth = "y", metric = "relative_error_quantile")
  expect_match(format(found), "at most Inf of the outcome")
  expect_match(found$notes, "outcome is 0 in 20 rows", all = FALSE)
})
