# The design matrix of a regression, on top of the bridge. A design is a list:
#   names      the coefficients' names
#   intercept  whether there is one
#   plain      where every term is a column of numbers, the positions of those
#              columns in the order of the terms; otherwise NULL
#   contrasts  as model.matrix() records them
#   seen       for each predictor, which of its levels some training row had
#   known      the same, before the latest chunk
#   is_dummy   for each coefficient, whether it comes from labels alone

learn_design <- function(rows, blueprint, intercept, call) {
  columns <- blueprint$columns
  check_limit(sum(columns$width), "coefficients", "data", call)
  is_number <- columns$kind == "numeric"
  if (is.matrix(rows$predictors)) {
    design <- list(
      names = c(if (intercept) "(Intercept)", columns$name),
      intercept = intercept, plain = seq_along(columns$name)
    )
    design$is_dummy <- logical(length(design$names))
  } else {
    terms <- design_terms(blueprint, intercept)
    uses <- term_columns(terms, columns, call)
    first <- model_matrix(terms, rows$predictors[1, , drop = FALSE], NULL, call)
    numbers <- colSums(uses * is_number)
    is_plain <- all(is_number, colSums(uses) == 1)
    design <- list(
      names = colnames(first), intercept = attr(terms, "intercept") == 1,
      plain = if (is_plain) row(uses)[uses],
      contrasts = attr(first, "contrasts"),
      is_dummy = attr(first, "assign") %in% which(numbers == 0)
    )
  }
  if (length(design$names) == 0) {
    stop_pacbayes("The model must have at least one coefficient.", call = call)
  }
  design$seen <- lapply(lengths(columns$levels), logical)
  design
}

# The formula's terms, or for `x, y` those of a sum of the columns.
design_terms <- function(blueprint, intercept) {
  if (!is.null(blueprint$terms)) {
    return(blueprint$terms)
  }
  add <- function(sum, name) call("+", sum, as.name(name))
  sum <- Reduce(add, blueprint$columns$name, as.double(intercept))
  stats::terms(stats::as.formula(call("~", sum), baseenv()))
}

# Which predictors (rows) each term (columns) uses. Refuses terms that
# model.matrix() would get wrong or could not hold.
term_columns <- function(terms, columns, call) {
  count <- length(attr(terms, "term.labels"))
  uses <- matrix(attr(terms, "factors") > 0, ncol = count)
  if (count > 0 && !is.null(attr(terms, "offset"))) {
    uses <- uses[-attr(terms, "offset"), , drop = FALSE]
  }
  if (nrow(uses) != length(columns$name) || any(colSums(uses) == 0)) {
    stop_pacbayes(
      "{.arg formula} must not have its response among the predictors.",
      call = call
    )
  }
  levels <- lengths(columns$levels)
  is_label <- !columns$kind %in% c("numeric", "logical")
  single <- columns$name[is_label & levels < 2]
  if (length(single) > 0) {
    stop_pacbayes(
      c(
        "Column{?s} {.val {single}} must have at least two levels.",
        i = "Leave it out, or if later chunks have more, declare them all with
             `factor(x, levels = )`."
      ),
      call = call
    )
  }
  widths <- pmax(columns$width, levels, 2 * (columns$kind == "logical"))
  size <- sum(round(exp(colSums(uses * log(pmax(widths, 1))))))
  check_limit(size, "coefficients", "data", call)
  uses
}

model_matrix <- function(terms, predictors, contrasts, call) {
  with_context(
    {
      # model.matrix() looks for the offsets' columns, but does not read them.
      variables <- as.list(attr(terms, "variables"))[-1]
      frame <- vector("list", length(variables))
      is_offset <- seq_along(frame) %in% attr(terms, "offset")
      frame[is_offset] <- list(numeric(nrow(predictors)))
      frame[!is_offset] <- predictors
      names(frame) <- vapply(variables, variable_name, "")
      frame <- structure(plain_frame(frame, nrow(predictors)), terms = terms)
      stats::model.matrix(terms, frame, contrasts)
    },
    "The design matrix could not be built.", call
  )
}

# The name that model.frame() gives a variable.
variable_name <- function(x) {
  paste(deparse(x, 500L, backtick = !is.symbol(x)), collapse = " ")
}

# The columns of the design matrix as the core takes them: a list of vectors and
# matrices, with NULL for the intercept. Plain numbers are not copied.
design_parts <- function(design, blueprint, predictors, call) {
  ones <- if (design$intercept) list(NULL)
  if (is.matrix(predictors)) {
    return(c(ones, list(predictors)))
  }
  if (!is.null(design$plain)) {
    return(c(ones, unclass(predictors)[design$plain]))
  }
  cells <- as.double(nrow(predictors)) * length(design$names)
  check_limit(cells, "cells", "data", call)
  terms <- with_context(
    design_terms(blueprint, design$intercept), "The model is damaged.", call
  )
  list(model_matrix(terms, predictors, design$contrasts, call))
}

note_seen_levels <- function(design, predictors) {
  design$known <- design$seen
  for (j in which(lengths(design$seen) > 0)) {
    counts <- tabulate(predictors[[j]], length(design$seen[[j]]))
    design$seen[[j]] <- design$seen[[j]] | counts > 0
  }
  design
}

is_design <- function(x, columns, size) {
  is_levels <- function(v) {
    is.list(v) && all(vapply(v, is.logical, TRUE)) && !anyNA(unlist(v)) &&
      identical(lengths(v), lengths(columns$levels))
  }
  is_order <- function(v) {
    is.integer(v) && identical(sort(v, na.last = TRUE), seq_along(columns$name))
  }
  is.list(x) && all(
    is.character(x[["names"]]), length(x[["names"]]) == size,
    rlang::is_bool(x[["intercept"]]), is_levels(x[["seen"]]),
    is_levels(x[["known"]]), is.null(x[["plain"]]) || is_order(x[["plain"]])
  )
}

# `rows` has `predictors`, `response` and `offset`, as the bridge gives them.
# Leaves out those that are incomplete, and adds their count to `dropped`.
complete_rows <- function(rows, call) {
  rows$offset <- check_offset(rows$offset, length(rows$response), call)
  parts <- rows[c("predictors", "response", "offset")]
  parts <- parts[vapply(parts, anyNA, TRUE)]
  if (length(parts) == 0) {
    return(rows)
  }
  is_complete <- Reduce(`&`, lapply(parts, stats::complete.cases))
  if (!any(is_complete)) {
    stop_pacbayes("Every row has a missing value.", call = call)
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
  take_bridged_rows(rows, which(is_kept))
}

take_bridged_rows <- function(rows, index) {
  rows$predictors <- rows$predictors[index, , drop = FALSE]
  rows$response <- rows$response[index]
  rows$offset <- rows$offset[index]
  rows
}

check_offset <- function(offset, size, call) {
  if (is.null(offset)) {
    return(NULL)
  }
  if (length(offset) != size || any(is.infinite(offset))) {
    stop_pacbayes("The offset must be one finite number per row.", call = call)
  }
  as.double(offset)
}

# Rows of `data` with their response, read as `blueprint` says.
replay_rows <- function(blueprint, data, truth, arg, call) {
  rows <- bridge_replay(blueprint, data, arg, call)
  rows$response <- bridge_truth(blueprint, data, truth, arg, call)
  rows$dropped <- 0
  rows
}
