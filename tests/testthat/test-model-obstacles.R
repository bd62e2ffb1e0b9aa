set.seed(1)
counted <- function(rows) {
  n <- nrow(rows)
  cbind(rows, count = rpois(n, exp(1 + rows$a / 2 + rows$b)), time = rexp(n))
}
train <- counted(model_rows_of(200))
test <- counted(model_rows_of(100))
x <- numbers_of(train)

# `fit` is refused for the `reason`, and the `predictor` of counts then works.
expect_obstacle <- function(fit, reason, predictor) {
  judge <- function(...) {
    certify(newdata = test, truth = "count", tolerance = 2, ...)
  }
  testthat::expect_error(judge(fit), reason)
  testthat::expect_error(judge(lm(count ~ a, train), baseline = fit), reason)
  testthat::expect_equal(
    judge(fit, predictor = predictor)$estimate,
    mean(abs(predictor(fit, test) - test$count) > 2)
  )
}

test_that("survival models are refused", {
  names <- c("gbm", "glmnet", "mgcv", "ranger", "rpart", "survival", "xgboost")
  for (name in names) skip_if_not_installed(name)
  train$outcome <- survival::Surv(train$time, train$code)
  formula <- survival::Surv(time, code) ~ a
  rows <- xgboost::xgb.DMatrix(x, label = train$time, nthread = 1)
  fits <- list(
    survival::coxph(formula, train), survival::survreg(outcome ~ a, train),
    rpart::rpart(outcome ~ a, train),
    ranger::ranger(formula, train, num.trees = 2),
    gbm::gbm(outcome ~ a, "coxph", train, n.trees = 2),
    mgcv::gam(time ~ a, mgcv::cox.ph(), train, weights = code),
    suppressWarnings(glmnet::glmnet(x, train$outcome, "cox", lambda = 0.1)),
    xgboost::xgb.train(list(objective = "survival:cox", nthread = 1), rows, 1)
  )
  for (fit in fits) {
    expect_refusal(certify(fit, newdata = test), "censored")
    expect_refusal(certify(fit, newdata = test, truth = "time"), "censored")
  }
  at_risk <- function(model, newdata) as.integer(predict(model, newdata) > 0)
  own <- certify(fits[[1]], newdata = test, truth = "code", predictor = at_risk)
  expect_equal(own$estimate, mean(at_risk(fits[[1]], test) != test$code))
  expect_output(print(own), "No outcome is censored")
})

test_that("an offset that predict() leaves out needs a `predictor`", {
  names <- c("gbm", "glmnet", "lightgbm", "mgcv", "rpart", "xgboost")
  for (name in names) skip_if_not_installed(name)
  adding <- function(model, newdata) {
    exp(suppressWarnings(predict(model, newdata, n.trees = 9)) + newdata$b)
  }
  fit <- gbm::gbm(count ~ a + offset(b), "poisson", train, n.trees = 9)
  expect_obstacle(fit, "offset", adding)
  expect_refusal(
    cross_vote(size ~ a + offset(b), train, rpart::rpart), "offset"
  )
  fit <- mgcv::gam(count ~ a, poisson, train, offset = b)
  expect_obstacle(fit, "offset", adding)
  fit <- mgcv::gam(count ~ a + offset(b), poisson, train)
  expect_regressor(fit, test, predict(fit, test, "response"), test$count)
  fit <- glmnet::glmnet(x, train$count, "poisson", offset = x[, 2], lambda = 0)
  expect_obstacle(fit, "offset", function(model, newdata) {
    exp(predict(model, numbers_of(newdata), newoffset = newdata$b))
  })
  y <- as.double(train$count)
  fits <- list(
    rpart::rpart(count ~ a + offset(b), train),
    xgboost::xgboost(x, y, nrounds = 1, base_margin = x[, 2], nthreads = 1),
    lightgbm::lightgbm(
      x, y,
      nrounds = 1, init_score = x[, 2], verbose = -1, num_threads = 1
    )
  )
  for (fit in fits) {
    expect_refusal(certify(fit, newdata = test, truth = "count"), "offset")
  }
})

test_that("a predict() on the link scale needs a `predictor`", {
  skip_if_not_installed("MASS")
  fit <- MASS::glmmPQL(count ~ a, ~ 1 | g, poisson, train, verbose = FALSE)
  respond <- function(model, newdata) predict(model, newdata, type = "response")
  expect_obstacle(fit, "link", respond)
  expect_identical(model_adapter(fit)$response, quote(count))
  fit <- MASS::glmmPQL(size ~ a, ~ 1 | g, gaussian, train, verbose = FALSE)
  expect_equal(
    predict(certify(fit, newdata = test), test), as.vector(predict(fit, test))
  )
})

test_that("a booster with its own objective needs a `predictor`", {
  for (name in c("lightgbm", "xgboost")) skip_if_not_installed(name)
  poisson <- function(p, rows) list(grad = exp(p) - train$count, hess = exp(p))
  params <- list(objective = poisson, nthread = 1)
  rows <- xgboost::xgb.DMatrix(x, label = train$count, nthread = 1)
  fits <- list(
    xgboost::xgb.train(params, rows, 3),
    xgboost::xgb.train(list(nthread = 1), rows, 3, objective = poisson),
    lightgbm::lgb.train(
      params, lightgbm::lgb.Dataset(x, label = train$count), 3,
      verbose = -1
    )
  )
  for (fit in fits) {
    expect_obstacle(fit, "objective", function(model, newdata) {
      exp(suppressWarnings(predict(model, numbers_of(newdata))))
    })
  }
  fit <- xgboost::xgb.train(list(nthread = 1), rows, 3)
  values <- predict(fit, numbers_of(test))
  expect_regressor(fit, test, values, test$count, truth = "count")
})
