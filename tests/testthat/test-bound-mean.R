test_that("the reference limits are met, on the safe side", {
  cases <- read_fixture("bound_mean")
  samples <- with(read_fixture("bound_mean_samples"), split(x, sample))
  limits <- function(side) {
    mapply(bound_mean, samples[cases$sample], cases$delta, side = side)
  }
  slack <- c(limits("upper") - cases$upper, cases$lower - limits("lower"))
  expect_gte(min(slack), -1e-13)
  expect_lt(max(slack), 1e-9)
})

test_that("zeros and ones give the test-set bound, also through the kernel", {
  expect_identical(bound_mean(1:40 <= 3), bound_test_set(3, 40))
  expect_equal(bound_mean(1:40 <= 3, side = "lower"), lower_limit(3, 40))
  cases <- expand.grid(
    n = 10^c(0:4, 6, 9, 12), rate = c(0, 1e-9, 0.001, 0.3, 0.99, 1),
    delta = c(0.5, 0.05, 1e-9, 1e-100)
  )
  errors <- round(cases$n * cases$rate)
  kernel <- mapply(function(errors, n, delta) {
    cpp_ratio_limit(list(a = 0:1, b = 1, count = c(n - errors, errors)), delta)
  }, errors, cases$n, cases$delta)
  ratio <- kernel / bound_test_set(errors, cases$n, cases$delta)
  expect_gte(min(ratio), 1 - 1e-13)
  expect_lt(max(ratio), 1 + 1e-9)
})

test_that("one value below the top gives a beta quantile, at any count", {
  for (count in 10^c(0, 3, 9)) {
    for (tops in c(0, 2, count)) {
      share <- qbeta(0.01, tops + 1, count, lower.tail = FALSE)
      limit <- bound_mean(c(0.3, 1), 0.01, counts = c(count, tops))
      expect_equal(limit, 0.3 + 0.7 * share, tolerance = 1e-10)
    }
  }
})

test_that("a few outliers among a billion equal values match a closed form", {
  # Partial fractions give the tail of the others, and the transform its mean.
  chance <- function(m) {
    others <- c(0, 0.9, 1) - m
    drift <- 1e9 * (m - 0.5)
    side <- which(others * drift > 0)
    tail <- sum(vapply(side, function(j) {
      prod(others[j] / (others[j] - others[-j])) *
        (1 + (m - 0.5) / others[j])^-1e9
    }, 0))
    if (drift > 0) tail else 1 - tail
  }
  for (delta in c(0.4, 0.05, 1e-6)) {
    limit <- bound_mean(c(0, 0.5, 0.9), delta, counts = c(1, 1e9, 1))
    expect_lte(chance(limit), delta)
    expect_gt(chance(limit - 1e-12), delta)
  }
})

test_that("means and ratios of all shapes agree with the exact race", {
  set.seed(1)
  for (case in 1:60) {
    n <- sample(c(1, 2, 5, 30), 1)
    b <- if (case %% 2 == 0) 1 else runif(n)^sample(c(1, 10), 1)
    a <- b * round(rbeta(n, 0.2, sample(c(0.2, 5), 1)), sample(c(1, 15), 1))
    delta <- sample(c(0.5, 0.05, 1e-6), 1)
    slack <- ratio_limit(a, b, delta) - race_limit(a, delta, b)
    expect_true(slack > -1e-13 && slack < 1e-9)
  }
})

test_that("order does not matter, and counts stand for repeats", {
  set.seed(2)
  x <- runif(50)
  counts <- rpois(50, 3)
  whole <- rep(x, counts)
  expect_identical(bound_mean(sample(whole)), bound_mean(sort(whole)))
  expect_identical(bound_mean(x, counts = counts), bound_mean(whole))
  expect_identical(
    bound_mean(c(x, x), counts = c(counts, counts)), bound_mean(rep(whole, 2))
  )
})

test_that("many values are merged alike in any order, however they crowd", {
  set.seed(3)
  for (x in list(runif(3000), runif(3000)^200, c(1, 1e-310 * runif(2999)))) {
    whole <- bound_mean(sample(rep(x, 3)))
    expect_identical(whole, bound_mean(x, counts = rep(3, 3000)))
  }
})

test_that("the limit follows the range, and tends to the t limit", {
  set.seed(3)
  x <- rbeta(1e5, 2, 5)
  for (side in c("upper", "lower")) {
    expect_equal(
      bound_mean(10 * x[1:50] - 4, range = c(-4, 6), side = side),
      10 * bound_mean(x[1:50], side = side) - 4
    )
  }
  usual <- t.test(x, alternative = "less")$conf.int[2]
  expect_equal(bound_mean(x) - mean(x), usual - mean(x), tolerance = 0.02)
  expect_identical(bound_mean(c(6, 6), range = c(-4, 6)), 6)
  expect_identical(bound_mean(c(-4, -4), range = c(-4, 6), side = "lower"), -4)
})

test_that("it holds for a rarely huge loss, where the t limit does not", {
  # All samples of 100 from a loss of 1 with chance 0.01, and else about 0.01.
  huge <- 0:12
  samples <- lapply(huge, function(k) {
    c(rep(1, k), rep_len(c(0.005, 0.015), 100 - k))
  })
  failures <- function(limit) {
    sum(dbinom(huge, 100, 0.01)[vapply(samples, limit, 0) < 0.0199])
  }
  expect_lte(failures(bound_mean), 0.05)
  usual <- function(x) t.test(x, alternative = "less")$conf.int[2]
  expect_gt(failures(usual), 0.3)
})

test_that("bad values, ranges and counts are refused", {
  expect_refusal(bound_mean(c(0.1, 12)), "`x`.*`range`")
  expect_refusal(bound_mean(c(0.1, NA)), "`x`")
  expect_refusal(bound_mean(numeric()), "no values")
  expect_refusal(bound_mean("0,5"), "`x`")
  expect_refusal(bound_mean(0.5, range = c(1, 0)), "`range`")
  expect_refusal(bound_mean(0.5, side = "both"), "`side`")
  expect_refusal(bound_mean(0.5, counts = 1.5), "weight")
  expect_refusal(bound_mean(c(0.1, 0.5), counts = 3), "`counts`")
  expect_refusal(bound_mean(0.5, counts = 0), "above 0")
  expect_refusal(bound_mean(0:1, counts = c(1e15, 1e15)), "limit")
})
