test_that("the Bernstein bound meets the reference values", {
  table <- read_fixture("bound_bernstein")
  bounds <- with(table, bound_bernstein(risk, square, divergence, n, delta))
  expect_lt(max(abs(bounds - table$bound)), 1e-10)
  expect_gt(min(bounds - table$bound), -1e-14)
})

test_that("the Bernstein bound is the least over its grid", {
  set.seed(1)
  grid <- expand.grid(c = (0:15 / 16)^2, eta = 2^-(1:24))
  for (n in 10^(1:9)) {
    loss <- rbeta(20, 2, 9)
    all <- with(grid, {
      spread <- colMeans(outer(loss, c, "-")^2) / (1 - c)
      mean(loss) + (-log1p(-eta) - eta) / eta * spread +
        (1 - c) * (3 + log(384 / 0.01)) / (eta * n)
    })
    expect_equal(
      bound_bernstein(mean(loss), mean(loss^2), 3, n, 0.01), min(all, 1),
      tolerance = 1e-12
    )
  }
})

test_that("it beats kl where the loss varies little, but not for 0-1", {
  steady <- bound_bernstein(0.066, 0.066^2 + 0.0025, 5, 2000)
  expect_equal(round(steady, 3), 0.08)
  expect_lt(steady, pac_bound(0.066, 5, 2000))
  expect_gt(bound_bernstein(0.066, 0.066, 5, 2000), pac_bound(0.066, 5, 2000))
})

test_that("another range rescales, and rounds to the safe side", {
  set.seed(2)
  unit <- rbeta(300, 2, 9)
  plain <- bound_bernstein(mean(unit), mean(unit^2), 2, 300)
  scaled <- function(range) {
    loss <- range[1] + diff(range) * unit
    bound <- bound_bernstein(mean(loss), mean(loss^2), 2, 300, range = range)
    (bound - range[1]) / diff(range)
  }
  for (range in list(c(0, 5), c(-3, 2), c(-9, -7), c(0, 1e-100))) {
    expect_equal(scaled(range), plain, tolerance = 1e-12)
  }
  # Here the squares have lost some, or all, of the variance.
  for (low in 10^(4:9)) expect_gte(scaled(low + 0:1), plain)
})

test_that("the Bernstein bound recycles, and refuses impossible moments", {
  expect_equal(bound_bernstein(c(0.1, NA), 0.01, c(Inf, 1), 50), c(1, NA))
  expect_equal(bound_bernstein(numeric(), 0.1, 1, 50), numeric())
  expect_equal(bound_bernstein(0, 0, 0, 1e6), 2 * log(384 / 0.05) / 1e6)
  expect_equal(bound_bernstein(1, 1, 0, 1e4), 1)
  expect_refusal(bound_bernstein(0.066, 0.0025, 5, 2000), "variance plus")
  expect_refusal(
    bound_bernstein(1e5, 1e10 - 9, 0, 99, range = 1e5 + 0:1), "variance plus"
  )
  expect_refusal(bound_bernstein(0.1, 0.2, 5, 2000), "true `range`")
  expect_refusal(bound_bernstein(2, 4, 5, 2000), "`risk`")
  expect_refusal(bound_bernstein(0.1, divergence = 5, n = 20), "`square`")
  expect_refusal(bound_bernstein(0.1, 0.1, renyi_divergence(1:2), 9), "needs")
  expect_refusal(bound_bernstein(0.1, c(0.1, 0.1), 1:3, 9), "length")
})
