# cross_vote() of regressions. Their median misses only if at least half of them
# do, so misses are bounded as a vote's errors are.

# Each row's `residuals` under the model that did not see it, their mean
# absolute `error`, and `votes` that have the folds' mask but as yet no errors.
fold_residuals <- function(fits, fold, design, call) {
  residuals <- design$truth - unsplit(lapply(fits, `[[`, "answers"), fold)
  bits <- list(
    n = length(fold), errors = blank_bits(length(fold), length(fits)),
    valid = fold_bits(TRUE, fold), unanswered = sum(is.na(residuals))
  )
  list(
    votes = new_votes(bits, NULL, design$groups, design$dropped, call),
    residuals = residuals,
    error = mean(fold_errors(residuals, fold, design$groups))
  )
}

# Bits, rows by folds: the `flags` of each fold's own rows.
fold_bits <- function(flags, fold) {
  columns <- lapply(seq_len(max(fold)), function(k) {
    pack_flags(flags & fold == k)
  })
  do.call(cbind, columns)
}

# Each fold's mean absolute error where it has a prediction, with each group
# counting the same.
fold_errors <- function(residuals, fold, groups) {
  vapply(unname(split(seq_along(fold), fold)), function(i) {
    mean_over_groups(abs(residuals[i]), group_units(groups[i]))
  }, 0)
}

miss_votes <- function(votes, residuals, fold, tolerance) {
  votes$errors <- fold_bits(miss_losses(residuals, NULL, tolerance) > 0, fold)
  votes
}

# A model without a prediction is left out. It counts as a miss, so the median
# of the others still misses only if half of all the models do.
#' @export
run_predictor.pacbayes_run_median <- function(predictor, newdata, call) { # nolint
  answers <- do.call(cbind, once_per_cause(
    lapply(predictor$predictors, run_predictor, newdata, call)
  ))
  sorted <- matrix(answers[order(row(answers), answers)], ncol(answers))
  count <- pmax(1, rowSums(!is.na(answers)))
  at <- function(rank) sorted[cbind(rank, seq_along(rank))]
  (at(ceiling(count / 2)) + at(count %/% 2 + 1)) / 2
}
