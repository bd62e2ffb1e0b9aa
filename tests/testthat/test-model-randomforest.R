skip_if_not_installed("randomForest")
set.seed(1)
train <- graded_rows(400)
test <- graded_rows(300)
forest <- grow_breiman(train)

tree_labels <- function(forest, rows) {
  unname(predict(forest, rows, predict.all = TRUE)$individual)
}

test_that("the certificate is that of randomForest's per-tree predictions", {
  fits <- list(
    forest, grow_breiman(train, replace = FALSE, maxnodes = 6),
    randomForest::combine(forest, grow_breiman(train)),
    randomForest::randomForest(
      train[1:5], train$y, ntree = 9, keep.inbag = TRUE
    )
  )
  for (fit in fits) {
    expected <- certify(votes(tree_labels(fit, train), train$y, fit$inbag == 0))
    certificate <- certify(fit, data = train)
    fields <- c("candidates", "risk", "n", "tandem_risk")
    expect_identical(certificate[fields], expected[fields])
    expect_identical(
      predict(certificate, test), predict(expected, tree_labels(fit, test))
    )
  }
  expect_match(printed(certify(fits[[3]], data = train)), "combined")
})

test_that("factor levels are matched by label, and columns by position", {
  certificate <- certify(forest, data = train)
  turned <- transform(
    test, f = factor(f, c("c", "d", "e", "a", "b")), o = paste(o)
  )
  expect_identical(predict(certificate, turned), predict(certificate, test))
  x <- unname(as.matrix(train[1:2]))
  fit <- randomForest::randomForest(x, train$y, ntree = 9, keep.inbag = TRUE)
  expect_gt(mean(predict(certify(fit, data = x), x) == train$y), 0.9)
})

test_that("a cutoff has no out-of-bag certificate, but is kept on new rows", {
  fit <- grow_breiman(train, cutoff = c(0.71, 0.12, 0.17))
  expect_refusal(certify(fit, data = train), "not a\\s+majority\\s+vote")
  certificate <- certify(fit, newdata = test)
  expect_identical(predict(certificate, test), unname(predict(fit, test)))
  expect_equal(certificate$risk, mean(predict(fit, test) != test$y))
})

test_that("settings that let a tree see its out-of-bag rows are refused", {
  refused <- function(fit, regexp, rows = train) {
    expect_error(
      certify(fit, data = rows), regexp, class = "pacbayes_no_out_of_bag"
    )
  }
  refused(grow_breiman(train, weights = runif(400)), "weights")
  refused(grow_breiman(train, sampsize = c(40, 40, 40)), "class by class")
  refused(grow_breiman(train, strata = train$l, sampsize = 50), "strata")
  refused(grow_breiman(train, classwt = c(1, 1, 1)), "classwt")
  refused(
    grow_breiman(train, sampsize = quote(rep(nlevels(rows$y) * 9, 3))), "bags"
  )
  holed <- train[-5]
  holed$a[1:9] <- NA
  refused(
    grow_breiman(holed, na.action = randomForest::na.roughfix), "imputed", holed
  )
  rare <- transform(train, y = factor(a == max(a)))
  refused(grow_breiman(rare), "one\\s+class", rare)
  bare <- randomForest::randomForest(y ~ ., train, ntree = 5)
  expect_refusal(certify(bare, data = train), "keep.inbag = TRUE")
})

test_that("3 of 150 rows omitted for NA are aligned", {
  rows <- stats::setNames(iris, c(names(iris)[1:4], "y"))
  rows$Sepal.Width[c(4, 77)] <- NA
  rows$y[120] <- NA
  fit <- grow_breiman(rows, na.action = na.omit)
  complete <- na.omit(rows)
  expected <- certify(
    votes(tree_labels(fit, complete), complete$y, fit$inbag == 0)
  )
  for (data in list(rows, complete)) {
    certificate <- certify(fit, data = data)
    expect_identical(certificate$bound, expected$bound)
    expect_match(capture.output(certificate)[1], "3 incomplete rows dropped")
  }
  expect_identical(nrow(fit$inbag), 147L)
  expect_identical(which(is.na(predict(certificate, rows))), c(4L, 77L))
})

test_that("rows in the wrong argument are detected", {
  within_class <- order(train$y, runif(400))[order(order(train$y))]
  stumps <- grow_breiman(train, maxnodes = 2)
  for (fit in list(forest, stumps)) {
    expect_refusal(certify(fit, data = train[within_class, ]), "same\\s+order")
    expect_refusal(certify(fit, newdata = train), "trained on")
  }
  expect_refusal(certify(forest, data = test), "400 rows")
  expect_refusal(certify(forest, newdata = train[400:1, ]), "trained on")
})

test_that("the adapter gives randomForest's own predictions", {
  set.seed(2)
  rows <- model_rows_of(300)
  new <- model_rows_of(150)
  fit <- randomForest::randomForest(y ~ a + b + g, rows, ntree = 15)
  prob <- unclass(predict(fit, new, type = "prob"))
  expect_classifier(fit, new, predict(fit, new), new$y, prob)
  fit <- randomForest::randomForest(size ~ a + b + g, rows, ntree = 15)
  expect_regressor(fit, new, predict(fit, new), new$size)
})

test_that("levels in an order that misleads its own predict() are refused", {
  turned <- transform(test, f = factor(f, c("c", "d", "e", "a", "b")))
  expect_gt(mean(predict(forest, turned) != predict(forest, test)), 0.1)
  expect_error(
    certify(forest, newdata = turned), "own `predict\\(\\)` differs",
    class = "pacbayes_other_predictions"
  )
  own <- function(model, newdata) predict(model, newdata)
  expect_gt(certify(forest, newdata = turned, predictor = own)$risk, 0.15)
})

test_that("rows that its own predict() stops at leave an assumption", {
  test$f <- factor(replace(as.character(test$f), 1, "new"))
  certificate <- certify(forest, newdata = test)
  expect_identical(certificate$unanswered, 1)
  expect_match(printed(certificate), "randomForest's own stops")
})

test_that("rows that its own predict() leaves out count as errors", {
  fit <- randomForest::randomForest(y ~ . - b, train, ntree = 15)
  test$b[1:50] <- NA
  expect_identical(sum(is.na(predict(fit, test))), 50L)
  expect_identical(certify(fit, newdata = test)$unanswered, 50)
})

test_that("an out-of-bag certificate assumes the training order of levels", {
  rows <- model_rows_of(200)
  fit <- randomForest::randomForest(
    y ~ a + g, rows,
    ntree = 11, keep.inbag = TRUE
  )
  expect_match(printed(certify(fit, data = rows)), "in the training order")
})
