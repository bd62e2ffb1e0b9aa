skip_if_not_installed("mlr3")
skip_if_not_installed("rpart")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("a learner gives its own predictions", {
  task <- mlr3::as_task_classif(train[c("a", "b", "g", "kind")], "kind")
  fit <- mlr3::lrn("classif.rpart", predict_type = "prob")
  expect_refusal(certify(fit, newdata = test), "trained")
  own <- fit$train(task)$predict_newdata(test)
  expect_classifier(fit, test, own$response, test$kind, own$prob)
  task <- mlr3::as_task_regr(train[c("a", "g", "size")], "size")
  fit <- mlr3::lrn("regr.rpart")$train(task)
  expect_regressor(fit, test, fit$predict_newdata(test)$response, test$size)
  expect_learner(mlr3::lrn("classif.rpart"))
})

test_that("training a learner again leaves its certificate as it was", {
  task <- mlr3::as_task_classif(train[c("a", "y")], "y")
  fit <- mlr3::lrn("classif.rpart")$train(task)
  own <- function(model, newdata) model$predict_newdata(newdata)$response
  certificates <- list(
    certify(fit, newdata = test), certify(fit, newdata = test, predictor = own)
  )
  before <- lapply(certificates, predict, test)
  fit$train(mlr3::as_task_classif(train[c("b", "y")], "y"))
  expect_identical(lapply(certificates, predict, test), before)
})

test_that("cross_vote() gives a task just the formula's columns, and weights", {
  learner <- mlr3::lrn("classif.rpart")
  rows <- train[c("a", "b", "code", "y")]
  fit <- cross_vote(y ~ . - code, rows, learner)
  expect_setequal(fit$models[[1]]$state$feature_names, c("a", "b"))
  expect_refusal(cross_vote(y ~ exp(a), rows, learner), "plain columns")
  expect_refusal(cross_vote(y ~ a, rows, learner, cp = 0.1), "cp")
  fit <- cross_vote(y ~ a + b, rows, learner, weights = 9^code)
  own <- rpart::rpart(y ~ a + b, rows[fit$fold != 1, ], weights = 9^code)
  expect_equal(fit$models[[1]]$model$frame, own$frame)
})
