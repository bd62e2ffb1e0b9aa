skip_if_not_installed("e1071")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

test_that("svm() and naiveBayes() give their own predictions", {
  fit <- e1071::svm(kind ~ a + b + g, train, probability = TRUE)
  prob <- attr(predict(fit, test, probability = TRUE), "probabilities")
  prob <- prob[, levels(test$kind)]
  expect_classifier(fit, test, predict(fit, test), test$kind, prob)
  fit <- e1071::svm(numbers_of(train), train$size)
  values <- predict(fit, numbers_of(test))
  expect_regressor(fit, test, values, test$size, truth = "size")
  fit <- e1071::naiveBayes(y ~ a + b + g, train)
  prob <- predict(fit, test, type = "raw")
  expect_classifier(fit, test, predict(fit, test), test$y, prob, truth = "y")
  expect_learner(e1071::svm)
  expect_learner(e1071::naiveBayes)
})

test_that("rows that svm() drops count as errors, and are counted", {
  fit <- e1071::svm(y ~ a + b, train)
  wrong <- predict(fit, test) != test$y
  test$a[c(3, 50)] <- NA
  certificate <- certify(fit, newdata = test)
  expect_equal(certificate$risk, mean(replace(wrong, c(3, 50), TRUE)))
  expect_match(printed(certificate), "counts 2 NA predictions as wrong")
  expect_identical(which(is.na(predict(certificate, test))), c(3L, 50L))
  expect_true(is.na(predict(certificate, test[3, ])))
  own <- function(model, newdata) predict(model, newdata)
  expect_identical(
    certify(fit, newdata = test, predictor = own)$bound, certificate$bound
  )
  # It also drops a row for a column that it does not use.
  test$size[7] <- NA
  expect_identical(certify(fit, newdata = test)$unanswered, 3)
})
