skip_if_not_installed("xgboost", "3.0.0")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

x <- numbers_of(train)
new <- numbers_of(test)
table_of <- function(x, ...) xgboost::xgb.DMatrix(x, ..., nthread = 1)
boost <- function(y, ...) {
  xgboost::xgb.train(list(nthread = 1, ...), table_of(x, label = y), 10)
}

test_that("xgboost() gives its own predictions", {
  for (response in c("y", "kind")) {
    fit <- xgboost::xgboost(
      train[1:3], train[[response]],
      nrounds = 10, nthreads = 1
    )
    expect_classifier(
      fit, test, predict(fit, test, type = "class"), test[[response]],
      predict(fit, test),
      truth = response
    )
  }
  fit <- xgboost::xgboost(x, train$size, nrounds = 10, nthreads = 1)
  expect_regressor(fit, new, predict(fit, new), test$size, truth = test$size)
  expect_learner(xgboost::xgboost, nrounds = 10, nthreads = 1)
})

test_that("xgb.train() is judged in its codes", {
  fit <- boost(train$code, objective = "binary:logistic")
  p <- predict(fit, new)
  for (rows in list(new, test, Matrix::Matrix(new, sparse = TRUE))) {
    expect_classifier(fit, rows, +(p > 0.5), test$code, p, truth = test$code)
  }
  expect_equal(
    certify(fit, newdata = new, truth = test$code == 1)$risk,
    mean((p > 0.5) != test$code)
  )
  expect_refusal(certify(fit, newdata = new, truth = test$y), "those codes")
  label <- function(model, newdata) {
    levels(train$y)[1 + (predict(model, newdata) > 0.5)]
  }
  named <- certify(fit, newdata = new, truth = test$y, predictor = label)
  expect_identical(predict(named, new), factor(label(fit, new), levels(test$y)))
  codes <- as.integer(test$kind) - 1
  for (objective in c("multi:softprob", "multi:softmax")) {
    fit <- boost(unclass(train$kind) - 1, objective = objective, num_class = 3)
    own <- predict(fit, new)
    prob <- if (is.matrix(own)) own
    if (is.matrix(own)) own <- max.col(own, "first") - 1
    expect_classifier(fit, new, own, codes, prob, truth = codes)
  }
  fit <- boost(train$size)
  expect_regressor(fit, new, predict(fit, new), test$size, truth = test$size)
  expect_learner(
    xgboost::xgb.train,
    params = list(objective = "binary:logistic", nthread = 1), nrounds = 10
  )
})

test_that("an xgb.DMatrix is handed over, and checked for overlap", {
  fit <- boost(train$code, objective = "binary:logistic")
  plain <- certify(fit, newdata = new, truth = test$code)
  expect_match(printed(plain), "not checked")
  for (data in list(x, table_of(x))) {
    checked <- certify(
      fit,
      data = data, newdata = table_of(new), truth = test$code
    )
    expect_identical(checked$bound, plain$bound)
    expect_true(checked$is_overlap_checked)
    for (rows in list(x[1:50, ], table_of(x[1:50, ]))) {
      expect_refusal(
        certify(fit, data = data, newdata = rows, truth = train$code[1:50]),
        "trained on"
      )
    }
  }
  expect_identical(predict(plain, table_of(new)), predict(plain, new))
})

test_that("a learner that ignores its rows is refused", {
  learner <- function(x, y) {
    xgboost::xgboost(numbers_of(train), train$y, nrounds = 2, nthreads = 1)
  }
  expect_error(
    cross_vote(y ~ a + b, train, learner),
    class = "pacbayes_seen_rows"
  )
})
