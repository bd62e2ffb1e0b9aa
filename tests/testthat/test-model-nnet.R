skip_if_not_installed("nnet")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("nnet() and multinom() give their own predictions", {
  for (response in c("y", "kind")) {
    formula <- reformulate(c("a", "b", "g"), response)
    fit <- nnet::nnet(formula, train, size = 2, decay = 0.1, trace = FALSE)
    labels <- predict(fit, test, type = "class")
    expect_classifier(fit, test, labels, test[[response]], predict(fit, test))
    fit <- nnet::multinom(formula, train, trace = FALSE)
    prob <- predict(fit, test, "probs")
    expect_classifier(fit, test, predict(fit, test), test[[response]], prob)
  }
  fit <- nnet::nnet(size ~ a, train, size = 2, linout = TRUE, trace = FALSE)
  expect_regressor(fit, test, predict(fit, test), test$size)
  expect_learner(nnet::multinom, trace = FALSE)
  expect_learner(nnet::nnet, size = 2, decay = 0.1, trace = FALSE)
})

test_that("a fit to indicator columns has their names as classes", {
  fit <- nnet::nnet(
    numbers_of(train), nnet::class.ind(train$kind),
    size = 2, softmax = TRUE, trace = FALSE
  )
  p <- predict(fit, numbers_of(test))
  labels <- colnames(p)[max.col(p, "first")]
  expect_classifier(
    fit, numbers_of(test), labels, test$kind, p,
    truth = test$kind
  )
})
