# Reads training rows for boosting over `pool`, and returns what the bridge
# does. The predictors and classes are the pool's; only the response is the
# caller's. `first` and `second` are a formula and data, or else `x` and `y`.
bridge_pool <- function(pool, first, second, is_xy) {
  blueprint <- pool$blueprint
  arg <- if (is_xy) "x" else "data"
  if (!is_xy) check_formula(first)
  data <- if (is_xy) as_rows(first, 1, blueprint$columns$name[1]) else second
  data <- check_data(data, keep_matrix = is_xy, arg)
  check_has_rows(data, arg)
  if (is_xy) {
    y <- check_y(second, nrow(data))
  } else {
    check_pool_formula(first, data, blueprint)
    parsed <- parse_response(first, data)
    y <- parsed$y
    blueprint <- with_response(blueprint, parsed$blueprint)
  }
  x <- bridge_replay(blueprint, data, arg)$predictors
  y <- read_response(y, "classification", blueprint$response_name)
  rows <- drop_unlabelled(x, y, blueprint$response_name)
  check_limit(as.double(length(rows$response)) * pool$size, "pool_cells", arg)
  rows$response <- pool_classes(rows$response, blueprint)
  c(rows, list(blueprint = blueprint))
}

# The blueprint with the response that parse_response() found in its place.
with_response <- function(blueprint, new) {
  fields <- c("response", "response_name")
  blueprint[fields] <- new[fields]
  blueprint$learned <- union(blueprint$learned, new$learned)
  added <- setdiff(names(new$constants), names(blueprint$constants))
  blueprint$constants <- c(blueprint$constants, new$constants[added])
  blueprint
}

# A formula that leaves out one of the pool's columns asks for what cannot be.
check_pool_formula <- function(formula, data, blueprint) {
  named <- formula_inputs(formula, data)
  lost <- setdiff(intersect(blueprint$inputs, names(data)), named)
  if (length(named) > 0 && length(lost) > 0) {
    stop_pacbayes(c(
      "{.arg formula} leaves out {.val {lost}}, which {.arg voters} use.",
      i = "Give the formula that made the pool, or make another pool."
    ))
  }
}

# The labels `y` as a factor of the pool's classes.
pool_classes <- function(y, blueprint) {
  class <- match_labels(y, blueprint$classes)
  if (anyNA(class)) {
    stop_pacbayes(c(
      "{.val {blueprint$response_name}} has labels that {.arg voters} never
       vote for: {.val {unique(as.character(y[is.na(class)]))}}.",
      i = "The pool's classes are {.val {blueprint$classes}}."
    ))
  }
  structure(class, levels = blueprint$classes, class = "factor")
}
