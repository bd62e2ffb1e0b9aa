set.seed(1)
loans <- loan_table(100)

test_that("a metric refuses settings that it lacks, or cannot use", {
  expect_refusal(metric("roc"), "`type`.*\"auc\"")
  expect_refusal(metric("mae"), "`cap` is missing")
  expect_refusal(metric("miss_rate"), "`tolerance` is missing")
  expect_refusal(metric(function(truth, estimate) 0), "`range` is missing")
  expect_refusal(metric("error", cap = 1), "no use for `cap`")
  expect_refusal(metric("brier", "bad", 0.5), "no use for `threshold`")
  expect_refusal(metric("recall", "bad", Inf), "`threshold`")
  expect_refusal(metric("recall", c("a", "b")), "`event`")
  expect_refusal(metric("error_quantile", share = 90), "`share`")
  expect_refusal(metric("cost", costs = 1 - diag(2)), "names")
  expect_output(print(metric("recall", "bad", 0.2)), "\"bad\", threshold 0.2")
})

test_that("a bare name is a metric, and takes the tolerance beside it", {
  prices <- price_table(50)
  judged <- function(...) certify(prices, truth = "price", ...)
  expect_identical(
    judged(metric = "miss_rate", tolerance = 1)$bound,
    judged(metric = metric("miss_rate", tolerance = 1))$bound
  )
  expect_refusal(judged(metric = metric("mae", cap = 2), tolerance = 1), "goes")
  expect_refusal(judged(metric = 3), "`metric`")
  expect_refusal(judged(metric = "accuracy"), "needs classes")
})

test_that("the event is never guessed, and is matched by its label", {
  codes <- data.frame(
    y = +(loans$loan == "bad"), .pred_class = +(loans$.pred_class == "bad")
  )
  expect_refusal(judge_table(codes, "recall"), "labels are \"0\" and \"1\"")
  expect_refusal(judge_table(loans, "error", threshold = 0.2), "`event`")
  expect_refusal(judge_table(loans, "f1", "Bad"), "\"bad\" and \"good\"")
  expected <- judge_table(loans, "recall", "bad")$bound
  for (event in list(1, "1", TRUE, factor(1))) {
    expect_identical(judge_table(codes, "recall", event)$bound, expected)
  }
  loans$loan <- factor(loans$loan, c("good", "bad"))
  expect_refusal(judge_table(loans, "recall"), "\"good\" and \"bad\"")
  expect_identical(judge_table(loans, "recall", "bad")$bound, expected)
})

test_that("costs are matched by name, and must have every label", {
  costs <- rbind(bad = c(bad = 0, good = 5), good = c(bad = 1, good = 0))
  limit <- function(costs) judge_table(loans, "cost", costs = costs)$bound
  expect_identical(limit(costs[2:1, ]), limit(costs))
  expect_refusal(limit(costs[1, , drop = FALSE]), "true class \"good\"")
})

test_that("each sentence names its event, threshold or cap", {
  prices <- price_table(100)
  says <- function(...) format(judge_table(...))
  expect_match(
    says(loans, "sensitivity", "bad"),
    paste0(
      "^With 95% confidence, this model finds at least [0-9.]+% of the cases ",
      "that are \"bad\".$"
    )
  )
  for (type in c("error", "specificity", "npv", "f1", "balanced_accuracy")) {
    expect_match(says(loans, type, "bad", 0.25), "\"bad\".* 0.25")
  }
  expect_match(says(loans, "log_loss", cap = 4.5), "more than 4.5")
  expect_match(says(prices, "rmse", cap = 7), "more than 7")
  expect_match(says(prices, "error_quantile", share = 0.75), "least 75%")
})

test_that("a quoted limit is rounded away from its estimate", {
  quoted <- function(x, side, scale) vapply(x, format_limit, "", side, scale)
  expect_identical(
    quoted(c(0.9, 0.81999, 0.99999, 0, 0.001239), "lower", "percent"),
    c("90%", "81.9%", "99.9%", "0%", "0.12%")
  )
  numbers <- c(2.5, 0.12301, 12345, -0.12301, 0, Inf)
  expect_identical(
    quoted(numbers, "upper", "number"),
    c("2.5", "0.124", "12,400", "-0.123", "0", "Inf")
  )
  expect_identical(
    quoted(numbers[1:4], "lower", "number"),
    c("2.5", "0.123", "12,300", "-0.124")
  )
})
