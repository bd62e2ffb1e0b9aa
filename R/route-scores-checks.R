# Whether scored rows are what the proofs need: new, and independent.

# Refuses `judged` rows that are not new, and warns of what they show to be in
# doubt. Gives whether that `is_checked` in full, and what remains to assume.
check_judged_rows <- function(adapter, judged, request, coded, own = NULL) {
  overlap <- check_new_rows(request_seen(adapter, request), judged, "newdata")
  columns <- input_columns(judged$rows, adapter$inputs)
  is_table <- has_structure(adapter, "table")
  # Equal predictions do not show that the rows behind them are equal.
  if (is.null(judged$groups) && !(is_table && length(adapter$inputs) == 0)) {
    warn_repeated_rows(columns, if (request$type == "numeric") judged$truth)
  }
  # This package's own models treat a new label as they treat a missing one.
  is_foreign <- !is.null(own) || !is_table && !isTRUE(engine_of(adapter)$is_own)
  is_coded <- vapply(columns, is.factor, TRUE) | names(columns) %in% coded
  list(is_checked = overlap$is_checked, assumptions = c(
    standing_assumptions[c("unseen", "rowwise")],
    if (is.null(own)) adapter$assumptions,
    if (is_foreign) level_assumption(columns[is_coded], judged),
    if (is.null(judged$groups)) group_assumption(adapter$seen$groups),
    overlap$assumption
  ))
}

group_assumption <- function(groups) {
  if (!is.null(groups)) {
    warn_pacbayes(
      "The training rows came in groups. If those of {.arg newdata} do too, give
       {.arg groups}, or the certificate may be false."
    )
    "No two of these rows belong to one group."
  }
}
