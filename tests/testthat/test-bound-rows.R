test_that("rows_needed() is the least size from which on the power holds", {
  plain <- function(error, bound, delta, power) {
    n <- 1:1000
    passes <- function(n) bound_test_set(0:(n * bound), n, delta) <= bound
    allowed <- vapply(lapply(n, passes), sum, 0) - 1
    max(n[pbinom(allowed, n, error) < power]) + 1
  }
  cases <- data.frame(
    error = c(0.03, 0, 0.1, 0.4, 0.01, 0.2),
    bound = c(0.05, 0.01, 0.2, 0.5, 0.9, 0.3),
    delta = c(0.05, 0.05, 1e-4, 0.5, 0.05, 0.1),
    power = c(0.8, 0.8, 0.99, 0.8, 0.5, 0.1)
  )
  expected <- unlist(.mapply(plain, cases, NULL))
  expect_identical(do.call(rows_needed, cases), expected)
})

test_that("rows_needed() recycles, keeps NA and refuses the impossible", {
  expect_identical(rows_needed(0, c(0.1, NA)), c(29, NA))
  expect_refusal(rows_needed(0.05, 0.05), "above `error`")
  expect_refusal(rows_needed(3, 5), "`error`")
  expect_refusal(rows_needed(0.01, 0.05, power = 80), "`power`")
  expect_refusal(rows_needed(0.5, 0.5 + 1e-9), "limit")
})

test_that("a quantile's rank is the least that holds, if there is one", {
  for (share in c(0.1, 0.5, 0.9, 0.99)) {
    for (n in c(0, 1, 28, 29, 500)) {
      holds <- pbinom(seq_len(n) - 1, n, share) >= 0.95
      expect_equal(quantile_rank(n, share, 0.05), which(c(holds, TRUE))[1])
    }
    expect_equal(
      rows_for_quantile(share, 0.05), which(share^(1:500) <= 0.05)[1]
    )
  }
})
