# Formulas, for the bridge. A blueprint keeps no environment, which could hold
# the training data: it keeps only the values that the formula names.

# As all.vars(), but in `a$b` only `a` is a variable.
variable_names <- function(expr) {
  if (!any(c("$", "@") %in% all.names(expr))) {
    return(all.vars(expr))
  }
  parts <- as.list(unclass(expr))
  is_field <- rlang::is_symbol(parts[[1]], c("$", "@"))
  found <- lapply(if (is_field) parts[2] else parts[-1], variable_names)
  unique(as.character(unlist(found)))
}

# The variables of `expr` that must come from the data.
data_variables <- function(expr, constants) {
  setdiff(variable_names(expr), names(constants))
}

# The model frame of `formula` in `data`, and its part of the blueprint.
parse_formula <- function(formula, data, call) {
  home <- environment(formula) %||% globalenv()
  named <- variable_names(formula)
  used <- if ("." %in% named) names(data) else named
  check_unique_names(names(data), used, "data", call)
  outside <- setdiff(named, c(names(data), "."))
  lost <- outside[!vapply(outside, exists, TRUE, envir = home)]
  if (length(lost) > 0) stop_lost_columns(lost, names(data), "data", call)
  frame <- with_context(
    stats::model.frame(
      used_terms(formula, data), data,
      na.action = stats::na.pass
    ),
    "`formula` could not be evaluated in `data`.", call
  )
  terms <- attr(frame, "terms")
  constants <- formula_constants(terms, names(data), nrow(data), home)
  variables <- as.list(attr(terms, "variables"))[-1]
  environment(terms) <- baseenv()
  predictors <- stats::delete.response(terms)
  is_learned <- !vapply(variables, is_rowwise, TRUE, constants = constants)
  list(frame = frame, blueprint = list(
    terms = predictors,
    response = attr(terms, "predvars")[[2]],
    constants = constants,
    inputs = data_variables(attr(predictors, "predvars"), constants),
    learned = names(frame)[is_learned]
  ))
}

# The response `y` of `formula` in `data`, and its part of the blueprint.
parse_response <- function(formula, data, call) {
  formula[[3]] <- 1
  parsed <- parse_formula(formula, data, call)
  blueprint <- parsed$blueprint[c("response", "constants", "learned")]
  blueprint$response_name <- names(parsed$frame)[1]
  list(y = parsed$frame[[1]], blueprint = blueprint)
}

read_offset <- function(frame, call) {
  with_context(stats::model.offset(frame), "The offset must be numeric.", call)
}

is_formula_part <- function(blueprint) {
  terms <- blueprint[["terms"]]
  response <- blueprint[["response"]]
  constants <- blueprint[["constants"]]
  all(
    is.null(terms) || (inherits(terms, "terms") && is.call(terms)),
    is.null(response) || is.name(response) || is.call(response),
    is.null(blueprint[["learned"]]) || is.character(blueprint[["learned"]]),
    is.null(constants) || is.list(constants),
    length(constants) == 0 || has_names(names(constants))
  )
}

# The terms of `formula`, without variables that it only removes (`. - id`).
used_terms <- function(formula, data) {
  terms <- stats::terms(formula, data = data)
  variables <- as.list(attr(terms, "variables"))[-1]
  labels <- attr(terms, "term.labels")
  offsets <- attr(terms, "offset")
  used <- if (length(labels) > 0) which(rowSums(attr(terms, "factors")) > 0)
  if (length(unique(c(1, used, offsets))) == length(variables)) {
    return(terms)
  }
  labels <- c(labels, vapply(variables[offsets], deparse1, ""))
  stats::terms(stats::reformulate(
    if (length(labels) > 0) labels else "1",
    variables[[1]], attr(terms, "intercept") == 1, environment(formula)
  ))
}

# The functions and settings that the terms take from outside the data and
# base R. A vector with a value for each row is a column, not a setting.
formula_constants <- function(terms, columns, rows, home) {
  calls <- Filter(is.call, as.list(attr(terms, "predvars"))[-1])
  values <- unique(unlist(lapply(calls, variable_names)))
  functions <- setdiff(unlist(lapply(calls, all.names)), values)
  found <- c(
    mget(as.character(setdiff(values, columns)), home,
      ifnotfound = list(NULL), inherits = TRUE
    ),
    mget(as.character(functions), home, "function", list(NULL), TRUE)
  )
  is_kept <- vapply(names(found), function(name) {
    value <- found[[name]]
    if (is.function(value)) {
      return(!identical(value, baseenv()[[name]]))
    }
    !is.null(value) && (NROW(value) != rows || rows == 1)
  }, TRUE)
  found[is_kept]
}

formula_home <- function(blueprint) {
  list2env(as.list(blueprint$constants), parent = baseenv())
}

replay_formula <- function(blueprint, data, arg, call) {
  frame <- with_context(
    {
      terms <- blueprint$terms
      environment(terms) <- formula_home(blueprint)
      stats::model.frame(terms, data, na.action = stats::na.pass)
    },
    paste0("The model's formula could not be evaluated in `", arg, "`."),
    call
  )
  if (nrow(frame) != nrow(data)) {
    stop_pacbayes(
      "The model's formula must give one value for each row of {.arg {arg}}.",
      call = call
    )
  }
  frame
}

replay_response <- function(blueprint, data, arg, call) {
  response <- blueprint[["response"]]
  needed <- data_variables(response, blueprint$constants)
  if (is.null(response) || !all(needed %in% colnames(data))) {
    stop_pacbayes(
      c(
        "{.arg {arg}} lacks the response {.val {blueprint$response_name}}.",
        i = "Give it as {.arg truth}, a column's name or a vector."
      ),
      call = call
    )
  }
  with_context(
    eval(response, as.data.frame(data), formula_home(blueprint)),
    paste0("The response could not be evaluated in `", arg, "`."), call
  )
}
