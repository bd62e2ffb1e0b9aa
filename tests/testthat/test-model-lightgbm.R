skip_if_not_installed("lightgbm")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

x <- numbers_of(train)
new <- numbers_of(test)
settings <- list(num_threads = 1, verbosity = -1)

test_that("lightgbm() and lgb.train() give their own predictions", {
  for (response in c("y", "kind")) {
    fit <- lightgbm::lightgbm(
      x, train[[response]],
      nrounds = 10, verbose = -1, num_threads = 1
    )
    expect_classifier(
      fit, test, predict(fit, new, type = "class"), test[[response]],
      predict(fit, new),
      truth = response
    )
  }
  boost <- function(y, objective) {
    rows <- lightgbm::lgb.Dataset(x, label = y)
    lightgbm::lgb.train(c(settings, objective = objective), rows, 10)
  }
  fit <- boost(train$code, "binary")
  expect_classifier(
    fit, new, predict(fit, new, type = "class"), test$code, predict(fit, new),
    truth = test$code
  )
  fit <- boost(train$size, "l2")
  expect_regressor(fit, new, predict(fit, new), test$size, truth = test$size)
  expect_learner(
    lightgbm::lightgbm,
    nrounds = 10, verbose = -1, num_threads = 1
  )
  expect_learner(
    lightgbm::lgb.train,
    params = c(settings, objective = "binary"), nrounds = 10
  )
})
