skip_if_not_installed("MASS")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("lda(), qda() and polr() give their own predictions", {
  for (learn in c(MASS::lda, MASS::qda)) {
    fit <- learn(kind ~ a + b + g, train)
    own <- predict(fit, test)
    expect_classifier(fit, test, own$class, test$kind, own$posterior)
    fit <- learn(numbers_of(train), train$y)
    own <- predict(fit, numbers_of(test))
    expect_classifier(fit, test, own$class, test$y, own$posterior, truth = "y")
  }
  fit <- MASS::polr(kind ~ a + b + g, train)
  prob <- predict(fit, test, "probs")
  expect_classifier(fit, test, predict(fit, test), test$kind, prob)
  expect_learner(MASS::lda)
})

test_that("its regressions go through the adapters of lm() and glm()", {
  fit <- MASS::rlm(size ~ a + g, train)
  expect_regressor(fit, test, predict(fit, test), test$size)
})
