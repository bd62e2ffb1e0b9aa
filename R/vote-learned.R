# The bounds of a vote that is no fixed predictor: its weights were learned, or
# its voters are judged on different rows.

# For the `plan`, see plan_weights(). Its `posterior` is NULL (the prior, so
# fixed in advance), weights, or the name of the bound to minimise. Which events
# share delta, and their budgets, are settled from the arguments and the mask
# before any loss is used.
bound_from_gibbs <- function(tally, plan, target, delta) {
  prior <- plan$prior
  is_fixed <- is.null(plan$posterior)
  pairs <- needed_pairs(tally, prior, plan$posterior, target)
  deltas <- share_delta(
    delta, !is.null(pairs),
    has_margin = target == "model" && !is_fixed && has_common_units(tally),
    has_unlabelled = !is.null(plan$unlabelled)
  )
  budgets <- vote_budgets(tally, pairs, prior, is_fixed, deltas)
  weights <- plan$posterior %||% prior
  if (is.character(weights)) {
    weights <- learn_weights(tally, plan, pairs, budgets)
    if (!is.null(pairs)) pairs <- reweigh_pairs(tally, pairs, weights)
  }
  found <- list(
    n = min(tally$counts), risk = min(1, sum(weights * tally$risks)),
    delta = unlist(deltas), weights = weights,
    divergence = if (is_fixed) 0 else as.double(kl_divergence(weights, prior)),
    details = list(tandem_risk = pairs$risk, n_pair = pairs$n)
  )
  if (target == "gibbs") found$observed <- found$risk
  threshold <- if (target == "model") vote_threshold(weights, is_fixed)
  found$candidates <- vote_candidates(found, budgets, threshold)
  if (!is.null(budgets$margin)) {
    margin <- bound_margin(tally, prior, weights, budgets$margin)
    found$candidates[["margin"]] <- margin$bound
    found$details$margin <- margin[names(margin) != "bound"]
  }
  with_unlabelled(found, plan, budgets, deltas$unlabelled, target)
}

# What was `found`, with the bound from the plan's unlabelled rows if it has
# any. No other bound is about a refit.
with_unlabelled <- function(found, plan, budgets, delta, target) {
  unlabelled <- plan$unlabelled
  if (is.null(unlabelled)) {
    return(found)
  }
  weights <- numeric(unlabelled$voters$count)
  weights[plan$support] <- found$weights
  gibbs <- vote_candidates(found, budgets, NULL)[["gibbs"]]
  found$candidates <- c(
    if (target == "model") found$candidates,
    unlabelled = bound_unlabelled(unlabelled, weights, gibbs, delta)
  )
  found$details$n_unlabelled <- as.double(
    length(unique(unlabelled$groups %||% seq_len(nrow(unlabelled$rows))))
  )
  found
}

# Each event's share of `delta`, or NULL where it is not used: the Gibbs risk
# from above (`upper`) and from below (`lower`), the `tandem` risk, the `margin`
# loss and the `unlabelled` term. The margin bound pays many nats anyway, and
# with unlabelled rows the pairs matter only if those rows are few.
share_delta <- function(delta, has_pairs, has_margin, has_unlabelled) {
  margin <- if (has_margin) delta / 50
  rest <- delta - sum(margin)
  pair <- if (has_pairs) rest / if (has_unlabelled) 20 else 3
  upper <- if (has_unlabelled) rest / 2 else pair %||% rest
  list(
    upper = upper, lower = pair, tandem = pair, margin = margin,
    unlabelled = if (has_unlabelled) rest - upper - 2 * sum(pair)
  )
}

# The budgets of the first four of those events.
vote_budgets <- function(tally, pairs, prior, is_fixed, deltas) {
  n <- min(tally$counts)
  budget <- function(n, order, delta) {
    if (is.null(delta)) {
      NULL
    } else if (!is_fixed) {
      learned_budget(n, delta, -order * log(min(prior)))
    } else if (has_common_units(tally)) {
      independent_budget(n, delta)
    } else {
      fixed_budget(n, delta)
    }
  }
  list(
    upper = budget(n, 1, deltas$upper),
    lower = budget(n, 1, deltas$lower),
    tandem = budget(pairs$n, 2, deltas$tandem),
    # At a divergence of a hundred nats or more, a smaller lambda gains nothing.
    margin = if (!is.null(deltas$margin)) kl_budget(n, deltas$margin)
  )
}

# The pair tallies, or NULL where there is to be no tandem bound.
needed_pairs <- function(tally, prior, posterior, target) {
  if (target != "model" || identical(posterior, "first_order")) {
    return(NULL)
  }
  is_learning <- identical(posterior, "tandem")
  count <- length(prior)
  is_masked <- !is.null(tally$valid)
  if (is_masked && is_learning) check_limit(count, "learned_pairs", "object")
  if (is_masked && count > limits$tallied_pairs) {
    return(NULL)
  }
  # Without a mask the rows can stand in for a matrix that is larger than them.
  most_rates <- min(limits$learned_pairs, if (!is_masked) tally$rows)
  keep_rates <- all(is_learning, count <= most_rates)
  weights <- if (is.double(posterior)) posterior else prior
  pairs <- tally_pairs(tally, weights, keep_rates)
  if (pairs$n > 0) pairs
}

learn_weights <- function(tally, plan, pairs, budgets) {
  name <- plan$posterior
  budget <- budgets[[if (name == "first_order") "upper" else name]]
  if (name == "margin") {
    return(learn_margin_weights(tally, plan$prior, plan$rounds, budget))
  }
  if (is.null(budget)) {
    stop_pacbayes(c(
      "There is no tandem bound, as two voters share no valid {tally$unit}.",
      i = "Use `posterior = \"first_order\"`, or the model's own weights."
    ))
  }
  with_core(cpp_learn_weights(
    tally, tally$risks, pairs$rates, plan$prior, 1 + (name == "tandem"),
    budget$constant, budget$lambda
  ))
}

reweigh_pairs <- function(tally, pairs, weights) {
  if (is.null(pairs$rates)) {
    return(tally_pairs(tally, weights))
  }
  list(risk = min(1, sum(weights * (pairs$rates %*% weights))), n = pairs$n)
}

# The least share of the weight that is wrong whenever the vote is.
vote_threshold <- function(weights, is_fixed) {
  count <- length(weights)
  is_equal <- is_fixed && all(weights == weights[1])
  if (is_equal) ceiling(count / 2) / count else 0.5
}

# `threshold` is NULL for the bound on a drawn voter. Sums of up to a million
# weights may be off in their tenth digit, which `slack` outweighs.
vote_candidates <- function(found, budgets, threshold) {
  slack <- 1 + 1e-9
  budget <- function(name, order = 1) {
    budget_value(budgets[[name]], order * found$divergence)
  }
  upper <- kl_inverse(found$risk, budget("upper")) * slack
  if (is.null(threshold)) {
    return(c(gibbs = upper))
  }
  if (is.null(budgets$tandem)) {
    return(c(first_order = upper / threshold))
  }
  lower <- kl_inverse(found$risk, budget("lower"), side = "lower") / slack
  tandem <- slack * kl_inverse(found$details$tandem_risk, budget("tandem", 2))
  c(
    first_order = upper / threshold, tandem = tandem / threshold^2,
    cantelli = cpp_cantelli_bound(lower, upper, tandem, threshold)
  )
}
