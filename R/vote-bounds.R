# From a tally to bounds. Each route returns a list of `candidates` (bounds that
# hold together at `delta`), `n`, `risk`, the `weights` of the tally's voters,
# their `divergence`, and perhaps more of what new_certificate() reads.

# For a mean `risk` of `n` independent losses in [0, 1]. Vectorised.
hoeffding_limit <- function(risk, n, delta) {
  invert_mean(risk, budget_value(independent_budget(n, delta)))
}

# The margins are far above the rounding in a mean of losses or in a KL.
invert_mean <- function(risk, budget) {
  kl_inverse(pmin(risk * (1 + 1e-12), 1), budget * (1 + 1e-9))
}

# One predictor that was fixed in advance, and `is_wrong` on some of the rows
# that are valid for the given `voter`.
bound_fixed_predictor <- function(tally, is_wrong, voter, delta) {
  counted <- if (!is.null(tally$valid)) {
    is_valid <- unpack_flags(tally$valid[, voter], tally$units)
    is_valid[tally$groups$group %||% TRUE]
  }
  scores <- list(loss = as.double(is_wrong), counted = counted)
  found <- limit_ratio(list(scores), delta, tally$groups)
  c(found, list(risk = found$observed, divergence = 0))
}

# Each voter gets its prior's share of delta, so any of them may be picked.
bound_best_voter <- function(tally, prior, delta) {
  ranked <- order(tally$counts, prior, tally$losses)
  is_first <- c(
    TRUE, diff(tally$counts[ranked]) != 0 | diff(prior[ranked]) != 0
  )
  shares <- delta * prior
  rivals <- ranked[is_first & tally$counts[ranked] > 0]
  rivals <- rivals[shares[rivals] > 0]
  losses <- tally$losses[rivals]
  n <- tally$counts[rivals]
  # Any rule may pick the winner. For groups, a quick bound ranks the rivals.
  limits <- if (tally$unit == "row") {
    binomial_limit(list(errors = losses, n = n, delta = shares[rivals]))
  } else {
    hoeffding_limit(losses / n, n, shares[rivals])
  }
  best <- rivals[which.min(limits)]
  is_wrong <- unpack_flags(tally$errors[, best], tally$rows)
  found <- bound_fixed_predictor(tally, is_wrong, best, shares[best])
  found[c("weights", "divergence")] <- list(
    as.double(seq_along(prior) == best), -log(prior[best])
  )
  found
}

# The least share of the weight that is wrong whenever the vote is.
vote_threshold <- function(weights, is_fixed) {
  count <- length(weights)
  is_equal <- is_fixed && all(weights == weights[1])
  if (is_equal) ceiling(count / 2) / count else 0.5
}

# A vote with fixed weights, whose voters are all judged on the same units, is
# one fixed predictor. `vote_errors` is NULL unless it describes this very vote.
bound_fixed_vote <- function(tally, weights, vote_errors, delta, call) {
  shares <- with_core(if (is.null(vote_errors)) {
    cpp_wrong_shares(tally$errors, tally$rows, weights)
  } else {
    cpp_wrong_shares(vote_errors, tally$rows, 1)
  }, call)
  is_wrong <- shares >= 0.5 - 1e-9
  c(bound_fixed_predictor(tally, is_wrong, 1, delta), list(weights = weights))
}

# `posterior` is NULL (the prior, so fixed in advance), weights, or the name of
# the bound to minimise. Which events share delta, and their budgets, are
# settled from the arguments and the mask before any loss is used.
bound_from_gibbs <- function(tally, prior, posterior, target, delta, call) {
  is_fixed <- is.null(posterior)
  pairs <- needed_pairs(tally, prior, posterior, target, call)
  if (is.null(pairs) && identical(posterior, "tandem")) {
    stop_no_tandem(tally$unit, call)
  }
  if (!is.null(pairs)) delta <- delta / 3
  budget_for <- budget_rule(tally, prior, is_fixed, delta)
  n <- min(tally$counts)
  budgets <- list(budget_for(n, 1), if (!is.null(pairs)) budget_for(pairs$n, 2))
  weights <- posterior %||% prior
  if (is.character(posterior)) {
    weights <- learn_weights(tally, prior, pairs, budgets, call)
    if (!is.null(pairs)) pairs <- reweigh_pairs(tally, pairs, weights, call)
  }
  found <- list(
    n = n, risk = min(1, sum(weights * tally$risks)),
    risk_name = "voters' mean error", weights = weights,
    divergence = if (is_fixed) 0 else as.double(kl_divergence(weights, prior)),
    details = list(tandem_risk = pairs$risk, n_pair = pairs$n)
  )
  if (target == "gibbs") found$observed <- found$risk
  threshold <- if (target == "model") vote_threshold(weights, is_fixed)
  found$candidates <- vote_candidates(found, budgets, threshold)
  found
}

# The budget as a function of `n` and the risk's order: 1 for Gibbs, 2 for
# tandem.
budget_rule <- function(tally, prior, is_fixed, delta) {
  if (!is_fixed) {
    function(n, order) learned_budget(n, delta, -order * log(min(prior)))
  } else if (has_common_units(tally)) {
    function(n, order) independent_budget(n, delta)
  } else {
    function(n, order) fixed_budget(n, delta)
  }
}

# The pair tallies, or NULL where there is to be no tandem bound.
needed_pairs <- function(tally, prior, posterior, target, call) {
  if (target == "gibbs" || identical(posterior, "first_order")) {
    return(NULL)
  }
  is_learning <- identical(posterior, "tandem")
  count <- length(prior)
  is_masked <- !is.null(tally$valid)
  if (is_masked && is_learning) {
    check_limit(count, "learned_pairs", "object", call)
  }
  if (is_masked && count > limits$tallied_pairs) {
    return(NULL)
  }
  # Without a mask the rows can stand in for a matrix that is larger than them.
  most_rates <- min(limits$learned_pairs, if (!is_masked) tally$rows)
  keep_rates <- all(is_learning, count <= most_rates)
  weights <- if (is.double(posterior)) posterior else prior
  pairs <- tally_pairs(tally, weights, keep_rates, call)
  if (pairs$n > 0) pairs
}

stop_no_tandem <- function(unit, call) {
  stop_pacbayes(
    c(
      "There is no tandem bound, as two voters share no valid {unit}.",
      i = "Use `posterior = \"first_order\"`, or the model's own weights."
    ),
    call = call
  )
}

learn_weights <- function(tally, prior, pairs, budgets, call) {
  order <- if (is.null(pairs)) 1 else 2
  with_core(cpp_learn_weights(
    tally, tally$risks, pairs$rates, prior, order, budgets[[order]]$constant,
    budgets[[order]]$lambda
  ), call)
}

reweigh_pairs <- function(tally, pairs, weights, call) {
  if (is.null(pairs$rates)) {
    return(tally_pairs(tally, weights, call = call))
  }
  list(risk = min(1, sum(weights * (pairs$rates %*% weights))), n = pairs$n)
}

# `threshold` is NULL for the bound on a drawn voter. Sums of up to a million
# weights may be off in their tenth digit, which `slack` outweighs.
vote_candidates <- function(found, budgets, threshold) {
  slack <- 1 + 1e-9
  budget <- budget_value(budgets[[1]], found$divergence)
  upper <- kl_inverse(found$risk, budget) * slack
  if (is.null(threshold)) {
    return(c(gibbs = upper))
  }
  if (is.null(budgets[[2]])) {
    return(c(first_order = upper / threshold))
  }
  lower <- kl_inverse(found$risk, budget, side = "lower") / slack
  tandem <- slack * kl_inverse(
    found$details$tandem_risk,
    budget_value(budgets[[2]], 2 * found$divergence)
  )
  c(
    first_order = upper / threshold, tandem = tandem / threshold^2,
    cantelli = cpp_cantelli_bound(lower, upper, tandem, threshold)
  )
}
