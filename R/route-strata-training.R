# The strata of the training rows, for read_strata().

# The training `rows` that have an outcome, their `values` of the `column`, and
# their `role`. It is NULL unless all are known, since a split looks at them
# all.
training_strata <- function(column, adapter, request) {
  split <- request$split
  request$data <- split$data %||% request$data
  seen <- request_seen(adapter, request)
  engine <- engine_of(adapter)
  least <- max(1, seen$n + length(model_field(engine$object, "na.action")))
  # Behind steps that drop or add rows, `n` is 0.
  is_whole <- !identical(seen$n, 0) && length(engine$outcomes) > 0
  sets <- c(
    lapply(traces_of(seen, "given"), replace, c("rows", "role"), list(
      request$data, if (is.null(split)) "given" else "split"
    )),
    traces_of(seen, "training"),
    if (is_whole) list(new_trace(truth = as_labels(engine$outcomes, "y")))
  )
  for (set in sets) {
    values <- strata_in(set, column)
    if (length(values) >= if (set$role == "training") least else 1) {
      own <- list(rows = set$rows, values = values)
      if (anyNA(set$truth)) own <- lapply(own, slice_rows, !is.na(set$truth))
      return(c(own, set["role"]))
    }
  }
}

# A training `set`'s values of the `column`, if it has them in the same coding.
strata_in <- function(set, column) {
  is_named <- !column$is_outcome || !is.null(column$codes)
  if (is_named && is_column_name(column$name, set$rows)) {
    values <- strata_values(set$rows, column$name)
    if (column$is_class) {
      labels <- label_text(values)
      classes <- as.character(column$values)[match(labels, column$codes)]
      values <- factor(ifelse(is.na(classes), labels, classes))
    }
  } else {
    values <- if (column$is_outcome) unordered(trace_outcomes(set))
  }
  is_alike <- is.numeric(values) && is.numeric(column$values) ||
    any(levels(values) %in% levels(column$values))
  if (is_alike) values
}

# NULL where each row is a unit.
training_groups <- function(rows, judged, request) {
  if (is_column_name(judged$group_name, rows)) {
    return(read_groups(judged$group_name, rows))
  }
  if (anyDuplicated(judged$groups) > 0 && "groups" %in% request$given) {
    stop_pacbayes("With strata, {.arg groups} must be a column of {.arg data}.")
  }
}

training_counts <- function(rows, name) {
  if (is_column_name(name, rows)) {
    check_counts(plain_weights(name, rows, "counts"), nrow(rows))
  }
}
