skip_if_not_installed("kernlab")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("ksvm() gives its own predictions", {
  fit <- kernlab::ksvm(kind ~ a + b + g, train, prob.model = TRUE)
  prob <- kernlab::predict(fit, test, type = "probabilities")
  expect_classifier(fit, test, kernlab::predict(fit, test), test$kind, prob)
  fit <- kernlab::ksvm(numbers_of(train), train$code, type = "C-svc")
  labels <- kernlab::predict(fit, numbers_of(test))
  expect_classifier(fit, test, labels, test$code, truth = "code")
  fit <- kernlab::ksvm(size ~ a + b, train)
  expect_regressor(fit, test, kernlab::predict(fit, test), test$size)
  expect_learner(kernlab::ksvm)
})

test_that("its other models take the default adapter", {
  capture.output(fit <- kernlab::gausspr(y ~ a + b, train))
  expect_classifier(fit, test, kernlab::predict(fit, test), test$y)
})

test_that("cross_vote() codes a column of strings alike in every batch", {
  train$g <- replace(as.character(train$g), 1, "rare")
  test$g <- as.character(test$g)
  fit <- cross_vote(y ~ a + b + g, train, kernlab::ksvm)
  expect_identical(certify(fit)$unanswered, 1)
  expect_identical(predict(fit, test[1, ]), predict(fit, test)[1])
})
