skip_if_not_installed("rpart")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("rpart() gives its own predictions", {
  fit <- rpart::rpart(kind ~ a + b + g, train)
  expect_classifier(
    fit, test, predict(fit, test, "class"), test$kind, predict(fit, test)
  )
  fit <- rpart::rpart(size ~ a + b + g, train)
  expect_regressor(fit, test, predict(fit, test), test$size)
  expect_learner(rpart::rpart)
})

test_that("a label that it never saw is routed as a missing one", {
  fit <- rpart::rpart(y ~ a + g, train)
  odd <- transform(test, g = replace(as.character(g), 1:9, "new"))
  expect_error(predict(fit, odd), "new level")
  expect_match(format(certify(fit, newdata = odd)), "on this certificate is")
  expect_match(format(certify(fit, newdata = test)), "this model is")
  # A model that has no answer there is wrong there, either way.
  linear <- glm(y ~ a + g, binomial, train)
  expect_match(format(certify(linear, newdata = odd)), "this model is")
  test$g[1:9] <- NA
  expect_identical(
    predict(certify(fit, newdata = odd), odd),
    unname(predict(fit, test, "class"))
  )
})
