# Which columns of a table hold its predictions. They are a list of names: one
# for `class`, one for `numeric`, and for `prob` one for each class, named by
# it. With two `labels`, a lone probability picks the first from 0.5 on.

# The columns that are named as tidymodels or mlr3 names them.
named_columns <- function(table) {
  if (is_mlr3_table(table)) {
    return(mlr3_columns(table))
  }
  names <- grep("^[.]pred(_|$)", names(table), value = TRUE, useBytes = TRUE)
  chances <- if (!".pred" %in% names) setdiff(names, ".pred_class")
  list(
    class = intersect(".pred_class", names),
    numeric = intersect(".pred", names),
    prob = rlang::set_names(as.character(chances), pred_classes(chances))
  )
}

# Some data frames, such as a `last_fit()`, have adapters of their own.
is_plain_table <- function(x) identical(adapter_class(x), "data.frame")

as_table <- function(x) if (inherits(x, "Prediction")) check_rows(x) else x

# The `adapter` of a table, read by the columns that `estimate` names, for the
# `metrics` and these `outcomes`.
with_estimate <- function(adapter, estimate, outcomes, metrics) {
  table <- adapter$object
  named <- unlist(named_columns(table), use.names = FALSE)
  if (identical(named, ".pred")) estimate <- estimate %||% named
  if (!is.null(estimate)) {
    columns <- estimate_columns(table, estimate, outcomes, metrics)
    adapter <- read_adapter(table, list(columns = columns))
  }
  if (!has_structure(adapter, "table")) stop_no_estimate(table)
  adapter
}

stop_no_estimate <- function(table) {
  like <- function(patterns, other) {
    at <- unlist(lapply(patterns, grep, label_keys(names(table))))
    quote_labels(c(names(table)[at], other)[1])
  }
  advice <- sprintf( # nolint: object_usage_linter.
    "Name its columns, as in `certify(table, truth = %s, estimate = %s)`.",
    like("tru|actual|^obs|^label|outcome|^y$", "y"),
    like(c("pred|estim|hat$", "score|prob"), "predicted")
  )
  stop_pacbayes(c(
    "A table of predictions needs {.arg estimate}, or the column `.pred_class`,
     `.pred_<class>` or `.pred`.",
    i = "{advice}", i = "{column_hint(c('.pred_class', '.pred'), names(table))}"
  ))
}

check_estimate <- function(estimate) {
  if (!is.character(estimate) || !are_class_names(estimate)) {
    stop_argument("estimate", "the names of one or more columns", estimate)
  }
}

estimate_columns <- function(table, estimate, outcomes, metrics) {
  check_estimate(estimate)
  values <- select_inputs(check_data(table), list(inputs = estimate), "object")
  if (all(is.na(outcomes))) stop_pacbayes("Every outcome is missing.")
  labels <- quietly(used_levels(as_labels(outcomes, "truth")))
  classes <- rlang::names2(estimate)
  is_named <- nzchar(classes) | startsWith(estimate, ".pred_") &
    estimate != ".pred_class"
  classes[!nzchar(classes)] <- pred_classes(estimate[!nzchar(classes)])
  if (length(estimate) == 1 && !is_named) {
    return(lone_column(values[[1]], estimate, outcomes, labels, metrics))
  }
  if (!are_class_names(classes) ||
    length(labels) > 1 && !any(respell(classes, labels) %in% labels)) {
    stop_pacbayes(c(
      "{.arg estimate} must be one column, or one for each class, named by it.",
      i = "The classes are {.val {utils::head(labels, 8)}}, so write {.code
           estimate = c({quote_labels(labels[1])} = column, ...)}."
    ))
  }
  list(prob = stats::setNames(estimate, classes))
}

# One column `x` may hold numbers, labels or scores. The metrics say which, and
# where they leave it open, its values and the outcomes do.
lone_column <- function(x, name, outcomes, labels, metrics) {
  inputs <- unlist(lapply(metrics, metric_input))
  if (length(labels) == 0 || holds_numbers(x, name, outcomes, inputs)) {
    return(list(numeric = name))
  }
  is_score <- holds_scores(x, labels)
  needs_labels <- !"prob" %in% inputs
  if (!is_score && needs_labels) {
    return(list(class = name))
  }
  class <- scored_class(name, labels, metrics)
  if (needs_labels) check_two_outcomes(labels)
  has_labels <- is_score && length(labels) == 2 && are_probabilities(x)
  list(
    class = if (!is_score) name, prob = stats::setNames(name, class),
    labels = if (has_labels) union(class, labels)
  )
}

check_two_outcomes <- function(labels) {
  if (length(labels) > 2) {
    stop_pacbayes(c(
      "One column of scores gives labels for two classes, but the outcomes are
       {quote_labels(utils::head(labels, 8))}.",
      i = "Mend any that are blank or misspelled. For more classes, give an
           `event` and a `threshold`."
    ))
  }
}

holds_numbers <- function(x, name, outcomes, inputs) {
  if (length(inputs) > 0) {
    return("numeric" %in% inputs)
  }
  may_be_measured(outcomes) &&
    (name == ".pred" || has_fractions(plain_column(x)))
}

# Whole numbers are scores if they are too many for two classes.
holds_scores <- function(x, labels) {
  is.numeric(x) && (has_fractions(plain_column(x)) ||
    sum(!is_missing_mark(labels)) <= 2 && may_be_measured(x))
}

# The class that the scores in the column `name` are about: the one of that
# name, or else the event, or else 1 beside 0.
scored_class <- function(name, labels, metrics) {
  if (name %in% labels) {
    return(name)
  }
  events <- unique(unlist(lapply(metrics, function(metric) {
    if (!is.null(metric$event)) find_event(metric, labels)
  })))
  if (length(events) > 1) {
    stop_pacbayes(c(
      "The metrics have the events {.val {events}}. Which is {.val {name}} a
       score for?",
      i = "Name it, as in {.code estimate = c({quote_labels(events[1])} =
           {quote_labels(name)})}."
    ))
  }
  codes <- label_codes(labels)
  is_binary <- "1" %in% codes && all(codes %in% 0:1 | is_missing_mark(labels))
  if (is.null(events) && !is_binary) stop_event(NULL, labels)
  events %||% labels[codes == "1"][1]
}

# The columns that may describe the cases: those that no model made, as far as
# their names and values show.
case_columns <- function(table, columns) {
  is_made <- startsWith(names(table), ".") | names(table) %in% unlist(columns)
  if (!any(startsWith(unlist(columns), ".pred"))) {
    is_share <- function(x) has_fractions(x) && are_probabilities(x)
    is_made <- is_made | vapply(table, is_share, TRUE) |
      grepl("pred|score|prob|logit|estim|hat$", label_keys(names(table)))
  }
  names(table)[!is_made]
}

# mlr3's prediction object is such a table, with the columns that it prints.

#' @export
check_rows.Prediction <- function(rows, arg) { # nolint
  loadNamespace("mlr3")
  # Cross-validation gives every row of the task, fold by fold.
  ids <- rows$row_ids
  if (length(ids) > 10 && is.unsorted(ids) && setequal(ids, seq_along(ids))) {
    stop_pooled("The order of `row_ids`")
  }
  check_data(mlr3::as.data.table(rows))
}

is_mlr3_table <- function(table) {
  all(c("row_ids", "truth", "response") %in% names(table))
}

mlr3_columns <- function(table) {
  if (is.numeric(table[["response"]])) {
    return(list(numeric = "response"))
  }
  chances <- names(table)[startsWith(names(table), "prob.")]
  list(
    class = "response", prob = stats::setNames(chances, substring(chances, 6))
  )
}
