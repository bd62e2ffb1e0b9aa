# cross_vote() of regressions. Their median misses only if at least half of them
# do, so misses are bounded as a vote's errors are.

# Each row's `residuals` under the model that did not see it, their mean
# absolute `error`, and `votes` that have the folds' mask but as yet no errors.
fold_residuals <- function(fits, fold, design) {
  residuals <- design$truth - unsplit(lapply(fits, `[[`, "answers"), fold)
  bits <- list(
    n = length(fold), errors = blank_bits(length(fold), length(fits)),
    valid = fold_bits(TRUE, fold), unanswered = sum(is.na(residuals))
  )
  list(
    votes = new_votes(bits, NULL, design$groups, design$dropped),
    residuals = residuals,
    error = mean(fold_errors(residuals, fold, design$groups))
  )
}

# Each fold's mean absolute error where it has a prediction, with each group
# counting the same.
fold_errors <- function(residuals, fold, groups) {
  vapply(unname(split(seq_along(fold), fold)), function(i) {
    mean_over_groups(abs(residuals[i]), group_units(groups[i]))
  }, 0)
}
