# Arguments that name columns, and tables of predictions.

# Those arguments in the verb's `frame`. Where the object is no table,
# `estimate` can only be about the baseline.
read_columns <- function(frame, optional, is_table) {
  rows <- optional$newdata %||% optional$data
  names <- c(
    "truth", "groups", "by", "counts", "weights", "strata", "proxy", "batch"
  )
  is_baseline <- !is_table && is.data.frame(optional$baseline)
  table <- if (is_baseline) optional$baseline else rows
  c(
    lapply(rlang::set_names(names), read_column_argument, frame, rows),
    list(estimate = read_column_argument("estimate", frame, table))
  )
}

# An argument that may name a column of `rows` bare, or several in c(). A
# variable of that name comes first, if it could be meant.
read_column_argument <- function(arg, frame, rows) {
  if (!arg %in% names(frame)) {
    return(NULL)
  }
  names <- colnames(rows)
  read <- function(code, env) {
    if (rlang::is_quosure(code)) {
      return(read(rlang::quo_get_expr(code), rlang::quo_get_env(code)))
    }
    if (rlang::is_call(code, "c") && arg == "estimate") {
      return(unlist(lapply(as.list(code)[-1], read, env)))
    }
    value <- function() rlang::eval_tidy(code, env = env)
    name <- if (is.name(code)) as.character(code)
    if (is_column_name(name, rows)) {
      variable <- tryCatch(value(), error = identity)
      return(column_or_variable(name, variable, rows, arg))
    }
    with_context(value(), paste(
      paste0("`", arg, "` could not be found."),
      if (!is.null(name) && length(names) > 0) {
        paste("It is no column of the table.", column_hint(name, names))
      }
    ))
  }
  read(eval(rlang::call2(rlang::enquo, as.name(arg)), frame))
}

column_or_variable <- function(name, variable, rows, arg) {
  if (is.null(variable) || is_column_name(variable, rows)) {
    return(variable)
  }
  is_rival <- is.atomic(variable) && length(variable) == nrow(rows) &&
    !identical(label_text(variable), label_text(row_frame(rows, name)[[1]]))
  if (is_rival) {
    stop_pacbayes(c(
      "{.code {arg} = {name}} may be a column or a variable, and they differ.",
      i = "Write {.code {quote_labels(name)}} for the column, or
           {.code ({name})} for the variable."
    ))
  }
  name
}

# The `adapter`, which if it is a table's is read by the `optional` arguments,
# for the `metrics` that the user gave.
read_table <- function(adapter, optional, metrics) {
  if (!is_plain_table(adapter$object) || !is.null(optional$predictor)) {
    if (!is_plain_table(optional$baseline)) {
      refuse_arguments(optional, "estimate", "It names the columns of a table of
        predictions. A model makes its own.")
    }
    return(adapter)
  }
  # A monitor reads a column of scores as it did before, and knows `classes`.
  if (!is.null(optional$reading$columns$labels)) {
    return(read_adapter(optional$newdata, optional$reading))
  }
  if (!is.null(optional$cases)) adapter <- read_adapter(optional$newdata)
  # Without predictions, the lack of a `truth` is the lesser fault.
  delayedAssign("outcomes", outcome_values(
    optional$truth, adapter$response, optional$newdata, adapter$home, "object"
  ))
  if (length(optional$classes) > 0) {
    outcomes <- with_classes(unique(label_text(outcomes)), optional$classes)
  }
  with_estimate(adapter, optional$estimate, outcomes, metrics)
}

# The augment() of a tuning result has the columns of one model's, so only the
# call can show what it is, at any step of a pipe.
check_not_tuned <- function(code, home) {
  first <- if (is.call(code)) as.list(code)[-1][1][[1]]
  if (is.call(first)) check_not_tuned(first, home)
  is_augmented <- rlang::is_call(code, "augment") && is.name(first)
  source <- if (is_augmented) get0(as.character(first), home)
  if (inherits(source, "tune_results") && !inherits(source, "last_fit")) {
    stop_pooled("`augment()` of a tuning result")
  }
}

# A grouped table's groups are subgroups too, unless they are its `groups`.
# Gives `by` for the `rows` as they came.
with_table_groups <- function(by, groups, rows) {
  names <- if (inherits(rows, "grouped_df")) names(attr(rows, "groups"))
  names <- setdiff(names, c(".rows", group_column(groups, rows)))
  if (is_column_name(by, rows)) {
    names <- union(names, by)
    by <- NULL
  }
  joint_subgroups(names, by, rows)
}

# One `by` for the columns `names` of the `rows`, and a vector `by` or NULL.
joint_subgroups <- function(names, by, rows) {
  if (length(names) + (!is.null(by)) < 2) {
    return(by %||% if (length(names) == 1) names)
  }
  read <- function(x) column_or_vector(x, rows, nrow(rows), "by")
  parts <- lapply(names, \(name) paste(name, "=", label_text(read(name))))
  do.call(paste, c(parts, if (!is.null(by)) list(read(by)), sep = ", "))
}
