# Every probability of an AdaBoost fit comes from here. `scores` are those of
# boost_scores() for the same `rounds`.
boost_probabilities <- function(object, scores, rounds) {
  # The option is set while a predictor that an old certificate stored is run.
  is_raw <- isTRUE(getOption("pacbayes.raw_odds"))
  if (is.null(object[["validation"]]) && !is_raw) {
    scores <- scores * cautious_scale(object, first_rounds(object, rounds))
  }
  odds <- exp(scores - row_maxima(scores))
  odds / rowSums(odds)
}

# What to multiply the scores of the `kept` rounds by, where no rows were held
# out to calibrate on. It sets the log odds of a unanimous vote. Those of the
# best voter come from Occam's upper limit on its error, and grow as the root of
# the effective number of voters, up to a cap. That growth and the cap are
# empirical, and boost-calibration.R checks them. The floor keeps the ranking.
cautious_scale <- function(object, kept) {
  classes <- length(object$blueprint$classes)
  n <- object[["effective_n"]] %||% object$n
  weights <- object$weights[kept]
  nats <- code_lengths(object, n)[object$chosen[kept]]
  error <- min(kl_inverse(object$errors[kept], (nats + log(n)) / n))
  best <- log((classes - 1) * (1 - error) / error)
  # Larger steps overshoot, and from 2 up the vote is worthless.
  best <- best * max(0, min(1, 2 - object$learning_rate))^3
  cap <- 2 * log2(classes) * log1p(n / mean(nats))
  total <- sum(weights)
  max(min(best * total / sqrt(sum(weights^2)), cap, total), 0.01) / total
}

# The nats that it takes to name each of the fit's trees: a column and a cut of
# `n` rows or a set of levels for each split, and a class for each leaf.
code_lengths <- function(object, n) {
  trees <- fit_trees(object)
  columns <- object$blueprint$columns
  levels <- rep(lengths(columns$levels), columns$width)
  nodes <- log(length(levels)) + ifelse(
    is.na(trees$threshold), log(2) * levels[trees$column],
    log(min(n, 255))
  )
  nodes[is.na(trees$column)] <- log(length(object$blueprint$classes))
  sum_by(nodes, trees$tree, count_trees(trees))
}
