# Rows for other packages' models: two classes in `y`, the same as codes in
# `code`, three classes in `kind`, and a number in `size`.
model_rows_of <- function(n) {
  rows <- data.frame(
    a = stats::rnorm(n), b = stats::rnorm(n),
    g = factor(sample(c("p", "q", "r"), n, TRUE), c("p", "q", "r"))
  )
  rows$size <- rows$a + rows$b / 2 + (rows$g == "q") + stats::rnorm(n, sd = 0.5)
  rows$y <- factor(ifelse(rows$size > 0.3, "yes", "no"), c("yes", "no"))
  rows$code <- as.integer(rows$y) - 1
  rows$kind <- cut(rows$size, c(-Inf, -0.3, 0.9, Inf), c("low", "mid", "high"))
  rows
}

# No model beats 20% on these.
flipped_rows <- function(n) {
  rows <- as.data.frame(matrix(stats::rnorm(n * 4), n))
  cbind(rows, y = factor(xor(rows$V1 > 0, stats::runif(n) < 0.2)))
}

numbers_of <- function(rows) as.matrix(rows[c("a", "b")])

# The adapter and the certificate of `fit` both give what its own predict() gave
# on `rows`: the `labels`, and the probabilities `prob` of the classes or of the
# second of two. `...` goes to certify().
expect_classifier <- function(fit, rows, labels, actual, prob = NULL, ...) {
  labels <- as.character(labels)
  certificate <- testthat::expect_silent(certify(fit, newdata = rows, ...))
  errors <- sum(labels != as.character(actual))
  testthat::expect_equal(certificate$bound, bound_test_set(errors, nrow(rows)))
  testthat::expect_lt(certificate$risk, 0.45)
  saved <- unserialize(serialize(certificate, NULL))
  testthat::expect_identical(as.character(predict(saved, rows)), labels)
  settings <- list(...)[intersect(...names(), c("s", "n.trees", "classes"))]
  adapter <- do.call(model_adapter, c(list(fit), settings))
  given <- adapter$predict(rows, "class")
  testthat::expect_identical(as.character(given), labels)
  if (!is.null(prob)) {
    given <- adapter$predict(rows, "prob")
    testthat::expect_identical(colnames(given), adapter$levels)
    if (NCOL(prob) == 1) given <- given[, 2]
    testthat::expect_equal(as.vector(given), as.vector(as.matrix(prob)))
    one <- adapter$predict(rows[1, , drop = FALSE], "prob")
    testthat::expect_identical(dim(one), c(1L, length(adapter$levels)))
    chances <- adapter$predict(rows, "prob")
    is_true <- outer(as.character(actual), adapter$levels, `==`)
    scored <- certify(fit, newdata = rows, metric = "brier", ...)
    testthat::expect_equal(
      scored$estimate, mean(rowSums((chances - is_true)^2)) / 2
    )
    testthat::expect_equal(c(predict(scored, rows)), c(chances))
  }
}

# The same for a regression, whose own predict() gave `values`.
expect_regressor <- function(fit, rows, values, actual, ...) {
  values <- as.vector(values)
  certificate <- testthat::expect_silent(
    certify(fit, newdata = rows, tolerance = 1, ...)
  )
  misses <- sum(abs(values - actual) > 1)
  testthat::expect_equal(certificate$bound, bound_test_set(misses, nrow(rows)))
  testthat::expect_equal(predict(certificate, rows), values)
  rank <- stats::qbinom(0.95, nrow(rows), 0.9) + 1
  testthat::expect_equal(
    certify(fit, newdata = rows, ...)$bound, sort(abs(values - actual))[rank]
  )
  testthat::expect_equal(model_adapter(fit)$predict(rows, "numeric"), values)
}

# cross_vote() makes a useful vote with `learner`, from any kind of label.
expect_learner <- function(learner, ...) {
  rows <- model_rows_of(300)
  new <- model_rows_of(100)
  for (response in c("y", "code")) {
    formula <- stats::reformulate(c("a", "b", "g"), response)
    fit <- cross_vote(formula, rows, learner, ...)
    testthat::expect_lt(fit$error, 0.3)
    labels <- as.character(predict(certify(fit), new))
    testthat::expect_lt(mean(labels != as.character(new[[response]])), 0.3)
  }
}
