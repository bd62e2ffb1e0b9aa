# Formulas, for the bridge. A blueprint keeps no environment, which could hold
# the training data: it keeps only the values that the formula names.

# The model frame of `formula` in `data`, and its part of the blueprint.
parse_formula <- function(formula, data) {
  home <- environment(formula) %||% globalenv()
  named <- variable_names(formula)
  used <- if ("." %in% named) names(data) else named
  check_unique_names(names(data), used, "data")
  outside <- setdiff(named, c(names(data), "."))
  lost <- outside[!vapply(outside, exists, TRUE, envir = home)]
  if (length(lost) > 0) stop_lost_columns(lost, names(data), "data")
  terms <- used_terms(formula, data)
  frame <- with_context(
    term_frame(terms, data, home), "`formula` could not be evaluated in `data`."
  )
  # Each call keeps what it learned from these rows, such as a spline's knots.
  variables <- term_variables(terms)
  calls <- which(vapply(variables, is.call, TRUE))
  fixed <- Map(stats::makepredictcall, unclass(frame)[calls], variables[calls])
  attr(terms, "predvars") <- as.call(
    c(quote(list), replace(variables, calls, fixed))
  )
  constants <- formula_constants(unname(fixed), names(data), nrow(data), home)
  environment(terms) <- baseenv()
  predictors <- stats::delete.response(terms)
  read <- variable_names(attr(predictors, "predvars"))
  is_learned <- !vapply(variables[calls], is_rowwise, TRUE, constants)
  list(frame = frame, blueprint = list(
    terms = predictors, response = attr(terms, "predvars")[[2]],
    constants = constants,
    inputs = setdiff(read, names(constants)),
    learned = names(frame)[calls[is_learned]], response_name = names(frame)[1]
  ))
}

# As model.frame(), whose time grows as the square of the number of variables.
term_frame <- function(terms, data, home) {
  variables <- attr(terms, "predvars") %||% attr(terms, "variables")
  columns <- data[names(data) %in% variable_names(variables)]
  values <- eval(variables, list2env(blank_declared(columns), parent = home))
  names(values) <- vapply(term_variables(terms), variable_name, "")
  rows <- vapply(values, NROW, 0)
  for (name in names(values)[rows != nrow(data)]) {
    stop_pacbayes(
      "The formula must give one value for each of the {nrow(data)} row{?s}, but
       {.code {name}} gives {rows[[name]]}."
    )
  }
  new_data_frame(values, nrow(data), terms = terms)
}

# A term such as `log(x)` would read a declared missing code as a number.
blank_declared <- function(data) {
  for (j in cpp_special_columns(data)) {
    x <- .subset2(data, j)
    has_codes <- is.object(x) && is.atomic(x) && !is.factor(x)
    is_missing <- if (has_codes) is.na(plain_column(x))
    if (any(is_missing)) data[[j]][is_missing] <- NA
  }
  data
}

# The response `y` of `formula` in `data`, and its part of the blueprint.
parse_response <- function(formula, data) {
  formula[[3]] <- 1
  parsed <- parse_formula(formula, data)
  fields <- c("response", "constants", "learned", "response_name")
  list(y = parsed$frame[[1]], blueprint = parsed$blueprint[fields])
}

read_offset <- function(frame) {
  with_context(stats::model.offset(frame), "The offset must be numeric.")
}

# The functions and settings that the `variables` take from outside the data and
# base R. A vector with a value for each row is a column, not a setting.
formula_constants <- function(variables, columns, rows, home) {
  calls <- Filter(is.call, variables)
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
  with_context(
    term_frame(blueprint$terms, data, formula_home(blueprint)),
    paste0("The model's formula could not be evaluated in `", arg, "`.")
  )
}
