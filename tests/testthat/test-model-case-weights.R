set.seed(1)
rows <- model_rows_of(120)
rows$w <- runif(120)

# `fit` is a call with the argument `weights` last.
expect_weights_shown <- function(fit) {
  fit <- substitute(fit)
  home <- parent.frame()
  flag <- function(call) read_adapter(eval(call, home))$has_case_weights
  testthat::expect_true(flag(fit))
  testthat::expect_false(flag(fit[-length(fit)]))
}

test_that("an adapter knows whether the fit had case weights", {
  expect_weights_shown(lm(size ~ a, rows, weights = w))
  expect_weights_shown(glm(size ~ a, data = rows, weights = w))
  expect_weights_shown(adaboost(y ~ a, rows, rounds = 2, weights = w))
  expect_weights_shown(cross_vote(size ~ a, rows, lm, weights = w))
  fit <- lm(size ~ a, rows, weights = NULL)
  expect_false(read_adapter(fit)$has_case_weights)
  fit <- lm(size ~ a, rows, weights = w)
  certificate <- certify(fit, newdata = model_rows_of(50))
  expect_true(read_adapter(certificate)$has_case_weights)
})

test_that("other packages' fits show their case weights", {
  packages <- c(
    "caret", "gbm", "glmnet", "mgcv", "mlr3", "ranger", "rpart", "workflows",
    "xgboost"
  )
  for (package in packages) skip_if_not_installed(package)
  x <- numbers_of(rows)
  size <- rows$size
  w <- rows$w
  expect_weights_shown(mgcv::gam(size ~ a, data = rows, weights = w))
  expect_weights_shown(rpart::rpart(size ~ a, rows, weights = w))
  expect_weights_shown(gbm::gbm(size ~ a, "gaussian", rows, weights = w))
  expect_weights_shown(glmnet::cv.glmnet(x, size, nfolds = 3, weights = w))
  expect_weights_shown(
    ranger::ranger(y ~ a, rows, num.trees = 3, case.weights = w)
  )
  expect_weights_shown(
    xgboost::xgboost(x, size, nrounds = 1, nthreads = 1, weights = w)
  )
  once <- caret::trainControl("none")
  expect_weights_shown(
    caret::train(size ~ a, rows, method = "lm", trControl = once, weights = w)
  )
  expect_weights_shown(
    cross_vote(size ~ a, rows, mlr3::lrn("regr.rpart"), weights = w)
  )
  rows$w <- hardhat::importance_weights(w)
  expect_weights_shown(
    parsnip::fit(parsnip::linear_reg(), size ~ a, rows, case_weights = rows$w)
  )
  model <- parsnip::boost_tree("regression", trees = 1)
  flow <- workflows::add_case_weights(workflows::workflow(size ~ a, model), w)
  expect_true(read_adapter(parsnip::fit(flow, rows))$has_case_weights)
})
