random_gaussian <- function(size, scale = 1) {
  factor <- matrix(rnorm(size * (size + 3)), ncol = size)
  gaussian_distribution(rnorm(size), scale * crossprod(factor))
}

textbook_renyi <- function(q, p, alpha) {
  mixed <- alpha * p$cov + (1 - alpha) * q$cov
  shift <- q$mean - p$mean
  log_ratio <- log(det(mixed) / det(q$cov)^(1 - alpha) / det(p$cov)^alpha)
  alpha * sum(shift * solve(mixed, shift)) / 2 - log_ratio / (2 * (alpha - 1))
}

test_that("a covariance may be a number, a diagonal or a matrix", {
  full <- gaussian_distribution(c(a = 1, b = 2), diag(4, 2))
  expect_equal(gaussian_distribution(c(a = 1, b = 2), 4), full)
  expect_equal(gaussian_distribution(c(a = 1, b = 2), c(4, 4)), full)
  expect_equal(gaussian_distribution(0, 1:3)$mean, c(0, 0, 0))
  expect_equal(gaussian_distribution(3, matrix(9))$cov, matrix(9))
  expect_equal(tidy(full), data.frame(term = c("a", "b"), mean = 1:2, sd = 2))
  expect_output(print(full), "dimension 2")
  set.seed(1)
  dense <- random_gaussian(5)
  expect_equal(crossprod(dense$precision_root), solve(dense$cov))
})

test_that("impossible Gaussians are refused", {
  expect_refusal(gaussian_distribution(c(0, NA), 1), "mean")
  expect_refusal(gaussian_distribution(numeric(), 1), "mean")
  expect_refusal(gaussian_distribution(0), "cov")
  expect_refusal(gaussian_distribution(0, 0), "cov")
  expect_refusal(gaussian_distribution(1:3, 1:2), "3 x 3")
  expect_refusal(gaussian_distribution(1:3, diag(2)), "3 x 3")
  expect_refusal(gaussian_distribution(1:2, matrix(1:4, 2)), "symmetric")
  expect_refusal(gaussian_distribution(1:2, matrix(1, 2, 2)), "definite")
  expect_refusal(gaussian_distribution(numeric(1e6), 1), "limit")
  one <- gaussian_distribution(0, 1)
  expect_refusal(
    gaussian_divergence(one, gaussian_distribution(1:2, 1)), "dimension"
  )
})

test_that("divergences equal their defining integrals", {
  q <- gaussian_distribution(0.7, 0.5)
  p <- gaussian_distribution(-0.2, 2)
  log_q <- function(x) dnorm(x, 0.7, sqrt(0.5), log = TRUE)
  ratio <- function(x) log_q(x) - dnorm(x, -0.2, sqrt(2), log = TRUE)
  under_q <- function(f) {
    integrate(function(x) exp(log_q(x)) * f(x), -12, 12, rel.tol = 1e-12)$value
  }
  expect_equal(gaussian_divergence(q, p, 1), under_q(ratio))
  expect_equal(
    gaussian_divergence(q, p, 3),
    log(under_q(function(x) exp(2 * ratio(x)))) / 2
  )
  expect_equal(
    gaussian_divergence(q, p, Inf),
    optimize(ratio, c(-5, 5), maximum = TRUE)$objective
  )
})

test_that("divergences meet the matrix formula and their limits", {
  set.seed(2)
  for (size in 2:6) {
    q <- random_gaussian(size, 0.01)
    p <- random_gaussian(size)
    orders <- c(1, 1 + 1e-12, 1.5, 2, 7, 1e12, Inf)
    values <- vapply(orders, function(a) gaussian_divergence(q, p, a), 0)
    expect_equal(values[3:5], sapply(orders[3:5], textbook_renyi, q = q, p = p))
    expect_equal(values[2], values[1], tolerance = 1e-10)
    expect_equal(values[6], values[7], tolerance = 1e-9)
    expect_true(all(diff(values[2:6]) > 0))
    for (a in c(1, 2, Inf)) expect_equal(gaussian_divergence(p, p, a), 0)
  }
})

test_that("a posterior that is too wide has infinite Renyi divergence", {
  p <- gaussian_distribution(c(0, 0), 1)
  wide <- gaussian_distribution(0, c(0.1, 2.01))
  expect_equal(gaussian_divergence(wide, p, 2), Inf)
  expect_lt(gaussian_divergence(wide, p, 1.9), Inf)
  expect_equal(gaussian_divergence(gaussian_distribution(0:1, 1), p, Inf), Inf)
  half <- gaussian_distribution(0, c(1, 0.25))
  expect_equal(gaussian_divergence(half, p, Inf), log(2))
})
