# Whether a formula's term learned from the training rows, judged by its text.

rowwise_functions <- c(
  "(", "+", "-", "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!=",
  "!", "&", "|", "I", "abs", "acos", "as.character", "as.double", "as.factor",
  "as.integer", "as.logical", "as.numeric", "asin", "asinh", "atan", "atanh",
  "cbind", "ceiling", "cos", "cosh", "exp", "expm1", "factor", "floor",
  "ifelse", "is.na", "log", "log10", "log1p", "log2", "offset", "ordered",
  "plogis", "pmax", "pmin", "qlogis", "relevel", "round", "sign", "sin", "sinh",
  "sqrt", "tan", "tanh", "trunc"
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
    quietly(eval(expr, constants, baseenv()))
  }
}

# A single number of breaks spreads them over the range of the batch.
has_fixed_breaks <- function(expr, constants) {
  breaks <- quietly(match.call(base::cut.default, expr)$breaks)
  length(constant_value(breaks, constants)) > 1
}
