# The rows of a regression, from its arguments.

# The arguments as list(formula, data) or list(x, y, intercept).
lm_input <- function(formula, data, x, y, intercept) {
  if (!is.null(intercept)) check_flag(intercept)
  given <- !vapply(list(formula, data, x, y), is.null, TRUE)
  if (inherits(formula, "formula") && !any(given[3:4])) {
    if (is.null(intercept)) {
      return(list(formula = formula, data = data))
    }
    stop_pacbayes(
      "{.arg intercept} is for `x, y`. To drop it from a formula, add `- 1`."
    )
  }
  check_interface(given)
  list(
    x = as_predictors(x %||% formula, given[1]), y = y %||% data,
    intercept = intercept
  )
}

as_predictors <- function(x, is_first) {
  if (is.numeric(x) && is.null(dim(x))) {
    return(matrix(x))
  }
  if (is_first && !is.matrix(x) && !is.data.frame(x)) {
    expected <- "a formula like `y ~ x`, or a matrix of predictors"
    stop_argument("formula", expected, x)
  }
  x
}

read_regression <- function(input, task = "regression") {
  rows <- if (is.null(input$formula)) {
    bridge_xy(input$x, input$y, task)
  } else {
    bridge_formula(input$formula, input$data, task)
  }
  rows <- complete_rows(rows)
  intercept <- input$intercept %||% !"(Intercept)" %in% colnames(input$x)
  rows$design <- learn_design(rows, intercept)
  note_unused_levels(rows$predictors)
  rows
}

# `rows` has `predictors`, `response` and `offset`, as the bridge gives them.
# Leaves out those that are incomplete, and adds their count to `dropped`.
complete_rows <- function(rows) {
  rows$offset <- check_offset(rows$offset, length(rows$response))
  parts <- rows[c("predictors", "response", "offset")]
  parts <- parts[vapply(parts, anyNA, TRUE)]
  if (length(parts) == 0) {
    return(rows)
  }
  is_complete <- Reduce(`&`, lapply(parts, stats::complete.cases))
  if (!any(is_complete)) {
    is_empty <- function(x) all(is.na(x))
    empty <- names(Filter(is_empty, as.data.frame(rows$predictors)))
    stop_pacbayes(c(
      "Every row has a missing value.",
      i = if (length(empty) > 0) "There are no values in {.val {empty}}."
    ))
  }
  inform_pacbayes(
    "Dropped {sum(!is_complete)} row{?s} with missing values, which leaves
     {sum(is_complete)}."
  )
  keep_rows(rows, is_complete)
}

keep_rows <- function(rows, is_kept) {
  if (all(is_kept)) {
    return(rows)
  }
  rows$dropped <- rows$dropped + sum(!is_kept)
  index <- which(is_kept)
  rows$predictors <- rows$predictors[index, , drop = FALSE]
  rows$response <- rows$response[index]
  rows$offset <- rows$offset[index]
  rows$trials <- rows$trials[index]
  rows
}

check_offset <- function(offset, size) {
  if (is.null(offset)) {
    return(NULL)
  }
  if (length(offset) != size || any(is.infinite(offset))) {
    stop_pacbayes("The offset must be one finite number per row.")
  }
  as.double(offset)
}
