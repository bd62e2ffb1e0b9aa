skip_if_not_installed("yardstick")
set.seed(1)
loans <- loan_table(400, digits = 2)
grades <- grade_table(300)
prices <- price_table(200)
estimate <- function(...) judge_table(...)$estimate

test_that("the estimates for labels are yardstick's, for either event", {
  peers <- list(
    sensitivity = yardstick::sens_vec, recall = yardstick::recall_vec,
    specificity = yardstick::spec_vec, precision = yardstick::precision_vec,
    npv = yardstick::npv_vec, f1 = yardstick::f_meas_vec,
    balanced_accuracy = yardstick::bal_accuracy_vec,
    accuracy = yardstick::accuracy_vec
  )
  is_b <- function(x) factor(x == "b", c(TRUE, FALSE))
  cut <- factor(ifelse(loans$.pred_bad >= 0.2, "bad", "good"))
  for (type in names(peers)) {
    peer <- peers[[type]]
    expect_equal(
      estimate(loans, type, "bad"), peer(loans$loan, loans$.pred_class)
    )
    expect_equal(
      estimate(loans, type, "good"),
      peer(loans$loan, loans$.pred_class, event_level = "second")
    )
    expect_equal(estimate(loans, type, "bad", 0.2), peer(loans$loan, cut))
    expect_equal(
      estimate(grades, type, "b"),
      peer(is_b(grades$grade), is_b(grades$.pred_class))
    )
  }
  right <- yardstick::accuracy_vec(grades$grade, grades$.pred_class)
  expect_equal(estimate(grades, "error"), 1 - right)
  expect_equal(
    estimate(grades, "balanced_accuracy"),
    yardstick::recall_vec(grades$grade, grades$.pred_class, "macro")
  )
})

test_that("the estimates for probabilities are yardstick's", {
  chances <- as.matrix(grades[3:5])
  expect_equal(
    estimate(loans, "brier"),
    yardstick::brier_class_vec(loans$loan, loans$.pred_bad)
  )
  expect_equal(
    estimate(grades, "brier"), yardstick::brier_class_vec(grades$grade, chances)
  )
  expect_equal(
    estimate(grades, "log_loss", cap = 30),
    yardstick::mn_log_loss_vec(grades$grade, chances)
  )
  expect_equal(
    estimate(loans, "auc"), yardstick::roc_auc_vec(loans$loan, loans$.pred_bad)
  )
  expect_equal(
    estimate(grades, "auc", "c"),
    yardstick::roc_auc_vec(factor(grades$grade != "c"), grades$.pred_c)
  )
})

test_that("the cost is yardstick's, at probabilities of 0 and 1", {
  costs <- rbind(good = c(bad = 1, good = 0), bad = c(bad = 0, good = 7))
  long <- data.frame(
    truth = c("bad", "good"), estimate = c("good", "bad"), cost = c(7, 1)
  )
  expect_equal(
    estimate(loans, "cost", costs = costs),
    yardstick::classification_cost_vec(
      loans$loan, as.double(loans$.pred_class == "bad"),
      costs = long
    )
  )
})

test_that("the estimates for numbers are yardstick's, below the cap", {
  peer <- function(metric) metric(prices$price, prices$.pred)
  expect_equal(estimate(prices, "mae", cap = 100), peer(yardstick::mae_vec))
  expect_equal(estimate(prices, "rmse", cap = 100), peer(yardstick::rmse_vec))
})
