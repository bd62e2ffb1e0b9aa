test_that("a packed matrix comes back as it was", {
  set.seed(1)
  size <- most_plain_columns + 1
  full <- matrix(rnorm(3 * size), 3, dimnames = list(letters[1:3], NULL))
  cases <- list(
    full, full * (full > 0), replace(full, 2:5, c(NA, 0, NaN, Inf)),
    matrix(0, 2, size), matrix(0:2, 2, 3 * size), matrix(0, 0, size)
  )
  for (x in cases) {
    expect_true(is_packed(pack(x)))
    expect_identical(unpack(pack(x)), x)
    expect_length(pack(x)$values, sum(!x %in% 0))
  }
  expect_identical(pack_diagonal(2, size), pack(diag(2, size)))
})

test_that("small matrices and other values stay as they are", {
  for (x in list(diag(most_plain_columns), numeric(1000), integer(), NULL)) {
    expect_identical(pack(x), x)
    expect_identical(unpack(x), x)
  }
})

test_that("a formula of many columns still reaches every learner", {
  set.seed(2)
  rows <- data.frame(matrix(rnorm(40 * (most_plain_columns + 1)), 40))
  y <- factor(rows$X7 > 0)
  fit <- adaboost(reformulate(names(rows), "y"), cbind(rows, y), rounds = 2)
  expect_true(is_packed(attr(fit$blueprint$terms, "factors")))
  expect_equal(predict(fit, rows), y)
  predictors <- bridge_replay(fit$blueprint, rows, "data", NULL)$predictors
  expect_equal(
    unname(predictor_matrix(fit$blueprint, predictors, NULL)),
    unname(as.matrix(rows))
  )
})
