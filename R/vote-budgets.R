# A budget is what the one-sided kl between an empirical and a true risk stays
# below, except with chance `delta`: (divergence + constant) / lambda. Nothing
# here may depend on a loss, only on `n`, `delta` and the prior.
#
# The event "from below" has the same budget as the one from above, since
# swapping right and wrong turns one into the other.

new_budget <- function(constant, lambda) {
  list(constant = constant, lambda = lambda)
}

budget_value <- function(budget, divergence = 0) {
  (divergence + budget$constant) / budget$lambda
}

# For a mean of independent losses in [0, 1], by Hoeffding's inequality in its
# kl form.
independent_budget <- function(n, delta) new_budget(-log(delta), n)

# For weights fixed in advance, from the Renyi theorem at Q = P. The supremum at
# the power a = alpha / (alpha - 1) is close to 1.13 (a / (e n))^a, so the
# budget is least near a = ln(1.13 / delta). Rounding a lets nearby values of
# delta reuse one supremum.
fixed_budget <- function(n, delta) {
  power <- min(64, max(1.25, round(4 * log(1.13 / delta)) / 4))
  log_sup <- one_sided_sup(n, alpha = power / (power - 1))
  constant <- n * exp((log_sup - log(delta)) / power)
  new_budget(min(constant, log(2 * sqrt(n)) - log(delta)), n)
}

# From the KL theorem, for any posterior.
kl_budget <- function(n, delta, lambda = n) {
  log_sup <- min(one_sided_sup(n, lambda = lambda), log(2 * sqrt(n)))
  new_budget(log_sup - log(delta), lambda)
}

# That budget, tuned for learned weights. At lambda = (1 - s) n the supremum
# grows like s^(-1/2), which puts the best s near 0.45 over the budget's
# numerator. The divergence is not known yet: half of `cap`, the most that the
# prior allows, stands in for it. For small n, lambda = n is better still.
learned_budget <- function(n, delta, cap) {
  guess <- min(cap, 100) / 2
  shrink <- 2^round(log2(0.45 / (guess - log(delta) + 1)))
  budgets <- list(kl_budget(n, delta, n * (1 - shrink)), kl_budget(n, delta))
  budgets[[which.min(vapply(budgets, budget_value, 0, guess))]]
}

# Repeated certificates mostly ask for the same few suprema.
known_suprema <- new.env(parent = emptyenv())

one_sided_sup <- function(n, alpha = 1, lambda = n) {
  if (length(known_suprema) >= 1e4) {
    rm(list = names(known_suprema), envir = known_suprema)
  }
  key <- sprintf("%a %a %a", as.double(n), alpha, as.double(lambda))
  rlang::env_cache(known_suprema, key, {
    binomial_sup(n, comparator("kl", one_sided = TRUE), alpha, lambda)$log_value
  })
}
