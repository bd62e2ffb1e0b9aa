skip_if_not_installed("gbm")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("gbm() gives its own predictions, at any number of trees", {
  for (loss in c("bernoulli", "adaboost")) {
    fit <- gbm::gbm(code ~ a + b + g, loss, train, n.trees = 40)
    p <- predict(fit, test, 40, "response")
    expect_classifier(fit, test, +(p > 0.5), test$code, p)
    p <- predict(fit, test, 9, "response")
    expect_classifier(fit, test, +(p > 0.5), test$code, p, n.trees = 9)
  }
  expect_refusal(certify(fit, newdata = test, n.trees = 41), "n.trees")
  expect_refusal(certify(fit, newdata = train[1:40, ]), "trained on")
  fit <- suppressWarnings(gbm::gbm(kind ~ a + b, "multinomial", train))
  p <- predict(fit, test, 100, "response")[, , 1]
  expect_classifier(fit, test, colnames(p)[max.col(p, "first")], test$kind, p)
  fit <- gbm::gbm(size ~ a + g, "gaussian", train)
  expect_regressor(fit, test, predict(fit, test, 100), test$size)
  expect_learner(gbm::gbm, distribution = "bernoulli")
})

test_that("a certificate keeps the constants of the formula", {
  # gbm() finds only global ones.
  rlang::local_bindings(shift = 0.2, .env = globalenv())
  formula <- as.formula("code ~ I(a - shift) + b", globalenv())
  fit <- gbm::gbm(formula, "bernoulli", train, n.trees = 30)
  labels <- as.character(+(predict(fit, test, 30, "response") > 0.5))
  certificate <- certify(fit, newdata = test)
  rlang::local_bindings(shift = 5, .env = globalenv())
  expect_identical(as.character(predict(certificate, test)), labels)
})
