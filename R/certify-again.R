# A certificate is a model too, and may be certified again on other rows. For
# that it keeps the `origin` of the model that it holds: its response, and
# fingerprints of the rows that made it.

with_origin <- function(certificate, adapter, request) {
  force(certificate)
  withr::local_preserve_seed()
  # Our own fits have a fingerprint of their own.
  sets <- if (is.null(adapter$compare)) training_sets(adapter, request)
  is_fitted <- !is.null(request$posterior) || request$target == "best" ||
    isTRUE(request$is_picked)
  if (is_fitted && !is.null(request$newdata)) {
    sets <- c(sets, list(list(rows = request$newdata, inputs = adapter$inputs)))
  }
  response <- if (!is.null(adapter$response)) {
    rlang::new_formula(NULL, adapter$response, adapter$home)
  }
  columns <- colnames(request$newdata %||% request$data)
  certificate$origin <- list(
    response = keep_values(response, columns),
    inputs = adapter$inputs, groups = adapter$groups,
    records = unique(c(adapter$records, lapply(sets, new_record)))
  )
  certificate
}

#' @export
model_adapter.pacbayes_certificate <- function(object, ...) { # nolint
  object <- upgrade(object, "certificate")
  predictor <- object$predictor
  origin <- object[["origin"]]
  run <- function(newdata) run_predictor(predictor, newdata, NULL)
  held <- if (!is.null(predictor[["model"]])) {
    held_adapter(predictor, NULL)
  } else if (!is.null(predictor[["voters"]][["fit"]])) {
    read_adapter(predictor$voters$fit, call = NULL)
  }
  known <- list(
    response = origin$response[[2]],
    home = attr(origin$response, ".Environment"),
    inputs = origin$inputs, groups = origin$groups, records = origin$records,
    compare = forest_comparer(predictor[["voters"]])
  )
  # Only its answers show what the `predictor` of a Gibbs posterior gives.
  is_open <- identical(object$prediction, "any")
  way <- function(type) if (is_open || identical(object$prediction, type)) run
  label <- function(newdata) {
    answers <- run(newdata)
    if (is.matrix(answers)) likeliest_class(answers) else answers
  }
  adapter <- new_adapter(
    class = if (!is.null(way("class"))) label,
    prob = way("prob"), numeric = way("numeric"),
    model = object, predictor = if (is.null(way("prob"))) predictor,
    # The model is searched for overlap, but its routes are not the predictor's.
    engine = if (!is.null(held)) replace(held, "route", list(NULL)),
    fields = c(Filter(Negate(is.null), known), held[c(
      "response", "home", "inputs", "drops_blanks", "process", "levels", "n",
      "n_earlier", "is_partial"
    )])
  )
  if (is_open) adapter$types <- NULL
  adapter
}

# Imported trees recognise their whole training set by themselves.
forest_comparer <- function(voters) {
  if (inherits(voters, "pacbayes_cast_forest")) {
    function(rows, truth, call) {
      forest <- list(rows = voters[["rows"]])
      is_held <- holds_training_rows(forest, voters, rows, truth, call)
      if (is_held) "shared" else "unrelated"
    }
  }
}
