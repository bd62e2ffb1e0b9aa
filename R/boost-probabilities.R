# Every probability of an AdaBoost fit comes from here. `scores` are those of
# boost_scores() for the same `rounds`.
boost_probabilities <- function(object, scores, rounds) {
  # The option is set while a predictor that an old certificate stored is run.
  is_raw <- isTRUE(getOption("pacbayes.raw_odds"))
  kept <- first_rounds(object, rounds)
  is_calibrated <- !is.null(object[["validation"]]) ||
    !is.null(object[["calibration"]]) && length(kept) == object$rounds
  if (!is_calibrated && !is_raw) scores <- scores * cautious_scale(object, kept)
  odds <- exp(scores - row_maxima(scores))
  odds / rowSums(odds)
}

# The `scale` and a row of `shift` for each round, or NULL for a plain vote.
boost_calibration <- function(object) {
  object[["validation"]] %||% object[["calibration"]]
}

# Those of the fit `boosted` to all the `rows`, from the votes that
# `run(depth, rows)` gives each fifth of them after boosting on the others. Only
# the last round is calibrated.
cross_calibrate <- function(boosted, run, rows, threads) {
  classes <- levels(rows$y)
  original <- original_rows(rows$x, rows$y)
  distinct <- unique(original)
  place <- rank(rows$y[distinct], ties.method = "first")
  fold <- place[match(original, distinct)] %% 5
  votes <- matrix(1 / length(classes), length(classes), length(fold))
  whole <- list(predictors = rows$x, response = rows$y)
  weights <- if (length(rows$weights) > 0) rows$weights
  for (is_held in lapply(0:4, `==`, fold)) {
    others <- row_set(whole, weights, classes, !is_held)
    part <- run(boosted$depth, others)$rounds
    if (length(part$chosen) == 0 || !any(is_held)) next
    votes[, is_held] <- t(with_core(cpp_boost_scores(
      part$trees, length(classes), part$chosen, part$weights, NULL,
      rows$x[is_held, , drop = FALSE], sum(is_held), threads, NULL
    ))) / sum(part$weights)
  }
  found <- with_core(cpp_calibrate(rows, votes))
  earlier <- length(boosted$rounds$weights) - 1
  list(
    scale = c(rep(1, earlier), found$scale / sum(boosted$rounds$weights)),
    shift = rbind(matrix(0, earlier, length(classes)), found$shift)
  )
}

# What to multiply the scores of the `kept` rounds by, where they are not
# calibrated. It sets the log odds of a unanimous vote. Those of the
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
  sets <- log(2) * levels[trees$column]
  cuts <- ifelse(is.na(trees$threshold), sets, log(min(n, 255)))
  nodes <- log(length(levels)) + cuts
  nodes[is.na(trees$column)] <- log(length(object$blueprint$classes))
  sum_by(nodes, trees$tree, count_trees(trees))
}
