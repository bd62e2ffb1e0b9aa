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
  expect_refusal(gaussian_distribution(numeric(1e7 + 1), 1), "limit")
  expect_refusal(gaussian_distribution(numeric(6000), 1:2), "vector of 6000")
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

test_that("diagonal Gaussians have the divergences of their rotations", {
  set.seed(3)
  turn <- qr.Q(qr(matrix(rnorm(36), 6)))
  turned <- function(x) {
    gaussian_distribution(drop(turn %*% x$mean), turn %*% x$cov %*% t(turn))
  }
  q <- gaussian_distribution(rnorm(6), runif(6, 0.1, 0.9))
  p <- gaussian_distribution(rnorm(6), runif(6, 1, 3))
  for (alpha in c(1, 1 + 1e-12, 1.5, 7, Inf)) {
    expect_equal(
      gaussian_divergence(q, p, alpha),
      gaussian_divergence(turned(q), turned(p), alpha)
    )
  }
})

test_that("a million parameters give the sum of their divergences", {
  block <- function(times, mean, cov) {
    gaussian_distribution(rep(mean, times), rep(cov, times))
  }
  both <- function(times, divergence, ...) {
    as.double(divergence(
      block(times, c(0.001, 0), c(0.999, 2)), block(times, c(0, 0), 1:2), ...
    ))
  }
  expect_equal(both(5e5, kl_divergence), 5e5 * (1e-6 - 1e-3 - log(0.999)) / 2)
  for (alpha in c(1.5, Inf)) {
    expect_equal(
      both(5e5, renyi_divergence, alpha),
      5e5 * both(1, renyi_divergence, alpha)
    )
  }
  expect_equal(both(5e5, chi2_divergence), expm1(both(5e5, renyi_divergence)))

  prior <- gaussian_distribution(numeric(1e6), 0.3)
  expect_lt(object.size(prior), 25e6)
  expect_identical(gaussian_divergence(prior, prior), 0)
  near <- gaussian_distribution(numeric(1e6), 0.3 * (1 + 1e-6))
  expect_equal(gaussian_divergence(near, prior) / 2.5e-7, 1, tolerance = 1e-5)
  wider <- gaussian_distribution(numeric(1e6), 0.3 * (1 + 1e-12))
  expect_equal(gaussian_divergence(wider, prior, Inf), Inf)
})

test_that("only a Gaussian beyond the limit of a matrix holds vectors", {
  largest <- gaussian_distribution(numeric(5000), 4)
  expect_equal(dim(largest$cov), c(5000, 5000))
  expect_equal(dim(largest$precision_root), c(5000, 5000))
  long <- gaussian_distribution(setNames(1:5001, paste0("w", 1:5001)), 4)
  expect_equal(long$cov, rep(4, 5001))
  expect_equal(long$precision_root, rep(0.5, 5001))
  expect_equal(
    as.list(tidy(long)[5001, ]), list(term = "w5001", mean = 5001, sd = 2)
  )
  expect_output(print(long), "dimension 5001.*4981 more$")
  expect_refusal(gibbs_posterior(rowSums, 1, long), "limit")
  expect_refusal(bayes_lm(mpg ~ wt, mtcars, prior = long), "dimension")
})
