# A bound is about a fixed function of one row. These tell whether a formula's
# terms are such functions: from their text, or from how they behave.

rowwise_functions <- c(
  "(", "+", "-", "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=",
  "!", "&", "|", "I", "abs", "acos", "as.character", "as.double", "as.factor",
  "as.integer", "as.logical", "as.numeric", "asin", "asinh", "atan", "atanh",
  "cbind", "ceiling", "cos", "cosh", "exp", "expm1", "factor", "floor",
  "ifelse", "is.na", "log", "log10", "log1p", "log2", "offset", "ordered",
  "plogis", "pmax", "pmin", "qlogis", "round", "sign", "sin", "sinh", "sqrt",
  "tan", "tanh", "trunc"
)

# Whether a variable's value in one row is sure not to depend on other rows.
# Anything unknown is taken to have learned from them, as scale() does.
is_rowwise <- function(expr, constants) {
  if (!is.call(expr) || all(variable_names(expr) %in% names(constants))) {
    return(TRUE)
  }
  name <- sub("^(base|stats)::", "", deparse1(expr[[1]]))
  arguments <- as.list(expr)[-1]
  is_known <- switch(name,
    poly = isTRUE(constant_value(arguments[["raw"]], constants)),
    cut = has_fixed_breaks(expr, constants),
    "%in%" = all(variable_names(expr[[3]]) %in% names(constants)),
    name %in% rowwise_functions
  )
  own <- constants[[name]]
  is_masked <- is.function(own) &&
    !identical(environment(own), asNamespace("stats"))
  is_known && !is_masked && all(vapply(arguments, is_rowwise, TRUE, constants))
}

# The value of `expr` if it needs no data, or else NULL.
constant_value <- function(expr, constants) {
  if (all(variable_names(expr) %in% c(names(constants), "T", "F"))) {
    tryCatch(eval(expr, constants, baseenv()), error = function(error) NULL)
  }
}

# A single number of breaks spreads them over the range of the batch.
has_fixed_breaks <- function(expr, constants) {
  breaks <- tryCatch(
    match.call(base::cut.default, expr)$breaks,
    error = function(error) NULL
  )
  length(constant_value(breaks, constants)) > 1
}

# The expressions that a formula or terms object evaluates in new rows.
formula_variables <- function(formula) {
  terms <- tryCatch(
    stats::terms(formula, allowDotAsName = TRUE),
    error = function(error) NULL
  )
  as.list(attr(terms, "predvars") %||% attr(terms, "variables"))[-1]
}

# poly() and scale() are fixed by a fit, but a term like I(x - mean(x)) is
# computed anew from each batch, and gives itself away by changing in smaller
# ones. `home` is where the functions and constants in `variables` are.
check_rowwise <- function(variables, rows, home, arg, call) {
  for (variable in Filter(is.call, variables)) {
    if (changes_with_batch(variable, rows, home)) {
      stop_pacbayes(
        c(
          "The term {.code {deparse1(variable)}} changes with the other rows in
           {.arg {arg}}, so the model is not a fixed predictor.",
          i = "Replace summaries such as `mean(x)` by numbers, and fit again."
        ),
        call = call
      )
    }
  }
}

# A term that gives no value per row, as mgcv's s() does not, tells nothing.
changes_with_batch <- function(variable, rows, home) {
  n <- nrow(rows)
  used <- intersect(variable_names(variable), colnames(rows))
  rows <- as.data.frame(rows[, used, drop = FALSE])
  evaluate <- function(expr, part) {
    value <- tryCatch(
      suppressWarnings(eval(expr, part, home)),
      error = function(error) NULL
    )
    if (is.atomic(value) && NROW(value) == nrow(part)) value
  }
  together <- evaluate(variable, rows)
  if (is.null(together) || n == 0) {
    return(FALSE)
  }
  fixed <- stats::makepredictcall(together, variable)
  cells <- function(x) {
    matrix(if (is.factor(x)) as.character(x) else unclass(x), NROW(x))
  }
  differs <- function(batch) {
    apart <- evaluate(fixed, rows[batch, , drop = FALSE])
    !is.null(apart) &&
      !isTRUE(all.equal(cells(apart), whole[batch, , drop = FALSE], 1e-10))
  }
  whole <- cells(together)
  half <- seq_len(min(n %/% 2 + 1, 1e4))
  any(vapply(c(lapply(spaced_rows(n, 5), rep, 2), list(half)), differs, TRUE))
}

rowwise_assumption <- "Each row is predicted without regard to the other rows."

check_blueprint_rowwise <- function(blueprint, request, arg) {
  variables <- c(
    formula_variables(blueprint[["terms"]]),
    if (is.null(request$truth)) blueprint[["response"]]
  )
  check_rowwise(
    variables, request[[arg]], formula_home(blueprint), arg, request$call
  )
}
