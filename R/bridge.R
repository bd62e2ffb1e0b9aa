# The one path from a user's data to every model.
#
# bridge_formula() and bridge_xy() read training data and return a list of
#   predictors  a data frame of numeric, logical, factor or numeric matrix
#               columns, or the user's numeric matrix itself, never copied
#   response    a factor of the classes present, or doubles
#   offset      doubles, or NULL
#   kept        the rows of the input that had a response, or NULL for all
#   dropped     how many had none
#   blueprint   what bridge_replay() needs to read new rows in the same way
# `task` is "classification" or "regression". Missing predictors are kept.

bridge_formula <- function(formula, data, task, call = caller_env()) {
  check_formula(formula, call)
  data <- check_data(data, call = call)
  check_has_rows(data, "data", call)
  parsed <- parse_formula(formula, data, call)
  frame <- parsed$frame
  offsets <- attr(attr(frame, "terms"), "offset")
  blueprint <- c(parsed$blueprint, list(response_name = names(frame)[1]))
  offset <- with_context(
    stats::model.offset(frame), "The offset must be numeric.", call
  )
  predictors <- plain_frame(unclass(frame)[-c(1, offsets)], nrow(frame))
  finish_bridge(predictors, frame[[1]], offset, blueprint, task, call)
}

bridge_xy <- function(x, y, task, call = caller_env()) {
  x <- check_data(x, keep_matrix = TRUE, call = call)
  check_has_rows(x, "x", call)
  y <- check_y(y, nrow(x), call)
  check_unique_names(colnames(x), colnames(x), "x", call)
  blueprint <- list(inputs = colnames(x), response_name = "y")
  finish_bridge(x, y, NULL, blueprint, task, call)
}

check_formula <- function(formula, call) {
  check_given(formula, call = call)
  if (!inherits(formula, "formula") || !is.call(formula) ||
    length(formula) != 3) {
    stop_argument("formula", "a formula like `y ~ x`", formula, call = call)
  }
}

check_y <- function(y, rows, call) {
  check_given(y, call = call)
  if (is.data.frame(y) && ncol(y) == 1) y <- y[[1]]
  if (NROW(y) != rows) {
    stop_pacbayes(
      "{.arg y} must have one value for each of the {rows} row{?s} of
       {.arg x}, not {NROW(y)}.",
      call = call
    )
  }
  y
}

finish_bridge <- function(predictors, response, offset, blueprint, task, call) {
  check_limit(ncol(predictors), "columns", "data", call)
  blueprint$response_kind <- column_kind(response)
  response <- read_response(response, task, blueprint$response_name, call)
  kept <- rows_with_response(response, blueprint$response_name, call)
  dropped <- length(response) - length(kept %||% response)
  if (dropped > 0) {
    predictors <- predictors[kept, , drop = FALSE]
    response <- response[kept]
    offset <- offset[kept]
  }
  if (task == "classification") {
    blueprint$levels <- levels(response)
    response <- check_classes(response, blueprint$response_name, call)
    blueprint$classes <- levels(response)
  }
  encoded <- learn_columns(predictors, call)
  blueprint$task <- task
  blueprint$columns <- encoded$columns
  list(
    predictors = encoded$predictors, response = response, offset = offset,
    kept = kept, dropped = dropped, blueprint = blueprint
  )
}

# Reads new rows as the training rows were read, one for one and in order.
# Returns `predictors`, `offset` and `unseen`, the names of the columns in which
# a level that training never saw has become `NA`.
bridge_replay <- function(blueprint, newdata, arg = "newdata",
                          call = caller_env()) {
  if (!is_blueprint(blueprint)) stop_damaged("blueprint", call = call)
  has_formula <- !is.null(blueprint$terms)
  newdata <- check_data(newdata, !has_formula, arg, call)
  newdata <- select_inputs(newdata, blueprint, arg, call)
  offset <- NULL
  if (has_formula) {
    frame <- replay_formula(blueprint, newdata, arg, call)
    offset <- stats::model.offset(frame)
    newdata <- plain_frame(unclass(frame)[blueprint$columns$name], nrow(frame))
  }
  c(replay_columns(newdata, blueprint$columns, arg, call), list(offset = offset))
}

# The response of each row of `data`, as a factor of its own labels or as
# doubles, with `NA`s kept. `truth` is NULL (the formula's response), a column's
# name or a vector.
bridge_truth <- function(blueprint, data, truth = NULL, arg = "newdata",
                         call = caller_env()) {
  data <- check_data(data, TRUE, arg, call)
  name <- if (is.null(truth)) blueprint$response_name else "truth"
  if (is.null(truth)) {
    truth <- replay_response(blueprint, data, arg, call)
  } else if (rlang::is_string(truth) && truth %in% colnames(data)) {
    truth <- if (is.matrix(data)) data[, truth] else data[[truth]]
  }
  if (NROW(truth) != nrow(data)) {
    expected <- paste0("a column of `", arg, "` or one value for each row")
    stop_argument("truth", expected, truth, call = call)
  }
  read_response(truth, blueprint$task, name, call)
}

is_blueprint <- function(x) {
  is.list(x) && is_column_spec(x[["columns"]]) &&
    rlang::is_string(x[["task"]]) &&
    (is.null(x[["inputs"]]) || is.character(x[["inputs"]])) &&
    (is.null(x[["terms"]]) || inherits(x[["terms"]], "terms"))
}

# A plain data frame, or a numeric matrix where `keep_matrix` allows it.
check_data <- function(data, keep_matrix = FALSE, arg = caller_arg(data),
                       call = caller_env()) {
  check_given(data, arg, call)
  force(arg)
  if (is.matrix(data) && is.atomic(data)) {
    if (keep_matrix && is.numeric(data)) {
      return(data)
    }
    data <- as.data.frame(data, stringsAsFactors = FALSE)
  }
  if (!is.data.frame(data)) {
    stop_argument(arg, "a data frame or a matrix", data, call = call)
  }
  check_limit(nrow(data), "rows", arg, call)
  plain_frame(as.list(data), nrow(data))
}

plain_frame <- function(columns, rows) {
  attributes(columns) <- list(
    names = names(columns) %||% character(length(columns)),
    class = "data.frame", row.names = .set_row_names(rows)
  )
  columns
}

check_has_rows <- function(data, arg, call) {
  if (nrow(data) == 0) stop_pacbayes("{.arg {arg}} has no rows.", call = call)
}

check_unique_names <- function(names, used, arg, call) {
  twice <- intersect(names[duplicated(names)], used)
  if (length(twice) > 0) {
    stop_pacbayes(
      "{.arg {arg}} has more than one column called {.val {twice}}.",
      call = call
    )
  }
}

# The columns that the model needs: by name, or by position if training gave
# them none.
select_inputs <- function(data, blueprint, arg, call) {
  inputs <- blueprint$inputs
  if (is.null(inputs)) {
    width <- length(blueprint$columns$name)
    if (ncol(data) != width) {
      stop_pacbayes(
        "{.arg {arg}} must have {width} column{?s}, not {ncol(data)}.",
        call = call
      )
    }
    return(data)
  }
  if (identical(colnames(data), inputs)) {
    return(data)
  }
  lost <- setdiff(inputs, colnames(data))
  if (length(lost) > 0) {
    stop_pacbayes(
      "{.arg {arg}} lacks {cli::qty(lost)}the column{?s} {.val {lost}}.",
      call = call
    )
  }
  check_unique_names(colnames(data), inputs, arg, call)
  data[, inputs, drop = FALSE]
}
