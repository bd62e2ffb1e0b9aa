# The subgroups of new rows.

# The named list of each subgroup's rows among those `judged`, or NULL.
read_subgroups <- function(judged, request) {
  by <- request$by
  if (is.null(by)) {
    return(NULL)
  }
  rows <- request$newdata
  values <- column_or_vector(by, rows, nrow(rows), "by")
  values <- values[judged$kept %||% TRUE]
  if (is.numeric(values) && has_fractions(plain_column(values))) {
    stop_pacbayes(
      "{.arg by} must hold labels, but it is continuous. Cut it at points that
       you choose beforehand, with `cut()`."
    )
  }
  seen <- sort_labels(unique(values[!is.na(values)]))
  check_limit(length(seen), "subgroups", "by")
  names <- make.unique(c(label_text(seen), "(missing)"))
  warn_similar_labels(names, if (rlang::is_string(by)) by else "by")
  at <- match(values, seen, nomatch = length(names))
  subgroups <- split(seq_along(at), at)
  stats::setNames(subgroups, names[as.integer(names(subgroups))])
}

check_reference <- function(reference, subgroups) {
  if (length(subgroups) < 2) {
    stop_pacbayes(
      "{.arg reference} needs {.arg by}, with at least two subgroups."
    )
  }
  if (!reference %in% names(subgroups)) {
    stop_pacbayes(c(
      "{.arg reference} must be a subgroup's label, not {.val {reference}}.",
      i = "The subgroups are {.val {names(subgroups)}}."
    ))
  }
}
