# Without a time zone, loading it asks the system for one.
withr::local_envvar(TZ = "UTC")
skip_if_not_installed("caret")
set.seed(1)
train <- model_rows_of(300)
test <- model_rows_of(150)

once <- caret::trainControl("none")
# Its models look for its functions on the search path.
withr::local_package("caret")

test_that("train() gives its own predictions", {
  fit <- caret::train(y ~ a + b + g, train, method = "glm", trControl = once)
  prob <- predict(fit, test, type = "prob")
  expect_classifier(fit, test, predict(fit, test), test$y, prob)
  expect_true(certify(fit, newdata = test)$is_overlap_checked)
  test$a[2] <- NA
  expect_identical(certify(fit, newdata = test)$unanswered, 1)
  fit <- caret::train(size ~ b + g, train, method = "lm", trControl = once)
  expect_regressor(fit, test[-2, ], predict(fit, test[-2, ]), test$size[-2])
  expect_learner(caret::train, method = "glm", trControl = once)
})

test_that("a fit by x and y is refused on the rows that it holds", {
  fit <- caret::train(train[1:2], train$y, method = "knn", trControl = once)
  expect_refusal(certify(fit, newdata = train, truth = "y"), "very rows")
  expect_refusal(certify(fit, newdata = test), "truth")
  expect_true(certify(fit, newdata = test, truth = "y")$is_overlap_checked)
})

test_that("the rows that `subset` left out are new", {
  fit <- caret::train(
    y ~ a, rbind(train, test),
    subset = 1:300, method = "glm", trControl = once
  )
  expect_equal(
    certify(fit, newdata = test)$risk, mean(predict(fit, test) != test$y)
  )
})

test_that("cross_vote() passes it a function as an argument", {
  train$a[1:3] <- NA
  fit <- cross_vote(
    y ~ a + b, train, caret::train,
    method = "glm", trControl = once, na.action = na.omit
  )
  expect_identical(certify(fit)$unanswered, 3)
})
