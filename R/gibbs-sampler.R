# The sampled Gibbs posterior. The core works where the prior is standard
# normal, and a start there is a list of its `mean` and the `root` of its
# precision. A `problem` is a list of the `loss` from watch_loss(), `lambda`,
# the `prior` and the core's settings.

# A pilot run chooses the effort that `particles` and `moves` leave open.
sample_posterior <- function(risk, lambda, prior, start, particles, runs = 16,
                             moves = NULL) {
  expected <- "a `gaussian_distribution()` where `risk` is a function"
  prior <- check_gaussian(prior, expected)
  size <- check_limit(length(prior$mean), "coefficients", "prior")
  problem <- list(
    loss = watch_loss(risk), lambda = lambda, prior = prior,
    pilot = 2 * (particles %||% 500), least = particles %||% 250,
    most = particles %||% 1000, runs = runs,
    moves = moves %||% min(20 + 8 * size, 300), wants_draws = TRUE
  )
  cells <- as.double(size) * problem$most * problem$runs
  check_limit(cells, "draw_cells", "particles")
  start <- find_start(start, problem)
  from <- standard_start(start, prior)
  risks <- counted_risks(if (!is.null(start)) from, problem)
  sample <- run_core(cpp_sample_gibbs, from, problem, risks)
  fit <- pool_runs(sample, lambda, prior)
  is_random <- is_random_risk(problem$loss, fit, lambda, problem$pilot / 2)
  fit$std_error <- if (is_random) Inf else checked_error(fit, problem)
  c(fit, list(
    start = start, risk_range = problem$loss$range(), is_random = is_random
  ))
}

# Each call has its own seed, since `start` may have been fitted to the draws of
# another. The default for `risks` suits runs that do not count.
run_core <- function(core, start, problem, risks = explorer(problem)) {
  problem$seed <- draw_seed()
  with_core(core(risks, start, problem, progress_reporter("Sampling")))
}

explorer <- function(problem) {
  function(points) problem$loss$explore(from_standard(points, problem$prior))
}

# The core gives a `start` other than the prior heavier tails, which reach where
# its Gaussian never goes. A `NaN` there only rules the point out.
counted_risks <- function(start, problem) {
  is_far <- function(points) {
    squares <- colSums((start$root %*% (t(points) - start$mean))^2)
    stats::pchisq(squares, ncol(points), lower.tail = FALSE) < 1e-6
  }
  function(points) {
    draws <- from_standard(points, problem$prior)
    problem$loss$risks(draws, if (is.null(start)) FALSE else is_far(points))
  }
}

# Rows that are standard normal become rows drawn from `gaussian`.
from_standard <- function(points, gaussian) {
  root <- gaussian$precision_root
  each_row <- function(x) rep.int(x, rep.int(nrow(points), length(x)))
  draws <- each_row(unname(gaussian$mean)) + if (is_diagonal(gaussian)) {
    points / each_row(diag(root))
  } else {
    t(backsolve(root, t(points)))
  }
  colnames(draws) <- names(gaussian$mean)
  draws
}

# A `gaussian` of NULL is the prior.
standard_start <- function(gaussian, prior) {
  root <- prior$precision_root
  if (is.null(gaussian)) {
    return(list(mean = numeric(nrow(root)), root = diag(nrow(root))))
  }
  list(
    mean = drop(root %*% (gaussian$mean - prior$mean)),
    root = t(backsolve(root, t(gaussian$precision_root), transpose = TRUE))
  )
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
    prior = prior, draws = from_standard(sample$points, prior),
    std_error = spread_error(runs), run_log_evidence = runs,
    temperatures = lambda * sample$temperatures
  )
}
