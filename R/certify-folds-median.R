# cross_vote() of regressions. Their median misses only if at least half of them
# do, so misses are bounded as a vote's errors are.

# Each row's `residuals` under the model that did not see it, their mean
# absolute `error`, and `votes` that have the folds' mask but as yet no errors.
fold_residuals <- function(fits, fold, design) {
  answers <- unsplit(lapply(fits, `[[`, "answers"), fold)
  residuals <- design$truth - answers
  bits <- list(
    n = length(fold), errors = blank_bits(length(fold), length(fits)),
    valid = fold_bits(TRUE, fold), unanswered = sum(is.na(residuals))
  )
  list(
    votes = new_votes(bits, NULL, design$groups, design$dropped),
    residuals = residuals,
    outcome_residuals = outcome_residuals(answers, design),
    error = mean(fold_errors(residuals, fold, design$groups))
  )
}

# The residuals in the outcome's units, if its transformation can be undone.
outcome_residuals <- function(answers, design) {
  scale <- read_scale(design$formula[[2]])
  if (is_off_scale(answers, design$truth, scale)) {
    stop_pacbayes(c(
      "The models' predictions are not on the scale of {.code {design$name}}.",
      i = "{.arg learner} and {.arg predictor} must predict just that.
           `certify()` then undoes the transformation."
    ))
  }
  if (!is.null(scale$undo)) {
    home <- environment(design$formula)
    outcomes <- evaluate_response(scale$outcome, design$rows, home)
    read_outcome(outcomes, "numeric", design$name) -
      rescale(answers, scale$undo)
  }
}

# Each fold's mean absolute error where it has a prediction, with each group
# counting the same.
fold_errors <- function(residuals, fold, groups) {
  vapply(unname(split(seq_along(fold), fold)), function(i) {
    mean_over_groups(abs(residuals[i]), new_units(groups[i]))
  }, 0)
}
