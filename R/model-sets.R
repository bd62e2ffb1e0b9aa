# The predictor of certify_sets(). Its sets hold every outcome whose score is at
# most a cutoff.
#
#   inner       the predictor of probabilities or numbers
#   cutoffs     one, or one for each of the `labels` in the column `by`, or if
#               it `is_by_class` for each column of probabilities
#   spread      the user's function, or NULL
#   redo, undo  to the scale on which an interval is symmetric, and back

#' @export
run_predictor.pacbayes_run_sets <- function(predictor, newdata) { # nolint
  rows <- check_rows(newdata, "newdata")
  predicted <- run_predictor(predictor$inner, rows)
  cutoffs <- row_cutoffs(predictor, rows)
  if (!is.matrix(predicted)) {
    return(interval_ends(predictor, predicted, cutoffs, rows))
  }
  is_in <- set_members(predictor, predicted, cutoffs)
  kinds <- vctrs::vec_group_id(is_in)
  sets <- lapply(which(!duplicated(kinds)), function(i) {
    if (anyNA(is_in[i, ])) NA_character_ else colnames(is_in)[is_in[i, ]]
  })
  new_data_frame(list(.pred_set = sets[kinds]))
}

# A subgroup that was never seen gets every outcome.
row_cutoffs <- function(sets, rows) {
  if (is.null(sets[["by"]])) {
    return(sets$cutoffs)
  }
  values <- select_inputs(row_frame(rows), list(inputs = sets$by), "newdata")
  na_as(sets$cutoffs[match(label_text(values[[1]]), sets$labels)], Inf)
}

set_members <- function(sets, probabilities, cutoffs) {
  if (sets$is_by_class) cutoffs <- cutoffs[col(probabilities)]
  -probabilities <= cutoffs
}

# The margin outweighs the rounding in a score and in these ends.
interval_ends <- function(sets, predicted, cutoffs, rows) {
  centres <- rescale(predicted, sets$redo)
  reach <- cutoffs * spreads(sets$spread, rows)
  reach <- reach + 1e-13 * (reach + abs(centres))
  data.frame(
    .pred_lower = rescale(centres - reach, sets$undo),
    .pred_upper = rescale(centres + reach, sets$undo)
  )
}

spreads <- function(spread, rows) {
  if (is.null(spread)) {
    return(1)
  }
  values <- as_column(with_context(spread(rows), "`spread` failed."))
  if (length(values) != nrow(rows)) {
    stop_argument("spread(newdata)", "one number for each row", values)
  }
  check_numbers(values, 0, open = c(TRUE, TRUE), arg = "spread(newdata)")
}

# How far each outcome of a `run` is from what was predicted. One that no set
# could hold is infinitely far.
set_scores <- function(run, sets, rows) {
  predicted <- run$predicted
  scores <- if (is.matrix(predicted)) {
    check_probabilities(predicted)
    at <- match_labels(run$truth, colnames(predicted))
    -predicted[cbind(seq_along(at), at)]
  } else {
    widths <- spreads(sets$spread, rows)
    if (depends_on_batch(sets$spread, rows, widths)) {
      stop_pacbayes("{.arg spread} must read each row alone.")
    }
    both <- c("truth", "predicted")
    run[both] <- lapply(run[both], rescale, sets$redo)
    absolute_errors(run) / widths
  }
  worse_end(na_as(scores, Inf), run)
}

# The number of classes in each row's set, or the width of its interval.
set_sizes <- function(sets, predicted, rows) {
  cutoffs <- row_cutoffs(sets, rows)
  if (is.matrix(predicted)) {
    return(rowSums(set_members(sets, predicted, cutoffs)))
  }
  ends <- interval_ends(sets, predicted, cutoffs, rows)
  ends$.pred_upper - ends$.pred_lower
}
