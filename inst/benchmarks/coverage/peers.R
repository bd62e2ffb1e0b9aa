# The usual limits, which are approximations. They are controls in the coverage
# study, and yardsticks in metrics.R.

t_limit <- function(x, delta = 0.05) {
  n <- length(x)
  mean(x) + stats::qt(1 - delta, n - 1) * stats::sd(x) / sqrt(n)
}

bootstrap_limit <- function(x, delta = 0.05, resamples = 2000) {
  means <- replicate(resamples, sum(sample(x, replace = TRUE))) / length(x)
  stats::quantile(means, 1 - delta, names = FALSE)
}

# For each `x`, the share of the `others` below it. A tie counts a half.
placements <- function(x, others) {
  (rank(c(x, others))[seq_along(x)] - rank(x)) / length(others)
}

# DeLong's lower limit for the AUC. It needs two rows of each class.
delong_limit <- function(score, is_event, delta = 0.05) {
  events <- placements(score[is_event], score[!is_event])
  others <- placements(score[!is_event], score[is_event])
  variance <- stats::var(events) / length(events) +
    stats::var(others) / length(others)
  mean(events) - stats::qnorm(1 - delta) * sqrt(variance)
}

# Wald's interval for the first of two rates less the second.
wald_gap <- function(hits, sizes, delta = 0.05) {
  rates <- unname(hits / sizes)
  reach <- stats::qnorm(1 - delta / 2) * sqrt(sum(rates * (1 - rates) / sizes))
  list(lower = rates[1] - rates[2] - reach, upper = rates[1] - rates[2] + reach)
}
