# cross_vote() as a model. Its structure has the `fit`, and unless that is a
# regression its `voters`. With `is_refit`, it stands for the model that was
# fitted to all the rows, and the voters are only a yardstick for that.

#' @export
model_adapter.pacbayes_cross_vote <- function(object, ..., is_refit = FALSE) { # nolint
  object <- upgrade(object, "cross_vote")
  folds <- folds_predictor(object)
  refit <- with_model(object[["refit_predictor"]], object[["refit"]])
  predictor <- if (is_refit) refit else folds
  run <- function(newdata) run_predictor(predictor, newdata)
  is_median <- is_regression(object)
  kind <- if (is_median) "median" else "vote"
  count <- length(object$models)
  trace <- function(name, ...) {
    new_trace(inputs = object$inputs, fingerprint = object[[name]], ...)
  }
  traces <- c(
    list(trace("fingerprint"), trace("input_fingerprint", has_truth = FALSE)),
    held_traces(list(predictors = c(fold_predictors(object), list(refit))))
  )
  groups <- record_groups(object[["group_name"]], object$votes$groups)
  parts <- if (is_refit) list(refit) else fold_predictors(object)
  adapter_fields(
    class = if (!is_median) run, numeric = if (is_median) run,
    hint = if (is_refit) refit_hint else if (!is_median) folds_hint,
    response = object$formula[[2]], home = environment(object$formula),
    levels = object$levels, is_ordered = object$votes$is_ordered,
    inputs = object$inputs, n = object$n, is_own = TRUE, model = object,
    seen = new_seen(traces, groups = groups), predictor = predictor,
    has_case_weights = read_adapter(object$models[[1]])$has_case_weights,
    is_rowwise = all(vapply(parts, is_rowwise_predictor, TRUE)),
    structure = new_structure(
      if (is_refit) "refit" else "folds",
      fit = object, voters = folds[["voters"]], noun = "model",
      posterior = if (!is_refit) uniform_weights(count)
    ),
    subject = if (is_refit) {
      "the model refitted on all the rows"
    } else {
      sprintf("the %s of these %d models", kind, count)
    },
    assumptions = if (is_refit) deploy_assumption else no_refit_assumption
  )
}

folds_hint <- "A vote has no probabilities. If it was meant to be a regression
  of whole numbers, write the response as `as.numeric(y)`."

refit_hint <- "For anything else, certify `fit$refit` itself on `newdata`."

no_refit_assumption <- "You predict with these models. A refit on all the rows,
  or an average of their probabilities or numbers, is not covered."

deploy_assumption <- "You predict with `predict()` on this certificate."

# A model is stored once, beside its `predictor`, unless that has a leaner copy.
with_model <- function(predictor, model) {
  if (inherits(predictor, "pacbayes_run_model")) {
    predictor["model"] <- list(predictor[["model"]] %||% model)
  }
  predictor
}

fold_predictors <- function(object) {
  Map(with_model, object$predictors, object$models)
}

is_regression <- function(object) !is.null(object[["residuals"]])

folds_predictor <- function(object) {
  predictors <- fold_predictors(object)
  if (is_regression(object)) {
    return(new_predictor("median", predictors = predictors))
  }
  vote_predictor(new_voters(
    "folds", length(predictors), object$levels,
    is_ordered = object$votes$is_ordered, predictors = predictors
  ))
}

#' @export
cast_ballots.pacbayes_cast_folds <- function(voters, newdata) { # nolint
  labels <- once_per_cause(lapply(voters$predictors, function(predictor) {
    as.character(run_predictor(predictor, newdata))
  }))
  ballots <- code_labels(unlist(labels), "newdata")
  dim(ballots$codes) <- c(length(labels[[1]]), length(labels))
  ballots
}

# A model without a prediction is left out. It counts as a miss, so the median
# of the others still misses only if half of all the models do.
#' @export
run_predictor.pacbayes_run_median <- function(predictor, newdata) { # nolint
  answers <- do.call(cbind, once_per_cause(
    lapply(predictor$predictors, run_predictor, newdata)
  ))
  sorted <- matrix(answers[order(row(answers), answers)], ncol(answers))
  count <- pmax(1, rowSums(!is.na(answers)))
  at <- function(rank) sorted[cbind(rank, seq_along(rank))]
  (at(ceiling(count / 2)) + at(count %/% 2 + 1)) / 2
}
