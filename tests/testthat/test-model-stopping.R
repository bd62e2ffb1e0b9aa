set.seed(1)
train <- model_rows_of(200)
watched <- model_rows_of(200)
fresh <- model_rows_of(200)

# The rows that stopped `fit` are refused in any order, and others are not.
expect_stopping_known <- function(fit, truth) {
  judge <- function(fit, rows) certify(fit, newdata = rows, truth = truth)
  testthat::expect_error(judge(fit, watched[200:1, ]), "early stopping")
  certificate <- testthat::expect_silent(judge(fit, fresh))
  testthat::expect_output(print(certificate), "early stopping")
  testthat::expect_error(judge(certificate, watched), "early stopping")
}

test_that("xgboost's log shows the rows that stopped it", {
  skip_if_not_installed("xgboost")
  boost <- function(label, ..., patience = 10) {
    part <- function(rows) {
      xgboost::xgb.DMatrix(numbers_of(rows), label = label(rows), nthread = 1)
    }
    xgboost::xgb.train(
      list(nthread = 1, ...), part(train), 40,
      evals = list(just_shown = part(fresh), my_stop = part(watched)),
      early_stopping_rounds = patience, verbose = 0
    )
  }
  code <- function(rows) rows$code
  for (metric in c("logloss", "error", "auc")) {
    fit <- boost(code, objective = "binary:logistic", eval_metric = metric)
    expect_stopping_known(fit, "code")
  }
  expect_stopping_known(boost(function(rows) rows$size), "size")
  fit <- boost(code, objective = "multi:softprob", num_class = 2)
  expect_stopping_known(fit, "code")
  fit <- boost(code, objective = "binary:logistic", patience = NULL)
  shown <- certify(fit, newdata = watched, truth = "code")
  expect_no_match(shown$assumptions, "early stopping")
  fit <- xgboost::xgboost(
    rbind(train, watched)[c("a", "g")], c(train$kind, watched$kind),
    eval_set = 201:400, nrounds = 9, nthreads = 1, verbosity = 0
  )
  xgboost::xgb.attr(fit, "best_iteration") <- 4
  expect_stopping_known(fit, "kind")
})

test_that("lightgbm's log shows the rows that chose its round", {
  skip_if_not_installed("lightgbm")
  boost <- function(name, ...) {
    part <- function(x) lightgbm::lgb.Dataset(numbers_of(x), label = x[[name]])
    lightgbm::lgb.train(
      list(num_threads = 1, ...), part(train), 30,
      valids = list(stop = part(watched)), verbose = -1
    )
  }
  fit <- boost("code", objective = "binary", early_stopping_round = 3)
  expect_stopping_known(fit, "code")
  expect_stopping_known(boost("size", objective = "regression"), "size")
})

test_that("rows that score alike for want of variety are not refused", {
  skip_if_not_installed("xgboost")
  x <- cbind(a = rep(0:1, 50), b = runif(100))
  rows <- xgboost::xgb.DMatrix(x, label = x[, 1], nthread = 1)
  fit <- xgboost::xgb.train(
    list(objective = "binary:logistic", nthread = 1), rows, 10,
    evals = list(stop = rows), early_stopping_rounds = 3, verbose = 0
  )
  x[, 2] <- runif(100)
  expect_equal(certify(fit, newdata = x, truth = x[, 1])$estimate, 0)
})

test_that("early stopping is known through parsnip, and in gbm", {
  for (name in c("gbm", "parsnip", "xgboost")) skip_if_not_installed(name)
  model <- parsnip::boost_tree("classification", trees = 9, stop_iter = 3)
  expect_stopping_known(parsnip::fit(model, y ~ a + b, watched), "y")
  boost <- function(...) {
    rows <- rbind(train, watched)
    gbm::gbm(code ~ a + b, "bernoulli", rows, train.fraction = 0.5, ...)
  }
  expect_refusal(certify(boost(), newdata = watched), "trained on")
  certificate <- certify(boost(keep.data = FALSE), newdata = watched)
  expect_output(print(certificate), "early stopping")
})
