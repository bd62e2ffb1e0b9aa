# NULL, or the request's `unlabelled` rows after every check, as the engine gets
# them. That is what vote-unlabelled.R needs but for the voters, with whether
# their overlap with the training rows `is_checked`, their `assumptions`, and
# whether each row `is_complete` before any preprocessing.
read_unlabelled <- function(adapter, request) {
  rows <- request$unlabelled
  if (is.null(rows)) {
    return(NULL)
  }
  reason <- if (!request$metrics[[1]]$type %in% c("error", "accuracy")) {
    "Without labels, rows bound only a classifier's error or accuracy."
  } else if (!request$target %in% c("model", "refit")) {
    "They help a vote or a refit. A single voter's bound needs none."
  }
  if (!is.null(reason)) refuse_arguments(request, "unlabelled", reason)
  truth <- if (rlang::is_string(request$truth)) request$truth
  hidden <- setdiff(c(truth, variable_names(adapter$response)), adapter$inputs)
  is_hidden <- colnames(rows) %in% hidden
  if (any(is_hidden)) rows <- rows[, !is_hidden, drop = FALSE]
  lost <- if (isTRUE(adapter$is_own)) setdiff(adapter$inputs, colnames(rows))
  if (length(lost) > 0) stop_lost_columns(lost, colnames(rows), "unlabelled")
  groups <- unlabelled_groups(adapter$seen$groups, rows, request)
  overlap <- check_new_rows(
    request_seen(adapter, request),
    list(rows = rows, groups = groups), "unlabelled"
  )
  if (!overlap$is_compared && is.null(request$data)) {
    stop_pacbayes(
      "{.arg data} is needed to check {.arg unlabelled}, as this object was
       saved without a record of its predictors alone."
    )
  }
  if (is.null(groups)) {
    # No model has learned these rows, so their twins matter less.
    hint <- "Give one row of each case in {.arg unlabelled}."
    check_repeats(input_columns(rows, adapter$inputs), NULL, hint, most = 0.5)
  }
  list(
    rows = engine_rows(adapter, rows), groups = groups, factors = 1,
    is_complete = is_complete_row(rows, adapter$inputs),
    is_checked = overlap$is_checked,
    assumptions = c(unlabelled_assumption, overlap$assumption)
  )
}

# Folds of groups bound the error on a random row of a new group, so the
# unlabelled rows must be weighed in the same way.
unlabelled_groups <- function(known, rows, request) {
  if (is.null(known)) {
    return(NULL)
  }
  groups <- request$groups %||% if (is_column_name(known$name, rows)) known$name
  if (is.null(groups)) {
    stop_pacbayes(c(
      "The training rows came in groups, so those of {.arg unlabelled} need
       theirs.",
      i = "Give {.arg groups}: a column's name, or a value for each row."
    ))
  }
  groups <- read_groups(groups, rows)
  warn_few_groups(groups)
  groups
}

unlabelled_assumption <- "The unlabelled rows are independent draws from the
  same population, and had no part in making any model."
