# The one path from a user's data to every model.
#
# bridge_formula() and bridge_xy() read training data and return a list of
#   predictors  a data frame of numeric, logical, factor or numeric matrix
#               columns, or the user's numeric matrix itself, never copied
#   response    a factor of the classes present, or doubles
#   offset      doubles, or NULL
#   trials      for a response of successes and failures, their sum. The
#               `response` is then the share of successes.
#   kept        the rows of the input that had a response, or NULL for all
#   dropped     how many had none
#   blueprint   what bridge_replay() needs to read new rows in the same way
# `task` is "classification" or "regression", or "binomial" for either classes
# or the two columns of "shares". Missing predictors are kept.
# A blueprint of plain columns has no terms, unless its model `needs_terms`.

bridge_formula <- function(formula, data, task,
                           needs_terms = task != "classification") {
  check_formula(formula)
  data <- check_has_rows(check_data(data), "data")
  inputs <- if (!needs_terms) plain_inputs(formula, data)
  if (!is.null(inputs)) {
    check_unique_names(names(data), inputs, "data")
    parsed <- parse_response(formula, data)
    blueprint <- c(parsed$blueprint, list(inputs = inputs))
    predictors <- new_data_frame(unclass(data)[inputs], nrow(data))
    return(finish_bridge(predictors, parsed$y, NULL, blueprint, task))
  }
  parsed <- parse_formula(formula, data)
  frame <- parsed$frame
  offsets <- attr(attr(frame, "terms"), "offset")
  offset <- read_offset(frame)
  predictors <- new_data_frame(unclass(frame)[-c(1, offsets)], nrow(frame))
  finish_bridge(predictors, frame[[1]], offset, parsed$blueprint, task)
}

bridge_xy <- function(x, y, task) {
  check_given(x)
  x <- check_has_rows(check_data(as_rows(x), TRUE, "x"), "x")
  y <- check_y(y, nrow(x))
  inputs <- if (has_names(colnames(x))) colnames(x)
  check_unique_names(inputs, inputs, "x")
  blueprint <- list(inputs = inputs, response = NULL, response_name = "y")
  finish_bridge(x, y, NULL, blueprint, task)
}

finish_bridge <- function(predictors, y, offset, blueprint, task) {
  check_limit(ncol(predictors), "columns", "data")
  name <- blueprint$response_name
  blueprint$response_kind <- column_kind(y)
  if (task == "binomial") {
    task <- if (NCOL(y) == 2) "shares" else "classification"
  }
  response <- read_response(y, task, name)
  rows <- drop_unlabelled(predictors, response, name)
  if (task == "classification") {
    blueprint$levels <- levels(response)
    rows$response <- check_classes(rows$response, blueprint$response_kind, name)
    blueprint$classes <- levels(rows$response)
  }
  encoded <- learn_columns(rows$predictors)
  blueprint[c("task", "columns")] <- list(task, encoded$columns)
  rows$predictors <- encoded$predictors
  kept <- rows$kept %||% TRUE
  if (task == "shares") rows$trials <- unname(rowSums(y))[kept]
  c(rows, list(offset = offset[kept], blueprint = blueprint))
}

# Reads new rows as the training rows were read, one for one and in order.
# Returns `predictors`, `offset` and `unseen`, the names of the columns in which
# a level that training never saw has become `NA`.
bridge_replay <- function(blueprint, newdata, arg = "newdata") {
  check_given(newdata, arg)
  columns <- blueprint$columns
  if (is.null(blueprint[["response"]])) {
    newdata <- as_rows(newdata, length(columns$name), columns$name)
  }
  has_formula <- !is.null(blueprint[["terms"]])
  newdata <- check_data(newdata, !has_formula, arg)
  newdata <- select_inputs(newdata, blueprint, arg)
  offset <- NULL
  if (has_formula) {
    frame <- replay_formula(blueprint, newdata, arg)
    offset <- read_offset(frame)
    newdata <- new_data_frame(unclass(frame)[columns$name], nrow(frame))
  }
  c(replay_columns(newdata, columns, arg), list(offset = offset))
}

# The response of each row of `data`, as a factor of its own labels or as
# doubles, with `NA`s kept. `truth` is NULL (the formula's response), a column's
# name or a vector.
bridge_truth <- function(blueprint, data, truth = NULL, arg = "newdata") {
  response <- blueprint[["response"]]
  if (is.null(response)) data <- as_rows(data, length(blueprint$columns$name))
  data <- check_data(data, TRUE, arg)
  name <- if (is.null(truth)) blueprint$response_name else "truth"
  values <- outcome_values(truth, response, data, formula_home(blueprint), arg)
  read_response(values, blueprint$task, name)
}
