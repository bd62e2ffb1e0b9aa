# The rows, the formula and the arguments that cross_vote() gives its learner.

# The arguments in `...` as `values`, and which of them `are_split` with the
# folds: weights and their like that have a value for each row. Those may also
# name a column of `data`.
learner_arguments <- function(quosures, data) {
  names <- rlang::names2(quosures)
  is_per_row <- grepl("weight|offset|subset|strata|foldid", names)
  read <- function(quosure, is_per_row) {
    columns <- if (is_per_row) intersect(names(data), variable_names(quosure))
    value <- rlang::eval_tidy(quosure, data[as.character(columns)])
    if (is_per_row && is_column_name(value, data)) data[[value]] else value
  }
  values <- with_context(
    Map(read, quosures, is_per_row), "An argument in `...` could not be found."
  )
  is_long <- vapply(values, function(x) NROW(x) == nrow(data), TRUE)
  list(values = values, are_split = is_per_row & is_long)
}

# A model would add its training rows' offsets to any rows that it predicts.
refuse_offset <- function(arguments) {
  if ("offset" %in% names(arguments$values)[arguments$are_split]) {
    stop_pacbayes(c(
      "{.arg offset} has no value for the rows that a model is asked about.",
      i = "Write it in the formula, as in `y ~ x + offset(exposure)`, or give
           a {.arg predictor} that reads it from the rows."
    ))
  }
}

# The labelled rows as the learner gets them, its formula, the `columns` that
# this names, and the name of a column of groups that is `hidden` from it. The
# `type` of prediction is "numeric" for a plainly continuous response. Other
# numbers are taken for labels, and kept as `numbers` in case the learner's
# models turn out to be regressions.
read_design <- function(formula, data, groups) {
  home <- environment(formula) %||% globalenv()
  check_unique_names(names(data), names(data), "data")
  response <- variable_names(formula[[2]])
  if (!any(response %in% names(data))) {
    stop_lost_columns(deparse1(formula[[2]]), names(data), "data")
  }
  design <- read_outcomes(formula[[2]], data, groups, home)
  hidden <- if (is_column_name(groups, data)) groups
  if (!is.null(hidden)) {
    formula <- without_group(formula, data, hidden)
    design$rows[[hidden]] <- NULL
  }
  named <- variable_names(formula[[3]])
  # A column outside `data` would not be split with it.
  for (name in setdiff(named, c(names(data), "."))) {
    value <- get0(name, home)
    if (is.null(value) || NROW(value) == nrow(data)) {
      stop_lost_columns(name, names(data), "data")
    }
  }
  if ("." %in% named) named <- formula_inputs(formula, design$rows)
  columns <- hashable_columns(design$rows, named)
  # A fold may lack the one value that shows a column to be misread, so the
  # warnings come from all the rows.
  special <- columns[cpp_special_columns(columns)]
  learn_columns(Filter(function(x) column_kind(x) %in% label_kinds, special))
  c(design, list(formula = formula, columns = columns, hidden = hidden))
}

read_outcomes <- function(response, data, groups, home) {
  name <- deparse1(response)
  values <- outcome_values(NULL, response, data, home, "data")
  # The folds do not fix a summary of the response, such as its scale.
  if (is.call(response)) {
    check_fixed_response(response, data, home, values, "class")
  }
  numbers <- if (may_be_measured(values)) read_outcome(values, "numeric", name)
  known <- numbers[!is.na(numbers)]
  is_continuous <- has_fractions(known) ||
    length(unique(known)) > max(10, min(limits$classes, length(known) / 2))
  truth <- if (is_continuous) {
    numbers
  } else {
    drop_blank_labels(read_outcome(values, "class", name))
  }
  design <- judged_rows(data, truth, groups, name)
  kind <- column_kind(data[[name]])
  if (is.null(numbers)) check_classes(design$truth, kind, name)
  c(design, list(
    type = if (is_continuous) "numeric" else "class", name = name,
    kind = kind, numbers = numbers[design$kept %||% TRUE]
  ))
}

without_group <- function(formula, data, name) {
  if (name %in% variable_names(formula)) {
    formula <- stats::formula(used_terms(formula, data))
  }
  if (name %in% variable_names(formula)) {
    stop_pacbayes(
      "{.arg formula} must not use {.val {name}}, the column of {.arg groups}."
    )
  }
  formula
}
