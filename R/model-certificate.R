# A certificate is a model too, and may be certified again on other rows. For
# that it keeps the `origin` of its predictor.

# `seen` has all the rows that made the predictor, and `rows` show which of the
# response's variables are columns.
new_origin <- function(adapter, seen, rows) {
  response <- if (!is.null(adapter$response)) {
    rlang::new_formula(NULL, adapter$response, adapter$home)
  }
  # Our own fits have a better record of their `data`.
  if (isTRUE(adapter$is_own)) {
    seen$traces <- traces_of(seen, c("training", "apart"))
  }
  list(
    response = keep_values(response, colnames(rows)), inputs = adapter$inputs,
    traces = plain_traces(seen), n = seen$n, groups = seen$groups,
    has_case_weights = adapter$has_case_weights,
    # A response that is still transformed shows its scale itself.
    scale = if (!identical(adapter$response, adapter$scale$response)) {
      adapter$scale
    }
  )
}

#' @export
model_adapter.pacbayes_certificate <- function(object, ...) { # nolint
  object <- upgrade(object, "certificate")
  predictor <- object[["predictor"]]
  origin <- object[["origin"]]
  run <- function(newdata) predict(object, newdata)
  held <- inner_adapter(predictor)
  traces <- held_traces(predictor, held)
  if (!is.null(origin$scale$redo) && is.null(held$scale)) {
    traces <- with_redo(traces, origin$scale)
  }
  # Only its answers show what the `predictor` of a Gibbs posterior gives.
  is_open <- identical(object$prediction, "any")
  way <- function(type) if (is_open || identical(object$prediction, type)) run
  label <- function(newdata) {
    answers <- run(newdata)
    if (is.matrix(answers)) likeliest_class(answers) else answers
  }
  adapter_fields(
    class = if (!is.null(way("class"))) label,
    prob = way("prob"), numeric = way("numeric"), has_types = !is_open,
    predictor = if (is.null(way("prob"))) predictor,
    response = origin$response[[2]] %||% held$response,
    home = attr(origin$response, ".Environment") %||% held$home,
    inputs = origin$inputs %||% held$inputs, levels = held$levels,
    has_case_weights = origin$has_case_weights %||% held$has_case_weights,
    caveats = held$caveats,
    is_own = held$is_own, scale = origin$scale, seen = new_seen(
      c(restore_traces(origin$traces, traces), traces),
      origin[["n"]] %||% held$n, origin$groups
    )
  )
}

# The adapter of the one model that a predictor runs, or NULL.
inner_adapter <- function(predictor) {
  if (!is.null(predictor[["model"]])) {
    held_adapter(predictor)
  } else if (!is.null(predictor[["voters"]][["fit"]])) {
    read_adapter(predictor$voters$fit)
  }
}

# What the models in a predictor know of their rows. Those of a fold's model are
# among all the folds' rows, unless they came from elsewhere.
held_traces <- function(predictor, held = inner_adapter(predictor)) {
  voters <- predictor[["voters"]]
  if (inherits(voters, "pacbayes_cast_forest")) {
    return(list(new_trace(recognises = function(rows, truth) {
      holds_training_rows(voters["rows"], voters, rows, truth)
    })))
  }
  folds <- predictor[["predictors"]] %||% voters[["predictors"]]
  traces <- unlist(lapply(folds, held_traces), recursive = FALSE)
  is_apart <- function(x) x$role == "apart" || x$form == "unprepared"
  c(held$seen$traces, Filter(is_apart, traces))
}
