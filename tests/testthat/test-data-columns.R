set.seed(1)
rows <- data.frame(x = sample(50, 200, TRUE) + 0)
rows$size <- rows$x / 10 + rnorm(200)
rows$y <- as.integer(rows$size > 2.5)
regress <- function(data, formula = size ~ x) {
  coef(suppressMessages(bayes_lm(formula, data, 1, 1)))
}
boost <- function(data) suppressMessages(adaboost(y ~ x, data, 5))

test_that("a code that SPSS declares to be missing is missing", {
  skip_if_not_installed("haven")
  declare <- function(x, at) {
    haven::labelled_spss(replace(x, at, 999), c(refused = 999), na_values = 999)
  }
  coded <- plain <- rows
  for (j in 1:3) {
    coded[[j]] <- declare(as.double(rows[[j]]), 9 * j + 0:8)
    plain[[j]][9 * j + 0:8] <- NA
  }
  expect_equal(regress(coded), regress(plain))
  expect_equal(regress(coded, size ~ log(x)), regress(plain, size ~ log(x)))
  fit <- boost(plain)
  expect_identical(boost(coded)$weights, fit$weights)
  expect_identical(predict(fit, coded), predict(fit, plain))
  rule <- function(model, newdata) rep(1, nrow(newdata))
  expect_message(
    certify(NULL, newdata = coded, truth = "y", predictor = rule), "Dropped 9"
  )
})

test_that("64-bit integers are read as the numbers that they are", {
  skip_if_not_installed("bit64")
  rows$x[1:3] <- NA
  long <- rows
  long[c("x", "y")] <- lapply(rows[c("x", "y")], bit64::as.integer64)
  expect_equal(regress(long), regress(rows))
  expect_identical(predict(boost(long), long), predict(boost(rows), rows))
  ids <- bit64::as.integer64("9007199254740992") + rep(0:49, 4)
  crossed <- cross_vote(y ~ x, long, rounds = 2, groups = ids)
  expect_identical(sum(tidy(crossed)$n), 50)
})

test_that("a duration is read in its own unit, and so are later numbers", {
  days <- transform(rows, x = as.difftime(x, units = "days"))
  expect_equal(regress(days), regress(rows))
  fit <- bayes_lm(size ~ x, days, 1, 1)
  hours <- transform(rows, x = as.difftime(24 * x, units = "hours"))
  expect_equal(predict(fit, rows), fitted(fit))
  expect_equal(predict(fit, hours), fitted(fit))
  expect_refusal(predict(fit, data.frame(x = Sys.Date())), "durations")
})

test_that("a class whose rows all have weight 0 is left out", {
  weights <- as.double(iris$Species != "setosa")
  fit <- adaboost(Species ~ ., iris, 10, 1, weights = weights)
  without <- adaboost(Species ~ ., iris[51:150, ], 10, 1)
  expect_equal(predict(fit, iris, "prob"), predict(without, iris, "prob"))
  expect_identical(predict(fit, iris), predict(without, iris))
  expect_refusal(adaboost(Species ~ ., iris, weights = 1 - weights), "two")
})

test_that("a declared level that no row has is pointed out", {
  rows$f <- factor(rep(c("u", "v"), 100), c("u", "v", "w"))
  expect_message(
    bayes_lm(size ~ f, rows), "\"w\"(.|\n)*evidence(.|\n)*droplevels\\(\\)"
  )
  expect_silent(bayes_lm(size ~ f, droplevels(rows)))
})
