test_that("a term is known to be row-wise only if its constants make it so", {
  rowwise <- function(text, ...) is_rowwise(str2lang(text), list(...))
  expect_true(rowwise("poly(x, 2, raw = T)"))
  expect_true(rowwise("cut(x, c(-Inf, 0, Inf))"))
  expect_true(rowwise("cut(x, breaks = at)", at = 1:3))
  expect_true(rowwise("relevel(x, 'b')"))
  expect_false(rowwise("relevel(x, names(which.max(table(x))))"))
  expect_false(rowwise("poly(x, 2, raw = F)"))
  expect_false(rowwise("cut(x, 3)"))
  expect_false(rowwise("cut(x, at)", at = 3))
  expect_false(rowwise("cut(x, quantile(x))"))
})

test_that("a term that changes with the batch has no certificate", {
  set.seed(1)
  train <- coin_rows(200)
  test <- coin_rows(200)
  formulas <- c(y ~ I(x - mean(x)), y ~ rank(x), y ~ as.numeric(factor(x > 0)))
  for (formula in formulas) {
    expect_refusal(
      cross_vote(formula, train, glm, family = binomial), "other rows"
    )
    fits <- list(glm(formula, binomial, train), adaboost(formula, train, 3))
    for (fit in fits) expect_refusal(certify(fit, newdata = test), "other rows")
  }
})

test_that("a basis that the fit fixes is no such term", {
  set.seed(2)
  train <- coin_rows(300)
  test <- coin_rows(200)
  formulas <- c(y ~ poly(x, 2), y ~ scale(x), y ~ splines::ns(x, 2))
  for (formula in formulas) {
    fit <- suppressWarnings(glm(formula, binomial, train))
    wrong <- (predict(fit, test) > 0) != (test$y == "b")
    expect_equal(certify(fit, newdata = test)$risk, mean(wrong))
    expect_lt(cross_vote(formula, train, rounds = 5)$error, 0.25)
  }
})
