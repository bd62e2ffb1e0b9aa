# The predictor that every model takes: the model itself, run through its
# adapter or through the user's `predictor`.
#
#   model, arguments   what read_adapter() is called with
#   predictor          the user's function, or NULL
#   type               "class", "prob", "numeric", or "draw" for a drawn number
#   levels, is_ordered the factor that labels are returned as
#   packages           what a new R process must load to find the methods
#   adapter            the class whose method of model_adapter() was certified
#   has_raw_odds       TRUE if it was saved in format 6 or before
# One of probabilities can also have:
#   event      the class that a `predictor` of one column is about
#   threshold  the event's probability from which on it is the label
#   confidence the likeliest class's probability below which there is no label
# The predictor of a fold can also have:
#   factors    its training factors, without rows. It is not asked about a row
#              with another label.
#   hidden     the name of a column that it was judged without
#   blueprint  how rows become the matrix that its learner was given
#   classes    the labels that its codes 0, 1 and so on stand for

# The predictor of the adapter's own object, which keep_predictor() makes fit to
# be stored. `truth` is the outcomes of some rows, for what the adapter does not
# know.
model_predictor <- function(adapter, predictor, truth, type) {
  model <- adapter$object
  levels <- known_levels(adapter, predictor, truth)
  is_ordered <- if (identical(levels, adapter$levels)) adapter$is_ordered
  live <- new_predictor(
    "model",
    model = model, arguments = adapter$arguments, predictor = predictor,
    type = type, levels = levels %||% levels(truth),
    is_ordered = is_ordered %||% is.ordered(truth),
    packages = method_packages(model), adapter = adapter_class(model)
  )
  if (is.null(predictor)) live <- with_undo(live, adapter$undo)
  structure(live, opened = adapter)
}

# A user's `predictor` may turn the model's codes into other labels.
known_levels <- function(adapter, predictor, truth) {
  own <- adapter$levels
  is_alike <- all(levels(truth) %in% own) || all(own %in% levels(truth))
  if (is.null(predictor) || is_alike) own
}

method_packages <- function(model) {
  homes <- method_homes(model, c("predict", "model_adapter"))
  names <- vapply(Filter(isNamespace, homes), environmentName, "")
  setdiff(c(names, attr(class(model), "package")), ".GlobalEnv")
}

has_user_predict <- function(model) {
  !all(vapply(method_homes(model, "predict"), isNamespace, TRUE))
}

# Where the methods of the `generics` for a model's classes were written.
method_homes <- function(model, generics) {
  classes <- rep(class(model), each = length(generics))
  methods <- without_nulls(unname(Map(find_method, generics, classes)))
  lapply(lapply(methods, environment), topenv)
}

find_method <- function(generic, class) {
  utils::getS3method(generic, class, optional = TRUE, envir = topenv())
}

adapter_class <- function(model) {
  has_method <- function(class) !is.null(find_method("model_adapter", class))
  Find(has_method, class(model))
}

#' @export
run_predictor.pacbayes_run_model <- function(predictor, newdata) { # nolint
  if (isTRUE(predictor[["has_raw_odds"]])) {
    rlang::local_options(pacbayes.raw_odds = TRUE)
  }
  rows <- check_rows(newdata, "newdata")
  is_hidden <- colnames(rows) %in% predictor[["hidden"]]
  if (any(is_hidden)) rows <- rows[, !is_hidden, drop = FALSE]
  known <- known_rows(rows, predictor[["factors"]])
  values <- if (any(known$are_known)) ask_model(predictor, known$rows)
  values <- spread_answers(values, known$are_known, predictor)
  if (!is.null(predictor[["threshold"]])) {
    values <- threshold_labels(values, predictor$event, predictor$threshold)
  }
  if (!is.null(predictor[["confidence"]])) {
    values <- confident_labels(values, predictor$confidence)
  }
  if (is.numeric(values)) {
    return(values)
  }
  if (!is.null(predictor[["classes"]])) {
    values <- predictor$classes[as.integer(as.character(values)) + 1]
  }
  label_factor(values, predictor$levels, predictor[["is_ordered"]])
}

# What was certified of it, such as a threshold, is about the probabilities that
# AdaBoost gave then: the softmax of the scores. A fit may lie anywhere in its
# model, so the predictor is marked rather than the fit.
#' @export
from_format_6.pacbayes_run_model <- function(x) { # nolint
  replace(x, "has_raw_odds", TRUE)
}

# The `rows` whose labels are all among the levels of `factors`, coded as those
# are, and which rows `are_known` so.
known_rows <- function(rows, factors) {
  are_known <- rep(TRUE, nrow(rows))
  at <- match(names(factors), colnames(rows))
  if (all(is.na(at))) {
    return(list(rows = rows, are_known = are_known))
  }
  columns <- as.list(row_frame(rows))
  for (j in which(!is.na(at))) {
    x <- columns[[at[j]]]
    codes <- match_labels(x, levels(factors[[j]]))
    are_known <- are_known & (!is.na(codes) | is.na(x))
    columns[[at[j]]] <- `attributes<-`(codes, attributes(factors[[j]]))
  }
  rows <- slice_rows(new_data_frame(columns, nrow(rows)), are_known)
  list(rows = rows, are_known = are_known)
}

# A stored predictor reads its model's adapter at each call. An opened one
# carries it.
held_adapter <- function(predictor) {
  attr(predictor, "opened") %||% load_adapter(predictor)
}

load_adapter <- function(predictor) {
  with_context(
    lapply(predictor[["packages"]], loadNamespace),
    "A package that the model needs could not be loaded."
  )
  certified <- predictor[["adapter"]]
  if (!is.null(certified) && is.null(find_method("model_adapter", certified))) {
    stop_pacbayes(
      "The model was certified through `model_adapter.{certified}()`, which must
       be defined for it to predict."
    )
  }
  read_adapter(predictor[["model"]], predictor[["arguments"]])
}

# A label, a number or a row of probabilities for each row.
ask_model <- function(predictor, rows) {
  adapter <- held_adapter(predictor)
  model <- predictor[["model"]]
  own <- predictor[["predictor"]]
  type <- predictor$type
  blueprint <- predictor[["blueprint"]]
  if (!is.null(blueprint)) {
    replayed <- bridge_replay(blueprint, rows)$predictors
    rows <- predictor_matrix(blueprint, replayed)
  }
  ask <- function(rows) {
    values <- with_context(
      if (is.null(own)) adapter$predict(rows, type) else own(model, rows),
      "The model could not predict. If it needs a `predictor`, give one."
    )
    if (type == "prob") {
      return(check_chances(values, nrow(rows), predictor))
    }
    check_predicted(as_column(values), nrow(rows), type)
  }
  tryCatch(ask(rows), pacbayes_error = function(error) {
    ask_complete_rows(ask, rows, adapter$inputs, predictor, error) %||%
      stop(error)
  })
}

# Some models drop the rows that have a missing value, and others stop at one,
# in a column that they read or in any. Those rows get `NA`. Gives NULL if that
# was not the cause of the `error`.
ask_complete_rows <- function(ask, rows, inputs, predictor, error) {
  has_dropped <- inherits(error, "pacbayes_row_count")
  if (!has_dropped && is.null(error$parent)) {
    return(NULL)
  }
  ask_where <- function(columns, may_be_none) {
    is_complete <- is_complete_row(rows, columns)
    values <- if (any(is_complete) && !all(is_complete)) {
      quietly(ask(slice_rows(rows, which(is_complete))))
    }
    if (!is.null(values) || may_be_none && !any(is_complete)) {
      spread_answers(values, is_complete, predictor)
    }
  }
  ask_where(inputs, has_dropped || any(inputs %in% colnames(rows))) %||%
    ask_where(NULL, has_dropped)
}
