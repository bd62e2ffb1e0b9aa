links <- c("logit", "probit", "log")

# The log-likelihood of each entry of `score`, which has a row for each outcome.
plain_log_likelihood <- function(score, outcome) {
  score <- score + (outcome$offset %||% 0)
  y <- outcome$y
  if (outcome$link == "log") {
    return(dpois(y, exp(score), log = TRUE) + 0 * score)
  }
  trials <- outcome$trials %||% 1
  p <- if (outcome$link == "logit") plogis else pnorm
  lchoose(trials, y) + y * p(score, log.p = TRUE) +
    (trials - y) * p(-score, log.p = TRUE)
}

draw_outcome <- function(score, link, is_plain = FALSE) {
  n <- length(score)
  offset <- if (!is_plain) rnorm(n, sd = 0.3)
  trials <- if (!is_plain && link != "log") as.double(rpois(n, 2))
  mean <- make.link(link)$linkinv(score + (offset %||% 0))
  y <- if (link == "log") rpois(n, mean) else rbinom(n, trials %||% 1, mean)
  list(link = link, y = as.double(y), trials = trials, offset = offset)
}

round_prior <- function(size, sd, mean = 0) {
  gaussian_distribution(rep(mean, size), diag(sd^2, size))
}

test_that("each kernel gives one row's loss to its last digits, in far tails", {
  sizes <- c(0, seq(0.001, 37, length.out = 3000), 10^seq(-20, 150, 0.25))
  scores <- c(-sizes, sizes)
  for (kernel in cpp_matrix_kernels()) {
    loss <- function(link, y, at = scores) {
      outcome <- list(link = link, y = y)
      cpp_glm_losses(list(NULL), 1, outcome, cbind(at), 1, kernel)
    }
    expect_close <- function(found, exact) {
      expect_lt(max(abs(found - exact) / (exact + 1e-290)), 2e-13)
    }
    expect_close(loss("logit", 1), -plogis(scores, log.p = TRUE))
    expect_close(loss("logit", 0), -plogis(-scores, log.p = TRUE))
    expect_close(loss("probit", 1), -pnorm(scores, log.p = TRUE))
    expect_close(loss("probit", 0), -pnorm(-scores, log.p = TRUE))
    at <- scores[scores < 709]
    expect_close(loss("log", 0, at), exp(at))
    for (link in links) {
      odd <- c(NaN, Inf, -Inf, 1.7e308, -1.7e308, 709.5, 711)
      expect_true(all(c(loss(link, 0, odd), loss(link, 1, odd)) >= 0))
    }
    expect_equal(loss("log", 3, c(710 + log(3), 1e4, 1e300)), rep(Inf, 3))
  }
})

test_that("the risk is R's own, for any kernel, batch and number of threads", {
  withr::local_seed(1)
  n <- 1001
  x <- cbind(1, rbinom(n, 3, 0.5), matrix(rnorm(2 * n), n))
  parts <- structure(list(x[, 3:4], NULL, as.integer(x[, 2])),
    order = c(3L, 4L, 1L, 2L)
  )
  draws <- matrix(rnorm(4 * 530), 530) * c(0.1, 3)
  for (link in links) {
    for (is_plain in c(TRUE, FALSE)) {
      outcome <- draw_outcome(x[, 3], link, is_plain)
      exact <- -colMeans(plain_log_likelihood(tcrossprod(x, draws), outcome))
      risks <- glm_risk(parts, n, outcome, 1)(draws)
      expect_lt(max(abs(risks / exact - 1)), 1e-13)
      expect_identical(glm_risk(parts, n, outcome, 2)(draws), risks)
      expect_identical(glm_risk(parts, n, outcome, 1)(draws[5:7, ]), risks[5:7])
      losses <- sapply(cpp_matrix_kernels(), function(kernel) {
        cpp_glm_losses(parts, n, outcome, draws, 1, kernel)
      })
      expect_lt(max(abs(losses / losses[, 1] - 1)), 1e-13)
    }
  }
})

test_that("a huge count keeps the digits of its likelihood", {
  scores <- log(1e12) + (-3:3) * 1e-6
  risk <- glm_risk(list(NULL), 1, list(link = "log", y = 1e12), 1)
  expect_equal(risk(cbind(scores)), -dpois(1e12, exp(scores), log = TRUE))
})

test_that("the core refuses an outcome that does not match the design", {
  outcome <- list(link = "logit", y = c(0, 1))
  faults <- list(
    list(link = "cloglog"), list(y = NULL), list(y = 0:1), list(trials = 1),
    list(offset = c(1, 2, 3))
  )
  for (fault in faults) {
    expect_error(
      cpp_glm_losses(list(NULL), 2, modifyList(outcome, fault), cbind(0), 1),
      "do not match"
    )
  }
})

test_that("under a flat prior the mode is glm()'s", {
  withr::local_seed(2)
  x <- cbind(1, matrix(rnorm(400), 200))
  prior <- round_prior(3, 1e8)
  names(prior$mean) <- c("a", "b", "c")
  for (link in links) {
    outcome <- draw_outcome(x[, 2], link)
    y <- outcome$y
    fit <- glm(
      if (link == "log") y ~ x - 1 else cbind(y, outcome$trials - y) ~ x - 1,
      if (link == "log") poisson() else binomial(link),
      offset = outcome$offset, epsilon = 1e-15
    )
    mode <- glm_mode(list(x), 200, outcome, prior, 1)
    expect_equal(mode$mean, setNames(coef(fit), c("a", "b", "c")))
    curvature <- optimHess(coef(fit), function(w) {
      -sum(plain_log_likelihood(x %*% w, outcome))
    })
    expect_equal(unname(mode$cov), unname(solve(curvature)), tolerance = 1e-5)
  }
})

test_that("the mode is found for hard designs, outcomes and priors", {
  withr::local_seed(3)
  # By central differences along the axes of the Gaussian, in its own units.
  expect_mode <- function(x, outcome, prior = round_prior(ncol(x), 10)) {
    mode <- glm_mode(list(x), nrow(x), outcome, prior, 1)
    axes <- backsolve(mode$precision_root, diag(1e-4, ncol(x)))
    height <- function(sign) {
      score <- drop(x %*% mode$mean) + sign * x %*% axes
      away <- prior$precision_root %*% (mode$mean - prior$mean + sign * axes)
      colSums(plain_log_likelihood(score, outcome)) - colSums(away^2) / 2
    }
    expect_lt(max(abs(height(1) - height(-1))) / 2e-4, 1e-3)
  }
  z <- matrix(rnorm(180), 60)
  x <- cbind(1, z)
  for (link in links) {
    outcome <- draw_outcome(z[, 1], link)
    expect_mode(cbind(1, z %*% diag(c(0.001, 1, 1000))), outcome)
    expect_mode(cbind(1, z + 1e6), outcome, round_prior(4, 1e6))
    expect_mode(cbind(1, z + 1e6), outcome, round_prior(4, 1, mean = 1))
    expect_mode(cbind(x, matrix(rnorm(6000), 60)), outcome)
    expect_mode(x, list(link = link, y = numeric(60)))
    expect_mode(x, modifyList(outcome, list(offset = rep(800, 60))))
    separated <- list(link = link, y = as.double(z[, 1] > 0))
    expect_mode(x, separated)
    expect_mode(x * 1000, separated)
  }
  expect_mode(x, draw_outcome(25 + z[, 1], "log"))
  expect_mode(x, draw_outcome(8 * z[, 1], "log"))
})

test_that("the evidence, means and quantiles agree with quadrature", {
  withr::local_seed(4)
  axis <- seq(-5, 5, by = 0.04)
  for (link in links) {
    for (size in 1:2) {
      x <- cbind(rnorm(12), 1)[, seq_len(size), drop = FALSE]
      outcome <- draw_outcome(0.7 * x[, 1], link)
      grid <- as.matrix(expand.grid(rep(list(axis), size)))
      mass <- 0.04^size * exp(
        colSums(plain_log_likelihood(tcrossprod(x, grid), outcome)) +
          rowSums(dnorm(grid, 0.2, 1.5, log = TRUE))
      )
      fit <- glm_posterior(list(x), 12, outcome, round_prior(size, 1.5, 0.2), 1)
      expect_lt(fit$std_error, 0.02)
      expect_lt(abs(fit$log_evidence - log(sum(mass))), 4 * fit$std_error)
      exact <- cov.wt(grid, mass)
      error <- colSums(fit$posterior * fit$draws) - exact$center
      expect_lt(max(abs(error) / sqrt(diag(exact$cov))), 0.07)
      below <- cumsum(rowsum(mass, grid[, 1])) / sum(mass)
      for (level in c(0.025, 0.5, 0.975)) {
        limit <- approx(below, axis + 0.02, level, ties = "ordered")$y
        share <- sum(fit$posterior[fit$draws[, 1] <= limit])
        expect_lt(abs(share - level), 0.07 * sqrt(level * (1 - level)))
      }
    }
  }
})

test_that("for one row, the start has the moments of the skewed posterior", {
  grid <- seq(-40, 40, by = 0.01)
  for (link in links) {
    outcome <- list(link = link, y = 0, offset = 0.5)
    mass <- dnorm(grid, sd = 5) * exp(plain_log_likelihood(grid, outcome))
    exact <- cov.wt(cbind(grid), mass)
    start <- glm_start(list(NULL), 1, outcome, round_prior(1, 5), 1)
    expect_equal(start$mean, exact$center[[1]], tolerance = 0.1)
    mode <- glm_mode(list(NULL), 1, outcome, round_prior(1, 5), 1)
    skew <- (exact$center[[1]] - mode$mean)^2 / exact$cov[1]
    sd <- sqrt(exact$cov[1]) / (1 - min(skew, 1) / 3)
    expect_equal(sqrt(start$cov[1]), sd, tolerance = 0.1)
  }
})

test_that("with more columns than rows, the posterior is the closed form's", {
  withr::local_seed(5)
  # One probit row makes it skew-normal. A row of no trials changes nothing.
  x <- matrix(rnorm(8), 2)
  cov <- crossprod(matrix(rnorm(24), 6))
  prior <- gaussian_distribution(c(a = 1, b = 0, c = -1, d = 0.5), cov)
  outcome <- list(
    link = "probit", y = c(1, 0), trials = c(1, 0), offset = c(0.5, 1)
  )
  fit <- glm_posterior(list(x), 2, outcome, prior, 1)
  sd <- sqrt(1 + drop(x[1, ] %*% cov %*% x[1, ]))
  z <- (sum(x[1, ] * prior$mean) + 0.5) / sd
  ratio <- dnorm(z) / pnorm(z)
  shift <- drop(cov %*% x[1, ]) / sd
  expect_lt(abs(fit$log_evidence - pnorm(z, log.p = TRUE)), 4 * fit$std_error)
  found <- cov.wt(fit$draws, fit$posterior)
  expect_equal(found$center, prior$mean + ratio * shift, tolerance = 0.05)
  expect_equal(
    unname(found$cov), cov - ratio * (z + ratio) * tcrossprod(shift),
    tolerance = 0.05
  )
  expect_equal(fit$risks, glm_risk(list(x), 2, outcome, 1)(fit$draws))
  expect_identical(fit$prior, prior)
})

test_that("each kernel summarises the draws' predictions as plain R does", {
  withr::local_seed(6)
  x <- cbind(1, c(rnorm(60), NA))
  offset <- c(seq(-30, 30, length.out = 60), 0)
  draws <- matrix(rnorm(2 * 70), 70)
  scores <- (tcrossprod(x, draws) + offset)[1:60, ]
  for (link in links) {
    means <- list(logit = plogis, probit = pnorm, log = exp)[[link]](scores)
    for (kernel in cpp_matrix_kernels()) {
      found <- cpp_glm_moments(
        list(x), 61, offset, link, draws, c(1, 9, 70), 1, kernel
      )
      expect_lt(max(abs(found$mean[1:60] / rowMeans(means) - 1)), 1e-12)
      expect_equal(
        found$quantiles[1:60, ], t(apply(scores, 1, sort))[, c(1, 9, 70)]
      )
      expect_true(all(is.na(c(found$mean[61], found$quantiles[61, ]))))
    }
  }
  expect_error(cpp_glm_moments(list(x), 61, NULL, "log", draws, 71, 1), "match")
})
