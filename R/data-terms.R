# The terms of a formula. terms() takes time and memory in at least the square
# of the number of variables, and overflows the stack on some thousands. So a
# formula that only adds and removes variables is read here instead.

# The expressions that `terms` evaluates in the rows, as a list.
term_variables <- function(terms) as.list(attr(terms, "variables"))[-1]

# The terms of `formula`, without variables that it only removes (`. - id`).
used_terms <- function(formula, data) {
  sum <- read_sum(formula, data)
  if (!is.null(sum)) {
    home <- environment(formula)
    return(sum_terms(formula[[2]], sum$variables, sum$intercept, home))
  }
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

# The columns of `data` that are the predictors just as they are, or NULL if
# `formula` asks for more than that.
plain_inputs <- function(formula, data) {
  variables <- unlist(read_sum(formula, data)$variables, use.names = FALSE)
  are_columns <- variable_names(formula[[3]]) %in% c(".", names(data))
  if (is.character(variables) && all(are_columns)) variables
}

# The names that the predictors of `formula` are made from.
formula_inputs <- function(formula, data) {
  plain_inputs(formula, data) %||%
    variable_names(used_terms(formula, data)[[3]])
}

# The `variables` that `formula` adds up, as calls and as strings for names, and
# whether it has an `intercept`. NULL if it is no such sum.
read_sum <- function(formula, data) {
  sum <- summands(formula[[3]])
  keys <- vapply(sum$parts, summand_key, "")
  if (anyNA(keys) || summand_key(formula[[2]]) %in% keys[sum$is_added]) {
    return(NULL)
  }
  is_number <- vapply(sum$parts, is.numeric, TRUE)
  says_intercept <- unlist(sum$parts[is_number]) == sum$is_added[is_number]
  # R keeps an offset whatever its sign.
  is_added <- sum$is_added | vapply(sum$parts, rlang::is_call, TRUE, "offset")
  if ("." %in% keys && !has_names(names(data))) {
    stop_pacbayes("Every column of {.arg data} must have a name.")
  }
  dot <- setdiff(names(data), all.vars(formula[[2]]))
  keys <- lapply(keys[!is_number], function(key) if (key == ".") dot else key)
  from <- rep(which(!is_number), lengths(keys))
  keys <- as.character(unlist(keys))
  # A variable stands where it was first added after it was last removed.
  removals <- rev(which(!is_added[from]))
  removed <- removals[match(keys, keys[removals])]
  kept <- which(is.na(removed) | seq_along(keys) > removed)
  kept <- kept[!duplicated(keys[kept])]
  is_call <- vapply(sum$parts, is.call, TRUE)[from]
  variables <- replace(as.list(keys), is_call, sum$parts[from[is_call]])
  list(variables = variables[kept], intercept = rev(c(TRUE, says_intercept))[1])
}

# The `parts` that `expr` joins by `+` and `-`, and whether each `is_added`. A
# long sum nests to the left, too deeply for recursion.
summands <- function(expr) {
  parts <- list()
  is_added <- logical()
  while (rlang::is_call(expr, c("+", "-", "("))) {
    if (rlang::is_call(expr, "-", 1)) expr <- call("-", 1, expr[[2]])
    if (length(expr) == 3) {
      inner <- summands(expr[[3]])
      found <- if (all(inner$is_added)) rev(inner$parts) else list(expr[[3]])
      at <- length(parts) + seq_along(found)
      parts[at] <- found
      is_added[at] <- rlang::is_call(expr, "+")
    }
    expr <- expr[[2]]
  }
  list(parts = c(list(expr), rev(parts)), is_added = c(TRUE, rev(is_added)))
}

# What tells one part of a sum from another, or `NA` if it is no single variable
# or intercept. The line break keeps a call apart from a column of that name.
summand_key <- function(part) {
  if (is.name(part)) {
    return(as.character(part))
  }
  operators <- c("+", "-", "(", ":", "*", "/", "^", "%in%", "~")
  is_single <- is.call(part) && !rlang::is_call(part, operators) ||
    is_number(part) && part %in% 0:1
  if (is_single) paste0("\n", deparse1(part)) else NA_character_
}

# What terms() gives for a sum of `variables`, but for the "factors", whose size
# is the square of their number. `response` may be NULL.
sum_terms <- function(response, variables, intercept, home) {
  is_name <- vapply(variables, is.character, TRUE)
  variables[is_name] <- lapply(variables[is_name], as.name)
  is_offset <- !is_name
  is_offset[!is_name] <- vapply(
    variables[!is_name], rlang::is_call, TRUE, "offset"
  )
  right <- add_up(if (length(variables) > 0) variables else list(1))
  if (!intercept) right <- call("-", right, 1)
  structure(
    as.call(c(quote(`~`), response, right)),
    variables = as.call(c(quote(list), response, variables)),
    term.labels = variable_labels(variables[!is_offset]),
    offset = if (any(is_offset)) which(is_offset) + !is.null(response),
    order = rep(1L, sum(!is_offset)), intercept = as.integer(intercept),
    response = as.integer(!is.null(response)), class = c("terms", "formula"),
    .Environment = home
  )
}

# The sum of the `parts` as a call, in blocks so that it nests only a little.
add_up <- function(parts) {
  if (length(parts) > 100) {
    blocks <- split(parts, (seq_along(parts) - 1L) %/% 100L)
    return(add_up(lapply(unname(blocks), add_up)))
  }
  Reduce(function(sum, part) as.call(c(quote(`+`), sum, part)), parts)
}

# The names that terms() gives the variables, and so their coefficients.
variable_labels <- function(variables) {
  vapply(variables, deparse1, "", backtick = TRUE, control = NULL)
}

# Terms without a response, as model.matrix() needs them.
whole_terms <- function(terms) {
  if (!is.null(attr(terms, "factors"))) {
    return(terms)
  }
  labels <- variable_labels(term_variables(terms))
  used <- setdiff(seq_along(labels), attr(terms, "offset"))
  factors <- matrix(0L, length(labels), length(used))
  dimnames(factors) <- list(labels, labels[used])
  factors[cbind(used, seq_along(used))] <- 1L
  structure(terms, factors = if (length(used) > 0) factors else integer())
}
