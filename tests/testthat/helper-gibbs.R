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
