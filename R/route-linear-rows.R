# The rows that a linear score is certified on.

# The complete rows of `data`, which must be those of the fit: the design `x`,
# the `truth`, the `outcomes` as numbers, the `labels` of each factor, each
# row's `residual`, how many were `dropped`, and any further `assumptions`.
read_linear_rows <- function(adapter, own, request) {
  linear <- adapter$structure
  checked <- linear$check_fit(own)
  truth <- own$truth()$values
  design <- linear$design(own$rows, "data")
  check_limit(ncol(design$x), "coefficients", "object")
  rows <- list(x = design$x, truth = truth, labels = design$labels)
  scores <- linear_scores(rows$x, linear$coefficients)
  is_unanswered <- is.na(scores) & !is.na(truth)
  kept <- which(!is.na(scores) & !is.na(truth))
  if (length(kept) < length(truth)) rows <- lapply(rows, slice_rows, kept)
  scores <- scores[kept]
  is_classifier <- request$type == "class"
  values <- rows$truth
  if (is_classifier) values <- match_labels(values, adapter$levels) - 1
  if (!linear$is_fitted_to(scores, values)) stop_other_rows(NULL)
  check_answered(is_unanswered, own$rows, checked$inputs)
  rows$outcomes <- if (is_classifier) 2 * values - 1 else values
  if (linear$link == "log") scores <- exp(scores)
  rows$residual <- linear_residual(rows$outcomes, scores, is_classifier)
  # Misread text makes many rare labels, and so a high bound. This names it.
  learn_columns(rows$labels)
  if (is_classifier) rows$labels[[length(rows$labels) + 1]] <- rows$truth
  columns <- input_columns(own$rows, checked$inputs)
  check_repeats(slice_rows(columns, kept), rows$truth, ungrouped_hint)
  c(rows, list(
    dropped = length(truth) - length(kept), assumptions = checked$assumptions
  ))
}

# Which of `n` rows make the prior: a random `share`.
draw_prior_rows <- function(n, share) {
  if (n < 2) stop_pacbayes("{.arg data} needs at least 2 complete rows.")
  count <- min(max(round(share * n), 1), n - 1)
  replace(logical(n), with_own_stream(sample.int(n, count)), TRUE)
}

# Whether each row counts for the metric. Given the labels, the rows of a class
# are independent draws from their own population.
counted_rows <- function(truth, adapter, request) {
  pick <- metric_entry(request$metrics[[1]])$vote_rows
  if (!is.function(pick)) {
    return(rep(TRUE, length(truth)))
  }
  classes <- union(levels(truth), adapter$levels)
  pick(truth == find_event(request$metrics[[1]], classes))
}

# For level_choices(): the judged rows of each label that no other row has.
new_label_counts <- function(labels, is_judged) {
  if (length(labels) > 0) {
    as.double(unlist(lapply(labels, function(x) {
      is_new <- tabulate(x[!is_judged], nlevels(x)) == 0
      tabulate(x[is_judged], nlevels(x))[is_new]
    })))
  }
}
