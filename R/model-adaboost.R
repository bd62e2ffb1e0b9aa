# The structure of a fit has its `voters`, their `posterior`, the `rounds` by
# which boosting came to that, and the `prior`: what its pool has seen.

#' @export
model_adapter.pacbayes_adaboost <- function(object, ..., rounds = NULL) { # nolint
  object <- upgrade(object, "adaboost")
  blueprint <- object$blueprint
  way <- predict_ways(object)
  is_ordered <- blueprint$response_kind == "ordered"
  posterior <- boost_posterior(object, rounds)
  kept <- first_rounds(object, rounds)
  traces <- boost_traces(object)
  adapter_fields(
    class = way("class", rounds), prob = way("prob", rounds),
    levels = blueprint$levels, is_ordered = is_ordered, model = object,
    n = object$n - rows_given_apart(object), seen = new_seen(traces),
    has_case_weights = object[["has_case_weights"]], settings = "rounds",
    takes_new_labels = TRUE,
    assumptions = if (length(blueprint[["learned"]]) > 0) {
      say("In prediction, each row's value of {toString(blueprint$learned)} does
           not depend on the other rows.")
    },
    structure = new_structure(
      "pool",
      posterior = posterior, noun = "voter", prior = new_seen(traces["pool"]),
      rounds = lapply(object[c("chosen", "weights")], `[`, kept),
      voters = new_voters(
        "boost", length(posterior), blueprint$levels,
        is_ordered = is_ordered, fit = object
      ),
      is_calibrated = !is.null(boost_calibration(object))
    ),
    fields = blueprint_fields(blueprint)
  )
}

# The fields of an adapter that follow from the bridge's `blueprint`.
blueprint_fields <- function(blueprint) {
  variables <- term_variables(blueprint[["terms"]])
  list(
    response = blueprint[["response"]], home = formula_home(blueprint),
    inputs = blueprint[["inputs"]], is_own = TRUE,
    is_rowwise = all(vapply(variables, is.name, TRUE))
  )
}

# Validation rows that were no part of the data, so that neither a wrapper nor
# the user's `data` need hold them.
rows_given_apart <- function(fit) {
  validation <- fit[["validation"]]
  if (is.null(validation) || !is.null(validation$rows)) 0L else validation$n
}

# A sample of all the training rows may miss a small validation set, which is
# the likeliest to be mistaken for new rows. Stumps on declared levels owe
# nothing to the rows that they were shown, unless those are the very same.
boost_traces <- function(fit) {
  replay <- by_rows(function(rows) {
    bridge_replay(fit$blueprint, rows, "data")$predictors
  })
  trace <- function(rows, ...) {
    new_trace(fingerprint = rows, process = replay, form = "bridged", ...)
  }
  held <- fit[["validation"]]
  is_apart <- rows_given_apart(fit) > 0
  pool <- fit[["voters"]]
  list(
    fit = trace(fit$fingerprint),
    held = if (!is.null(held)) {
      trace(held$fingerprint, role = if (is_apart) "apart" else "hint")
    },
    inputs = if (!is.null(held$inputs)) {
      new_trace(
        inputs = held$inputs$columns, fingerprint = held$inputs$fingerprint,
        has_truth = FALSE, role = "apart"
      )
    },
    pool = if (!is.null(pool)) {
      trace(
        if (pool$uses_rows) pool$fingerprint,
        checksums = pool$fingerprint$checksum, role = "apart",
        made = "the pool of voters was trained on"
      )
    }
  )
}
