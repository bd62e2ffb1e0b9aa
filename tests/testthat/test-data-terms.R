# Formulas that only add and remove variables are read without terms().

test_that("a sum is read as terms() reads it", {
  set.seed(1)
  rows <- data.frame(a = 1, y = 1, b = 1, `c d` = 1, e = 1, check.names = FALSE)
  leaves <- alist(., ., a, b, `c d`, y, log(a), offset(e), 0, 1, a:b, .^2)
  draw <- function(size) {
    if (size == 1) {
      return(sample(leaves, 1)[[1]])
    }
    left <- sample(size - 1, 1)
    sum <- call(sample(c("+", "+", "-"), 1), draw(left), draw(size - left))
    if (runif(1) < 0.3) call(sample(c("(", "+", "-"), 1), sum) else sum
  }
  outline <- function(terms) {
    offsets <- term_variables(terms)[attr(terms, "offset")]
    list(attr(terms, "term.labels"), attr(terms, "intercept"), offsets)
  }
  formulas <- replicate(500, eval(call("~", quote(y), draw(sample(5, 1)))))
  sums <- Filter(function(x) !is.null(read_sum(x, rows)), formulas)
  expect_gt(length(sums), 150)
  expect_identical(
    lapply(sums, function(x) outline(used_terms(x, rows))),
    lapply(sums, function(x) outline(terms(x, data = rows)))
  )
})

test_that("a sum gives the coefficients and predictions of lm()", {
  set.seed(2)
  rows <- data.frame(matrix(runif(300 * 120), 300), g = gl(3, 100), id = 1:300)
  names(rows)[1:3] <- c("a b", "back\\slash", "y")
  formulas <- list(
    y ~ . - id, y ~ 0 + . - (id + X4) + poly(X4, 2L) + offset(X5),
    log(y) ~ . - g - id + g + scale(X6) - X6, y ~ offset(X5)
  )
  for (formula in formulas) {
    fit <- bayes_lm(formula, rows, 1, 1e7)
    peer <- lm(formula, rows)
    expect_equal(coef(fit), coef(peer))
    expect_equal(predict(fit, rows[1:3, ]), unname(fitted(peer)[1:3]))
  }
})

test_that("a column that is removed must exist, but not in new rows", {
  expect_refusal(adaboost(Species ~ . - Sepal, iris), "lacks the column")
  fit <- adaboost(Species ~ . - Sepal.Length, iris, rounds = 2)
  expect_identical(predict(fit, iris[-1]), predict(fit, iris))
})

test_that("formulas of 20,000 columns fit as their columns do", {
  set.seed(3)
  x <- as.data.frame(matrix(rnorm(20 * 2e4), 20))
  rows <- cbind(id = 1:20, x, y = x$V19999 > 0)
  plain <- adaboost(x, rows$y, rounds = 2)
  formulas <- list(
    y ~ . - id, y ~ . - id - V20000 + I(V20000),
    reformulate(c(names(x)[1:1e4], ". - id"), "y")
  )
  for (formula in formulas) {
    fit <- unserialize(serialize(adaboost(formula, rows, rounds = 2), NULL))
    expect_identical(fit$trees, plain$trees)
    expect_identical(predict(fit, rows[-1]), predict(plain, x))
  }
  expect_refusal(bayes_lm(V1 ~ . - id, rows), "too large")
})
