# Formulas, for the bridge. A blueprint keeps no environment, which could hold
# the training data: it keeps only the values that the formula names.

# The expressions that `terms` evaluates in the rows, as a list.
term_variables <- function(terms) as.list(attr(terms, "variables"))[-1]

# The variables of `expr` that must come from the data.
data_variables <- function(expr, constants) {
  setdiff(variable_names(expr), names(constants))
}

# The model frame of `formula` in `data`, and its part of the blueprint.
parse_formula <- function(formula, data) {
  home <- environment(formula) %||% globalenv()
  named <- variable_names(formula)
  used <- if ("." %in% named) names(data) else named
  check_unique_names(names(data), used, "data")
  outside <- setdiff(named, c(names(data), "."))
  lost <- outside[!vapply(outside, exists, TRUE, envir = home)]
  if (length(lost) > 0) stop_lost_columns(lost, names(data), "data")
  frame <- with_context(
    stats::model.frame(
      used_terms(formula, data), blank_declared(data),
      na.action = stats::na.pass
    ),
    "`formula` could not be evaluated in `data`."
  )
  terms <- attr(frame, "terms")
  constants <- formula_constants(terms, names(data), nrow(data), home)
  variables <- term_variables(terms)
  environment(terms) <- baseenv()
  predictors <- stats::delete.response(terms)
  if (identical(attr(predictors, "factors"), sum_factors(predictors))) {
    attr(predictors, "factors") <- NULL
  }
  is_learned <- !vapply(variables, is_rowwise, TRUE, constants = constants)
  list(frame = frame, blueprint = list(
    terms = predictors, response = attr(terms, "predvars")[[2]],
    constants = constants,
    inputs = data_variables(attr(predictors, "predvars"), constants),
    learned = names(frame)[is_learned]
  ))
}

# The "factors" of `terms` that only add up their variables. A blueprint leaves
# these out, since their size is the square of the number of columns.
sum_factors <- function(terms) {
  labels <- attr(terms, "term.labels")
  structure(diag(1L, length(labels)), dimnames = list(labels, labels))
}

# A blueprint's terms, as model.matrix() needs them.
whole_terms <- function(terms) {
  structure(terms, factors = attr(terms, "factors") %||% sum_factors(terms))
}

# A term such as `log(x)` would read a declared missing code as a number.
blank_declared <- function(data) {
  has_class <- vapply(data, function(x) is.object(x) && !is.factor(x), TRUE)
  for (j in which(has_class & vapply(data, is.atomic, TRUE))) {
    is_missing <- is.na(plain_column(data[[j]]))
    if (any(is_missing)) data[[j]][is_missing] <- NA
  }
  data
}

# The response `y` of `formula` in `data`, and its part of the blueprint.
parse_response <- function(formula, data) {
  formula[[3]] <- 1
  parsed <- parse_formula(formula, data)
  blueprint <- parsed$blueprint[c("response", "constants", "learned")]
  blueprint$response_name <- names(parsed$frame)[1]
  list(y = parsed$frame[[1]], blueprint = blueprint)
}

read_offset <- function(frame) {
  with_context(stats::model.offset(frame), "The offset must be numeric.")
}

# The terms of `formula`, without variables that it only removes (`. - id`).
used_terms <- function(formula, data) {
  terms <- with_context(
    stats::terms(formula, data = data), "`formula` could not be read."
  )
  variables <- term_variables(terms)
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

replay_formula <- function(blueprint, data, arg) {
  frame <- with_context(
    {
      terms <- blueprint$terms
      environment(terms) <- formula_home(blueprint)
      stats::model.frame(terms, blank_declared(data), na.action = NULL)
    },
    paste0("The model's formula could not be evaluated in `", arg, "`.")
  )
  if (nrow(frame) != nrow(data)) {
    stop_pacbayes(
      "The model's formula must give one value for each row of {.arg {arg}}."
    )
  }
  frame
}
