skip_if_not_installed("mgcv")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("gam() and bam() give their own predictions", {
  for (learn in c(mgcv::gam, mgcv::bam)) {
    fit <- learn(y ~ s(a, k = 4) + b + g, family = binomial, data = train)
    p <- predict(fit, test, type = "response")
    expect_classifier(fit, test, c("yes", "no")[1 + (p > 0.5)], test$y, p)
    expect_refusal(certify(fit, newdata = train[1:50, ]), "trained on")
  }
  fit <- mgcv::gam(size ~ s(a, by = g, k = 4) + b, data = train)
  expect_regressor(fit, test, predict(fit, test), test$size)
  expect_learner(mgcv::gam, family = binomial)
})

test_that("the families for many classes are judged in their codes", {
  train$k <- as.integer(train$kind)
  test$k <- as.integer(test$kind)
  fit <- mgcv::gam(k ~ a + b + g, family = mgcv::ocat(R = 3), data = train)
  p <- predict(fit, test, type = "response")
  expect_classifier(fit, test, max.col(p, "first"), test$k, p)
  fit <- mgcv::gam(
    list(I(k - 1) ~ a + b, ~ a + g),
    family = mgcv::multinom(2), data = train
  )
  p <- predict(fit, test, type = "response")
  expect_classifier(fit, test, max.col(p, "first") - 1, test$k - 1, p)
})
