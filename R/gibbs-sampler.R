# The sampled Gibbs posterior. The core always tempers from a standard normal,
# so each Gaussian is entered through from_standard().

sample_posterior <- function(risk, lambda, prior, start, settings) {
  expected <- "a `gaussian_distribution()` where `risk` is a function"
  prior <- check_gaussian(prior, expected)
  size <- check_limit(length(prior$mean), "coefficients", "prior")
  cells <- as.double(size) * settings$particles * settings$runs
  check_limit(cells, "draw_cells", "particles")
  settings <- c(settings, list(
    dimension = size, is_near = FALSE, wants_draws = TRUE, lambda = lambda
  ))
  loss <- watch_loss(risk)
  start <- find_start(start, loss, prior, settings)
  if (is.null(start)) {
    sample <- temper(loss$risks, prior, settings)
  } else {
    sample <- temper_from(start, loss$risks, prior, settings)
    sample$risks <- final_risks(loss$risks, sample$draws, settings$particles)
  }
  fit <- pool_runs(sample, lambda, prior)
  is_random <- is_random_risk(loss, sample, lambda, 2 * settings$particles)
  fit$std_error <-
    if (is_random) Inf else checked_error(fit, loss, start, settings)
  c(fit, list(start = start, risk_range = loss$range(), is_random = is_random))
}

# Samples `gaussian` times exp(-lambda * cost), where `cost` is a function of
# the parameters. Each call has its own seed, since `gaussian` may have been
# fitted to the draws of another.
temper <- function(cost, gaussian, settings) {
  settings$seed <- draw_seed()
  standard_cost <- function(points) cost(from_standard(points, gaussian))
  sample <- with_core(
    cpp_sample_gibbs(standard_cost, settings, progress_reporter("Sampling"))
  )
  sample$draws <- from_standard(sample$points, gaussian)
  sample
}

# Rows that are standard normal become rows drawn from `gaussian`.
from_standard <- function(points, gaussian) {
  draws <- t(backsolve(gaussian$precision_root, t(points)) + gaussian$mean)
  colnames(draws) <- names(gaussian$mean)
  draws
}

# The logarithm of the runs' mean evidence.
pool_evidence <- function(runs) max(runs) + log(mean(exp(runs - max(runs))))

pool_runs <- function(sample, lambda, prior) {
  runs <- sample$log_evidence
  log_evidence <- pool_evidence(runs)
  relative <- exp(runs - max(runs))
  weights <- rep(relative, each = length(sample$risks) / length(runs))
  weights <- weights / sum(weights)
  risk <- sum((weights * sample$risks)[weights > 0])
  list(
    posterior = weights, log_evidence = log_evidence, risk = risk,
    divergence = max(-log_evidence - lambda * risk, 0), risks = sample$risks,
    prior = prior, draws = sample$draws, std_error = spread_error(runs),
    run_log_evidence = runs, temperatures = sample$temperatures
  )
}
