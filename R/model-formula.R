# What most models that were fitted by a formula have in common.

# A field of a model, whatever its class makes of `[[`.
model_field <- function(model, name) {
  if (is.list(model)) .subset2(model, name) else attr(model, name, exact = TRUE)
}

# The model's two-sided formula or terms, or NULL.
model_terms <- function(model) {
  terms <- model_field(model, "terms")
  # formula() would take the first column of a data frame as its response.
  if (!inherits(terms, "formula") && !is.data.frame(model)) {
    terms <- quietly(stats::formula(model))
  }
  if (inherits(terms, "formula") && length(unclass(terms)) == 3) terms
}

# The fields of an adapter that follow from the `terms`, which may be NULL, and
# from the model `frame` if the fit kept it. A fit without terms may still name
# the `columns` that it reads.
formula_fields <- function(terms, frame = NULL, columns = NULL) {
  if (is.null(terms)) {
    return(without_nulls(list(inputs = columns)))
  }
  variables <- attr(terms, "predvars") %||% attr(terms, "variables")
  inputs <- variable_names(unclass(terms)[[3]])
  if (!is.data.frame(frame) || is.null(variables)) frame <- NULL
  is_raw <- all(vapply(as.list(variables)[-1], is.name, TRUE))
  make_frame <- function(rows) {
    rows <- row_frame(rows)
    stats::model.frame(stats::delete.response(terms), rows, na.action = NULL)
  }
  list(
    response = (variables %||% unclass(terms))[[2]], home = environment(terms),
    inputs = if (!"." %in% inputs) inputs,
    training_rows = if (is_raw && NROW(frame) > 0) frame,
    seen = new_seen(list(processed_trace(frame[-1], frame[[1]], make_frame)))
  )
}

# The training `rows` as a model keeps them, which is as `step` makes them.
processed_trace <- function(rows, truth, step) {
  new_trace(rows, truth, process = by_rows(step), form = "processed")
}

# The rows, with `NA` for each label that is not among the training `levels` of
# its column. One such label would otherwise stop the whole batch. It signals
# those rows, for with_answers().
blank_unseen <- function(rows, levels) {
  if (!is.list(levels) || length(levels) == 0) {
    return(rows)
  }
  rows <- row_frame(rows)
  names <- sub("^(as[.])?factor[(](.*)[)]$", "\\2", names(levels))
  for (j in which(names %in% names(rows))) {
    x <- rows[[names[j]]]
    is_unseen <- !label_text(x) %in% c(levels[[j]], NA)
    if (any(is_unseen)) {
      rlang::signal("", "pacbayes_blanked", rows = which(is_unseen))
    }
    if (names[j] != names(levels)[j]) {
      rows[[names[j]]][is_unseen] <- NA
    } else if (any(is_unseen) || !column_kind(x) %in% label_kinds) {
      rows[[names[j]]] <- factor(
        label_text(x), levels[[j]], ordered = is.ordered(x)
      )
    }
  }
  rows
}

# The rows for a model that reads its columns by position, as a matrix unless
# `takes_frame`. From wider rows, the `inputs` are picked by name. Rows of the
# right width in another order may be deployed so or not, and are refused.
model_columns <- function(rows, inputs, takes_frame = FALSE) {
  names <- colnames(rows)
  if (length(inputs) > 0 && all(inputs %in% names)) {
    if (length(names) > length(inputs)) {
      rows <- rows[, match(inputs, names), drop = FALSE]
    } else if (!identical(names, inputs)) {
      stop_pacbayes(c(
        "The columns of {.arg newdata} are not in the training order, and this
         model reads them by position.",
        i = "Put them in the order {.val {inputs}}."
      ))
    }
  }
  if (is.data.frame(rows) && !takes_frame) as.matrix(rows) else rows
}

# The predict_ways() of a model that was fitted either by a formula, whose
# factors had these `levels`, or to a matrix with the columns `inputs`.
formula_ways <- function(object, inputs = NULL, levels = object$xlevels, ...) {
  prepare <- if (is.null(model_terms(object))) {
    function(rows) model_columns(rows, inputs)
  } else {
    function(rows) row_frame(blank_unseen(rows, levels))
  }
  predict_ways(object, prepare, ...)
}

# The arguments of a stored call, without the quosures that some wrappers pass.
call_arguments <- function(object) {
  stored <- model_field(object, "call") %||% attr(object, "call", exact = TRUE)
  arguments <- if (is.call(stored)) as.list(stored)[-1] else list()
  arguments <- lapply(arguments, function(x) {
    if (rlang::is_quosure(x)) rlang::quo_squash(x) else x
  })
  stats::setNames(arguments, rlang::names2(arguments))
}

# Those of `arguments` that R would match to `name`, in full or in part.
matched_arguments <- function(arguments, name) {
  given <- names(arguments)
  arguments[nzchar(given) & startsWith(name, given)]
}

# Whether the stored call gives one of the arguments `names`, and not as NULL.
is_called_with <- function(object, names) {
  arguments <- without_nulls(call_arguments(object))
  any(lengths(lapply(names, matched_arguments, arguments = arguments)) > 0)
}
