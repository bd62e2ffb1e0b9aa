errors_of <- function(k, n) list(a = 1:0, b = 1, count = c(k, n - k))

counted_limit <- function(errors, n, share = 0.5, delta = 0.05) {
  two_sample_limit(Map(errors_of, errors, n), c(share, 1 - share), delta)
}

test_that("two samples have the limits that were worked out for them", {
  expect_lt(abs(counted_limit(c(30, 10), 200, 0.3) - 0.108), 0.001)
  expect_lt(abs(2 * counted_limit(c(30, 190), 200) - 1 - 0.155), 0.001)
  expect_lt(abs(counted_limit(c(15, 25), c(50, 500)) - 0.239), 0.001)
  split <- function(errors, n, totals) {
    two_strata_limit(Map(errors_of, errors, n), totals, 0.05)
  }
  expect_lt(abs(split(c(22, 28), c(150, 350), c(600, 1400)) - 0.128), 0.001)
  limit <- split(c(170, 65), c(314, 800), c(1254, 3200))
  expect_lte(limit, 0.237)
  expect_gt(limit, bound_test_set(235, 1114))
})

test_that("the limit is the largest mean that a plain search leaves", {
  set.seed(1)
  x <- list(rbeta(6, 1, 3), rbeta(9, 1, 6))
  shares <- c(0.35, 0.65)
  weights <- shares / lengths(x)
  tops <- vapply(x, race_limit, 0, 0.05 / 40)
  highest <- function(first) {
    excess <- function(second) {
      means <- c(first, second)
      terms <- unlist(Map(function(x, w, e) w * (x - e), x, weights, means))
      race_chance(c(terms, max(weights * (1 - means)))) - 0.0475
    }
    second <- if (excess(tops[2]) > 0) tops[2] else uniroot(excess, 0:1)$root
    sum(shares * c(first, second))
  }
  plain <- max(vapply(seq(0.05, tops[1], length.out = 60), highest, 0))
  samples <- lapply(x, function(x) list(a = x, b = 1, count = x^0))
  limit <- two_sample_limit(samples, shares, 0.05)
  expect_gte(limit, plain - 1e-4)
  expect_lt(limit, plain + 0.003)
})

test_that("a sample that is empty, or has no share, leaves the other's limit", {
  own <- bound_test_set(5, 50, 0.0475)
  expect_equal(counted_limit(5, c(50, 20), 1), own, tolerance = 0.01)
  expect_gte(counted_limit(c(5, 0), c(50, 0), 0.8), 0.8 * own + 0.2)
  expect_lt(counted_limit(c(5, 0), c(50, 0), 0.8), 0.8 * own + 0.202)
  expect_identical(counted_limit(c(0, 0), c(0, 0)), 1)
  expect_identical(counted_limit(c(9, 4), c(9, 4)), 1)
  huge <- counted_limit(c(1e11, 2e11), 1e12, delta = 1e-100)
  expect_lt(abs((huge - 0.15) / 2.5e-7 / -qnorm(1e-100) - 1), 0.02)
})

# The highest chance, over a grid of two error rates, that a matrix of `limits`
# by the two counts of errors falls below the `truth` at those rates.
worst_over_rates <- function(limits, truth) {
  rates <- seq(0, 1, 0.01)
  chances <- lapply(dim(limits) - 1, function(n) {
    outer(0:n, rates, function(errors, rate) dbinom(errors, n, rate))
  })
  max(outer(seq_along(rates), seq_along(rates), Vectorize(function(i, j) {
    fails <- limits < truth(rates[i], rates[j])
    drop(chances[[1]][, i] %*% fails %*% chances[[2]][, j])
  })))
}

all_limits <- function(n, limit) {
  outer(0:n[1], 0:n[2], Vectorize(function(i, j) limit(c(i, j))))
}

test_that("on all small samples, a mean and a ratio fail within delta", {
  n <- c(4, 7)
  limits <- all_limits(n, function(errors) counted_limit(errors, n, 0.3, 0.2))
  worst <- worst_over_rates(limits, function(a, b) 0.3 * a + 0.7 * b)
  expect_lte(worst, 0.2)
  expect_gt(worst, 0.1)
  # The false share of the calls, from the misses and the false alarms.
  limits <- all_limits(n, function(errors) {
    samples <- Map(errors_of, errors, n)
    samples[[1]][c("a", "b")] <- list(c(0, 0), 0:1)
    samples[[2]]$b <- 1:0
    two_sample_limit(samples, c(0.3, 0.7), 0.2)
  })
  false <- function(a, b) 0.7 * b / max(0.7 * b + 0.3 * (1 - a), 1e-9)
  expect_lte(worst_over_rates(limits, false), 0.2)
})

test_that("no learner that knows a stratified split's counts beats delta", {
  failure <- function(limit) {
    sum(vapply(0:8, function(first) {
      totals <- c(first, 8 - first)
      n <- ceiling(totals / 2)
      limits <- all_limits(n, function(errors) limit(errors, n, totals))
      dbinom(first, 8, 0.3) *
        worst_over_rates(limits, function(a, b) 0.3 * a + 0.7 * b)
    }, 0))
  }
  expect_lte(failure(function(errors, n, totals) {
    two_strata_limit(Map(errors_of, errors, n), totals, 0.2)
  }), 0.2)
  expect_gt(failure(function(errors, n, totals) {
    bound_test_set(sum(errors), sum(n), 0.2)
  }), 0.2)
})

test_that("the levels of a split's shares average to delta at most", {
  for (fraction in c(0.01, 0.25, 1)) {
    levels <- score_levels(fraction, 0.05)
    scores <- qnorm(ppoints(1e5) / 2, lower.tail = FALSE)
    mean <- mean(pmin(levels[ceiling(4 * scores)], 1, na.rm = TRUE))
    expect_lt(abs(mean - 0.05), 2e-5)
  }
})

test_that("many strata put the loss where the test set shows least of it", {
  strata <- list(sizes = c(50, 30, 20, 0), totals = c(200, 120, 78, 2))
  upper <- qbeta(1 - 0.01 / 8, strata$totals + 1, 400 - strata$totals)
  lower <- qbeta(0.01 / 8, strata$totals, 401 - strata$totals)
  losses <- as.matrix(expand.grid(rep(list(0:30 / 30), 4)))
  for (own in c(0.1, 0.3, 0.8)) {
    allowed <- losses[losses %*% strata$sizes / 100 <= own + 1e-9, ]
    plain <- min(max(allowed %*% upper), max(1 - (1 - allowed) %*% lower))
    expect_equal(remix_limit(own, strata, 0.05), plain)
  }
})

test_that("rows whose means differ fail within delta", {
  # Of 12 rows, so many are always wrong, and the others at one rate.
  cases <- expand.grid(sure = 0:11, rate = seq(0.005, 1, 0.005))
  for (limit in list(uneven_count_limit, uneven_mean_limit)) {
    limits <- vapply(0:12, function(k) limit(1:0, c(k, 12 - k), 0.3), 0)
    expect_lte(max(mapply(function(sure, rate) {
      truth <- (sure + (12 - sure) * rate) / 12
      sum(dbinom(0:12 - sure, 12 - sure, rate)[limits < truth])
    }, cases$sure, cases$rate)), 0.3)
  }
  x <- rep(c(0.1, 0.3), 500)
  bets <- exp(-2^(-10:3)) - 1
  limit <- uneven_mean_limit(x, rep(1, 1000), 0.05)
  gains <- vapply(bets, function(u) prod((1 + u * x) / (1 + u * limit)), 0)
  expect_equal(mean(gains), 20, tolerance = 1e-4)
})
