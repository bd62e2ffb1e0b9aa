# Whether scored rows are what the proofs need: new, and independent.

# Refuses `judged` rows that are not new or not independent. Gives whether the
# first `is_checked` in full, and what remains to assume.
check_judged_rows <- function(adapter, judged, request, coded, own = NULL) {
  seen <- request_seen(adapter, request)
  counts <- if (!is.null(request$counts)) {
    plain_weights(request$counts, request$newdata, "counts")
  }
  overlap <- check_new_rows(seen, judged, "newdata", counts)
  columns <- input_columns(judged$rows, adapter$inputs)
  is_table <- has_structure(adapter, "table")
  if (is.null(judged$groups)) {
    check_single_rows(adapter$seen$groups, judged$rows)
  }
  # Equal predictions do not show that the rows behind them are equal, and with
  # `counts` one set of values has a row for each outcome.
  is_summed <- !is.null(request$counts %||% judged$cases) || is_table &&
    (length(adapter$inputs) == 0 || length(frequency_column(judged$rows)) > 0)
  if (is.null(judged$groups) && !is_summed) {
    check_repeats(columns, judged$truth, repeats_hint(request))
  }
  # This package's own models treat a new label as they treat a missing one.
  is_foreign <- !is.null(own) || !is_table && !isTRUE(engine_of(adapter)$is_own)
  is_coded <- vapply(columns, is.factor, TRUE) | names(columns) %in% coded
  answer <- function(rows) {
    judged$rows <- rows
    answer_rows(adapter, own, judged, request$metrics[[1]], request)$predicted
  }
  list(is_checked = overlap$is_checked, assumptions = c(
    standing_assumptions[c("unseen", "rowwise")],
    if (is.null(own)) adapter$assumptions,
    if (is_foreign) level_assumption(columns[is_coded], judged, seen, answer),
    overlap$assumption
  ))
}

# A model that was trained on groups will be used on them. So rows that are
# judged one by one must show that each is from another.
check_single_rows <- function(groups, rows) {
  name <- groups$name
  has_column <- is_column_name(name, rows)
  is_single <- has_column && !anyDuplicated(row_frame(rows, name)[[1]])
  if (!is.null(groups) && !is_single) {
    stop_pacbayes(c(
      "The model was trained on groups, so {.arg newdata} needs {.arg groups}.",
      i = if (has_column) {
        "Give `groups = {.val {name}}`, or keep one random row of each group."
      } else {
        "Give each row's group, under names that training did not use."
      }
    ))
  }
}

repeats_hint <- function(request) {
  if (!has_own_weights(request) || !is.null(request$prior)) {
    return(groups_hint)
  }
  "If they come in groups, give {.arg groups}, or keep one random row of each.
   If each is a case of its own, say so with `counts = rep(1, nrow(newdata))`."
}
