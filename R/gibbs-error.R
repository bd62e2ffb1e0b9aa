# How far to trust a sampled evidence.

# Runs whose log evidences differ by more than this disagree.
most_disagreement <- 0.7

run_spread <- function(runs) if (all(is.finite(runs))) stats::sd(runs) else Inf

# The standard error of pool_evidence(), from the runs alone. Their variance
# misses a rare large run, so that of a log-normal with the same spread sets a
# floor. Student's factor allows for both being estimates.
spread_error <- function(runs) {
  spread <- run_spread(runs)
  if (spread > most_disagreement) {
    return(Inf)
  }
  relative <- exp(runs - pool_evidence(runs))
  variance <- max(stats::var(relative), expm1(spread^2))
  student <- stats::qt(stats::pnorm(2), length(runs) - 1) / 2
  # Runs from an exact start agree, down to their rounding errors.
  max(student * sqrt(variance / length(runs)), 1e-10 * max(abs(runs)))
}

# The standard error of the `fit`, after a check that its runs did not all fall
# short alike. It warns where that is `Inf`.
checked_error <- function(fit, problem) {
  if (!is.finite(fit$log_evidence)) {
    return(Inf)
  }
  if (fit$std_error == Inf) {
    gap <- run_spread(fit$run_log_evidence)
    reason <- "their log evidences have a standard deviation of"
  } else {
    gap <- find_shortfall(fit, problem)
    if (gap <= most_disagreement) {
      return(max(fit$std_error, gap))
    }
    reason <- "those that start from the draws of the others find a log evidence
      that is higher by"
  }
  warn_pacbayes(c(
    paste("The sampler's runs disagree:", reason, "{signif(gap, 2)}."),
    i = "The evidence may be far too low and the draws unreliable, so the
         standard error is `Inf`.",
    i = "Try `particles = 2000`. If you set a {.arg start} or few {.arg moves},
         leave them out."
  ), class = "pacbayes_runs_disagree")
  Inf
}

# Particles that lag behind the temperature lose the same evidence in every run.
# A few more runs start from the Gaussian of the draws, and have far less to lag
# behind. Being unbiased, they are rarely too high, so their excess over the
# `fit` is its shortfall. It is 0 if chance explains it or if they fail. With
# one temperature, no move had any part in the evidence.
find_shortfall <- function(fit, problem) {
  if (length(fit$temperatures) == 1) {
    return(0)
  }
  problem[c("runs", "wants_draws")] <- list(4L, FALSE)
  runs <- quietly({
    moments <- stats::cov.wt(fit$draws, fit$posterior)
    start <- gaussian_distribution(moments$center, moments$cov)
    start <- standard_start(start, fit$prior)
    run_core(cpp_sample_gibbs, start, problem)$log_evidence
  })
  if (!any(is.finite(runs))) {
    return(0)
  }
  excess <- pool_evidence(runs) - fit$log_evidence
  variance <- stats::var(exp(runs - pool_evidence(runs))) / length(runs)
  if (excess > 2 * sqrt(fit$std_error^2 + variance)) excess else 0
}
