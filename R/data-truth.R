# The true outcomes of some rows. They come from the user's own rows, never from
# what a model's preprocessing made of them.

# The outcomes of `rows`, with `NA`s kept: a factor, or doubles where `type` is
# "numeric". They are the user's `truth`, or else the expression `response`
# evaluated in the rows and then in `home`.
read_truth <- function(truth, response, rows, home, type, arg) {
  name <- truth_name(truth, response)
  values <- outcome_values(truth, response, rows, home, arg)
  if (is.null(truth) && is.call(response)) {
    check_fixed_response(response, rows, home, values, type)
  }
  read_outcome(values, type, name)
}

read_outcome <- function(values, type, name) {
  outcomes <- if (type == "numeric") {
    read_response(values, "regression", name)
  } else {
    as_labels(values, name)
  }
  if (nlevels(outcomes) > limits$classes) {
    outcomes <- droplevels(outcomes)
    check_limit(nlevels(outcomes), "classes", name)
  }
  if (is.ordered(values)) class(outcomes) <- c("ordered", "factor")
  outcomes
}

truth_name <- function(truth, response) {
  if (is.null(truth)) {
    return(deparse1(response))
  }
  if (rlang::is_string(truth)) truth else "truth"
}

outcome_values <- function(truth, response, rows, home, arg) {
  used <- if (rlang::is_string(truth)) truth else variable_names(response)
  check_unique_names(colnames(rows), used, arg)
  if (!is.null(truth)) {
    if (is.data.frame(truth) && ncol(truth) == 1) truth <- truth[[1]]
    return(column_or_vector(truth, rows, nrow(rows), "truth"))
  }
  hint <- "Give the outcomes as {.arg truth}, a column's name or a vector."
  if (is.null(response)) {
    stop_pacbayes(
      c("The model does not record its response for certain.", i = hint)
    )
  }
  name <- deparse1(response)
  if (!any(variable_names(response) %in% colnames(rows))) {
    stop_pacbayes(
      c("{.arg {arg}} lacks the response {.val {name}}.", i = hint)
    )
  }
  values <- with_context(
    evaluate_response(response, rows, home),
    paste0("The response could not be evaluated in `", arg, "`.")
  )
  check_one_per_row(values, nrow(rows), name)
  values
}

evaluate_response <- function(response, rows, home) {
  columns <- intersect(variable_names(response), colnames(rows))
  eval(response, blank_declared(row_frame(rows, columns)), home)
}

# A fit fixes a numeric response such as scale(y), but no label such as
# `x > median(x)`. `values` are those of all the `rows`.
check_fixed_response <- function(response, rows, home, values, type) {
  outside <- rlang::set_names(setdiff(variable_names(response), colnames(rows)))
  evaluate <- function(rows) evaluate_response(response, rows, home)
  is_fixed <- type == "numeric" || is_rowwise(response, as.list(outside))
  if (!is_fixed || depends_on_batch(evaluate, rows, values)) {
    stop_pacbayes(c(
      "The response {.val {deparse1(response)}} may depend on other rows than
       its own.",
      i = "Put the outcomes in a column, and use that in the formula or as
           {.arg truth}."
    ))
  }
}

# The `rows` that have an outcome, their `truth` and `groups`, their positions
# (`kept`, or NULL for all) and how many were `dropped`. `name` is that of the
# outcome. Rows that a database has counted stand for so many `cases`.
judged_rows <- function(rows, truth, groups, name, cases = NULL) {
  groups <- read_groups(groups, rows)
  judged <- list(rows = rows, truth = truth, groups = groups, cases = cases)
  kept <- rows_with_response(truth, name, cases)
  if (is.null(kept)) {
    return(c(judged, dropped = 0))
  }
  dropped <- sum_cases(is.na(truth), cases)
  judged <- lapply(judged, function(x) if (!is.null(x)) slice_rows(x, kept))
  c(judged, list(kept = kept, dropped = dropped))
}
