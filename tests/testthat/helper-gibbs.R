# Models for the sampler, with what is known of their evidence.

# A linear regression with unit noise, and its `exact` posterior.
gaussian_model <- function(size, n = 60, variance = 9) {
  x <- matrix(stats::rnorm(n * size), n)
  y <- drop(x %*% stats::rnorm(size)) + stats::rnorm(n)
  stacked <- crossprod(cbind(x, y))
  prior <- gaussian_distribution(numeric(size), variance)
  list(
    risk = function(w) {
      w <- cbind(w, -1)
      (log(2 * pi) + rowSums(w %*% stacked * w) / n) / 2
    },
    lambda = n, prior = prior,
    exact = bayes_lm(x, y, sigma = 1, prior = prior, intercept = FALSE)
  )
}

# A `glm()` as a loss, under a wide prior. The log evidence in `exact` comes
# from importance sampling, from a t distribution around the `glm()` itself.
glm_model <- function(formula, family, data, draws = 2e4) {
  fit <- stats::glm(formula, family, data)
  x <- stats::model.matrix(fit)
  y <- fit$y
  risk <- function(w) {
    score <- tcrossprod(x, w)
    colMeans(switch(family,
      binomial = -stats::plogis(score * (2 * y - 1), log.p = TRUE),
      poisson = exp(score) - y * score + lgamma(y + 1)
    ))
  }
  size <- ncol(x)
  root <- chol(1.3 * stats::vcov(fit))
  steps <- matrix(stats::rnorm(draws * size), draws) /
    sqrt(stats::rchisq(draws, 6) / 6)
  w <- sweep(steps %*% root, 2, stats::coef(fit), "+")
  proposal <- lgamma(3 + size / 2) - lgamma(3) - size / 2 * log(6 * pi) -
    sum(log(diag(root))) - (3 + size / 2) * log1p(rowSums(steps^2) / 6)
  ratios <- rowSums(stats::dnorm(w, sd = 10, log = TRUE)) -
    nrow(x) * risk(w) - proposal
  list(
    risk = risk, lambda = nrow(x),
    prior = gaussian_distribution(0 * stats::coef(fit), 100),
    exact = list(
      log_evidence = max(ratios) + log(mean(exp(ratios - max(ratios))))
    )
  )
}

sample_model <- function(model, ...) {
  gibbs_posterior(model$risk, model$lambda, model$prior, ...)
}

evidence_miss <- function(fit, model) {
  fit$log_evidence - model$exact$log_evidence
}

# For runs that are too few or too small on purpose.
muffle_runs <- function(expr) {
  suppressWarnings(expr, classes = "pacbayes_runs_disagree")
}

# Sixteen groups with one observation each, of unit noise. The parameters are
# their common mean, the logarithm of their scale, and their standard scores.
# `below()` is the posterior's distribution function of that logarithm.
hierarchical_model <- function(scale) {
  y <- 1 + sqrt(1 + scale^2) * stats::qnorm(stats::ppoints(16))
  grid <- seq(-16, 5, by = 0.002)
  within <- 1 + exp(2 * grid)
  mass <- 0.002 * stats::dnorm(grid, sd = 3) * exp(-(
    16 * log(2 * pi) + 15 * log(within) + log(within + 400) +
      sum((y - 1)^2) / within + 16 / (within + 400)
  ) / 2)
  list(
    risk = function(w) {
      means <- w[, 1] + exp(w[, 2]) * w[, -(1:2), drop = FALSE]
      (log(2 * pi) + colMeans((t(means) - y)^2)) / 2
    },
    lambda = 16, prior = gaussian_distribution(0, c(25, 9, rep(1, 16))),
    exact = list(log_evidence = log(sum(mass))),
    below = stats::approxfun(grid, cumsum(mass) / sum(mass))
  )
}

# The mean error of `size` thresholds, each on `n` rows of its own. They are a
# rotation of the parameters, so the evidence is a product of finite sums.
threshold_model <- function(size, n = 50) {
  turn <- qr.Q(qr(matrix(stats::rnorm(size^2), size)))
  x <- replicate(size, sort(stats::rnorm(n)))
  cuts <- rep(stats::rnorm(size, sd = 0.5), each = n)
  labels <- xor(x > cuts, stats::runif(n * size) < 0.1)
  errors <- apply(labels, 2, function(y) cumsum(c(sum(!y), 2 * y - 1)))
  chances <- diff(stats::pnorm(rbind(-Inf, x, Inf)))
  list(
    risk = function(w) {
      w <- w %*% turn
      count <- function(j) errors[findInterval(w[, j], x[, j]) + 1, j]
      Reduce(`+`, lapply(seq_len(size), count)) / (n * size)
    },
    lambda = n * size, prior = gaussian_distribution(numeric(size), 1),
    exact = list(log_evidence = sum(log(colSums(chances * exp(-errors)))))
  )
}

# Two Gaussian modes of equal weight, at 2 and -2 in the first parameter.
bimodal_model <- function(size, variance = 0.04) {
  cost <- size / 2 * log1p(1 / variance) + 2 / (1 + variance)
  list(
    risk = function(w) {
      first <- abs(w[, 1])
      (rowSums(w^2) - 4 * first + 4) / (2 * variance) -
        log1p(exp(-4 * first / variance))
    },
    lambda = 1, prior = gaussian_distribution(numeric(size), 1),
    exact = list(log_evidence = log(2) - cost)
  )
}
