# Labels of many classes are found some rows at a time.

set.seed(1)
train <- data.frame(x = 1:2000, z = runif(2000), y = gl(1000, 2))
test <- data.frame(x = runif(4000, 1, 2000), z = runif(4000))

# The size of the largest vector that `expr` allocates, in bytes.
largest_vector <- function(expr) {
  testthat::skip_if_not(capabilities("profmem"))
  file <- withr::local_tempfile()
  utils::Rprofmem(file, threshold = 1e5)
  tryCatch(expr, finally = utils::Rprofmem(NULL))
  lines <- grep("^[0-9]+ ?:", readLines(file), value = TRUE)
  max(0, as.double(sub(" ?:.*", "", lines)))
}

test_that("AdaBoost's labels are its best scores, without a table of them", {
  fit <- adaboost(y ~ ., train, rounds = 3, depth = 8)
  scores <- predict(fit, test, "score")
  expect_identical(
    predict(fit, test),
    factor(colnames(scores)[max.col(scores, "first")], 1:1000)
  )
  expect_identical(predict(fit, test[0, ]), factor(character(), 1:1000))
  expect_lt(largest_vector(predict(fit, test)), 8 * length(scores) / 3)
})

test_that("nor does a vote of folds need one", {
  rows <- train[rep(1:2000, 3), ]
  rows$z <- runif(6000)
  fit <- cross_vote(y ~ ., rows, rounds = 1, depth = 8)
  each <- sapply(fit$models, function(x) as.character(predict(x, test)))
  winner <- ifelse(each[, 2] == each[, 3], each[, 2], each[, 1])
  expect_identical(as.character(predict(fit, test)), winner)
  expect_lt(largest_vector(predict(fit, test)), 8 * 4000 * 1000 / 3)
})

test_that("nor does a probability forest's certificate", {
  skip_if_not_installed("ranger")
  forest <- ranger::ranger(
    y ~ ., train,
    num.trees = 2, probability = TRUE, num.threads = 1
  )
  new <- data.frame(x = 2 * (1:1000) - 0.5, z = 0.5, y = gl(1000, 1))
  certificate <- certify(forest, newdata = new)
  chances <- predict(forest, test, num.threads = 1)$predictions
  labels <- match(predict(certificate, test), colnames(chances))
  expect_equal(chances[cbind(1:4000, labels)], apply(chances, 1, max))
  expect_lt(largest_vector(predict(certificate, test)), 8 * length(chances) / 3)
})
