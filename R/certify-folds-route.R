# cross_vote() as a model, and its certificate from its own folds.

#' @export
model_adapter.pacbayes_cross_vote <- function(object, ...) { # nolint
  object <- upgrade(object, "cross_vote")
  voters <- fold_voters(object)
  voters$predictors <- lapply(voters$predictors, trim_predictor)
  predictor <- vote_predictor(voters)
  groups <- object$votes$groups
  new_adapter(
    class = function(newdata) run_predictor(predictor, newdata, NULL),
    response = object$formula[[2]], home = environment(object$formula),
    levels = object$levels, is_ordered = voters$is_ordered,
    inputs = object$inputs, n = object$n, drops_blanks = TRUE, model = object,
    records = list(list(
      columns = object$inputs, is_processed = FALSE, has_truth = TRUE,
      fingerprint = object$fingerprint
    )),
    groups = if (!is.null(groups)) {
      list(name = object[["group_name"]], values = unique(groups))
    },
    predictor = predictor, voters = voters, route = "folds", noun = "model",
    posterior = uniform_weights(voters$count),
    is_rowwise = all(vapply(voters$predictors, is_rowwise_predictor, TRUE)),
    subject = paste("the vote of these", voters$count, "models"),
    assumptions = c(unseen_assumption, rowwise_assumption, no_refit_assumption)
  )
}

# A certificate holds each model without its rows, where it can do so.
trim_predictor <- function(predictor) {
  if (!is.null(predictor[["model"]]) && is.null(predictor[["predictor"]])) {
    predictor$model <- held_adapter(predictor, NULL)$model
  }
  predictor
}

no_refit_assumption <- "You predict with these models. A refit on all the rows,
  or an average of their probabilities, is not covered."

certify_folds <- function(adapter, request) {
  object <- adapter$model
  refuse_arguments(
    request, "groups",
    "Give `groups` to `cross_vote()`, which folds them whole."
  )
  if (is.null(request$data)) {
    refuse_arguments(request, "truth", "The folds hold their labels.")
  } else {
    # `data` is not needed, but other rows there would be a misunderstanding.
    judged <- request_rows(adapter, request, "data")
    relation <- compare_with_record(adapter$records[[1]], adapter, judged)
    if (relation != "same") stop_other_data(request$call)
  }
  certify_vote(
    object$votes, adapter$voters, request, adapter$posterior,
    subject = adapter$subject, noun = "model", assumptions = c(
      "Each model was made from its own training rows alone: nothing was scaled,
       imputed, selected or tuned on all the rows beforehand.",
      rowwise_assumption, no_refit_assumption
    )
  )
}
