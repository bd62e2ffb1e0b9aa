set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

# A model of a class of its own, with an adapter for as long as the test lasts.
local_rule <- function(adapter, frame = parent.frame()) {
  assign("model_adapter.test_rule", adapter, globalenv())
  withr::defer(rm("model_adapter.test_rule", envir = globalenv()), frame)
  structure(list(rows = train), class = "test_rule")
}

rule_adapter <- function(object, ..., cut = 0) {
  list(
    predict = function(newdata, type) ifelse(newdata$a > cut, "yes", "no"),
    response = quote(y), training_rows = object$rows, settings = "cut"
  )
}

test_that("a method of one's own is all that a new model needs", {
  rule <- local_rule(rule_adapter)
  errors <- function(cut) sum((test$a > cut) != (test$y == "yes"))
  certificate <- certify(rule, newdata = test)
  expect_identical(certificate$bound, bound_test_set(errors(0), 150))
  expect_true(certificate$is_overlap_checked)
  moved <- certify(rule, newdata = test, cut = 1)
  expect_identical(sum(predict(moved, test) != test$y), errors(1))
  expect_refusal(certify(rule, newdata = test, cutt = 1), "cut = ")
  expect_refusal(certify(rule, newdata = train[1:20, ]), "trained on")
  learn <- function(formula, data) `class<-`(list(rows = data), "test_rule")
  expect_lt(cross_vote(y ~ a, train, learn)$error, 0.3)
})

test_that("a certificate does not predict without its adapter", {
  certificate <- local(certify(local_rule(rule_adapter), newdata = test))
  expect_refusal(predict(certificate, test), "model_adapter.test_rule")
})

test_that("a faulty adapter is told what is wrong", {
  faults <- list(
    list = 1, predict = list(), response = list(predict = c, response = "y"),
    levels = list(predict = c, levels = 1:2)
  )
  for (field in names(faults)) {
    local(expect_refusal(
      certify(local_rule(function(...) faults[[field]]), newdata = test), field
    ))
  }
})

test_that("the default adapter uses predict(), and the model's formula", {
  fit <- loess(size ~ a, train, surface = "direct")
  expect_regressor(fit, test, predict(fit, test), test$size)
  expect_refusal(certify(fit, newdata = test, truth = "y"), "class label")
})

test_that("a predictor may give a table of one column", {
  rule <- function(model, newdata) ifelse(newdata$a > 0, "yes", "no")
  check <- function(shape) {
    predictor <- function(model, newdata) shape(rule(model, newdata))
    certify(NULL, newdata = test, truth = "y", predictor = predictor)$bound
  }
  expect_identical(check(as.matrix), check(identity))
  expect_identical(check(data.frame), check(identity))
})

test_that("an ordered outcome gives ordered predictions, from everything", {
  skip_if_not_installed("ranger")
  skip_if_not_installed("randomForest")
  skip_if_not_installed("rpart")
  train <- transform(train[c("a", "b", "y")], y = as.ordered(y))
  test$y <- as.ordered(test$y)
  crossed <- cross_vote(y ~ a, train, rounds = 3)
  fits <- list(
    adaboost(y ~ a, train, 3), glm(y ~ a, binomial, train), crossed,
    rpart::rpart(y ~ a, train), grow_ranger(train), grow_breiman(train),
    grow_ranger(train, probability = TRUE)
  )
  predictors <- c(
    lapply(fits, certify, newdata = test),
    lapply(fits[5:7], certify, data = train),
    list(crossed, certify(crossed), cross_vote(y ~ a, train, rpart::rpart)),
    list(certify(fits[[1]], newdata = test, target = "best"))
  )
  for (x in predictors) expect_identical(predict(x, test)[0], test$y[0])
  tallied <- votes(data.frame(a = test$y), test$y)
  labels <- predict(certify(rbind(tallied, tallied)), data.frame(a = "no"))
  expect_identical(labels[0], test$y[0])
})
