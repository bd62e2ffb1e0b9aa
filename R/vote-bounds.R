# From a tally to bounds. Each function returns the `weights` of the tally's
# voters, and most of what new_limit() takes as `found`.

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
  c(found, list(risk = found$observed, delta = delta))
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
  found[c("weights", "divergence", "delta")] <- list(
    as.double(seq_along(prior) == best), -log(prior[best]), sum(shares)
  )
  found
}

# A vote with fixed weights, whose voters are all judged on the same units, is
# one fixed predictor. `vote_errors` is NULL unless it describes this very vote.
bound_fixed_vote <- function(tally, weights, vote_errors, delta) {
  shares <- with_core(if (is.null(vote_errors)) {
    cpp_wrong_shares(tally$errors, tally$rows, weights)
  } else {
    cpp_wrong_shares(vote_errors, tally$rows, 1)
  })
  is_wrong <- shares >= 0.5 - 1e-9
  c(bound_fixed_predictor(tally, is_wrong, 1, delta), list(weights = weights))
}
