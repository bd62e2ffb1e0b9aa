# cross_vote() as a model, and its certificate from its own folds.

#' @export
model_adapter.pacbayes_cross_vote <- function(object, ...) { # nolint
  object <- upgrade(object, "cross_vote")
  voters <- fold_voters(object)
  voters$predictors <- lapply(voters$predictors, trim_predictor)
  predictor <- folds_predictor(voters, object)
  run <- function(newdata) run_predictor(predictor, newdata, NULL)
  is_median <- is_regression(object)
  groups <- object$votes$groups
  records <- function(fingerprint, has_truth) {
    if (!is.null(fingerprint)) {
      list(list(
        columns = object$inputs, is_processed = FALSE, has_truth = has_truth,
        fingerprint = fingerprint
      ))
    }
  }
  outside <- object[["outside_records"]]
  sampled <- Filter(is_sample, lapply(outside, `[[`, "fingerprint"))
  refit <- with_model(object[["refit_predictor"]], object[["refit"]])
  new_adapter(
    class = if (!is_median) run, numeric = if (is_median) run,
    hint = if (!is_median) folds_hint,
    response = object$formula[[2]], home = environment(object$formula),
    levels = object$levels, is_ordered = voters$is_ordered,
    inputs = object$inputs, n = object$n, drops_blanks = TRUE, model = object,
    records = c(records(object$fingerprint, TRUE), outside),
    unlabelled_records = c(
      records(object[["input_fingerprint"]], FALSE), outside
    ),
    n_earlier = sum(vapply(sampled, `[[`, 0, "n")),
    refit = trim_predictor(refit),
    groups = if (!is.null(groups)) {
      list(name = object[["group_name"]], values = unique(groups))
    },
    predictor = predictor, voters = if (!is_median) voters, route = "folds",
    noun = "model",
    posterior = uniform_weights(voters$count),
    is_rowwise = all(vapply(voters$predictors, is_rowwise_predictor, TRUE)),
    subject = paste(
      "the", if (is_median) "median" else "vote", "of these", voters$count,
      "models"
    ),
    assumptions = c(unseen_assumption, rowwise_assumption, no_refit_assumption)
  )
}

folds_hint <- "A vote has no probabilities. If it was meant to be a regression
  of whole numbers, write the response as `as.numeric(y)`."

# A certificate holds each model without its rows, where it can do so.
trim_predictor <- function(predictor) {
  if (!is.null(predictor[["model"]]) && is.null(predictor[["predictor"]])) {
    predictor$model <- held_adapter(predictor, NULL)$model
  }
  predictor
}

no_refit_assumption <- "You predict with these models. A refit on all the rows,
  or an average of their probabilities or numbers, is not covered."

certify_folds <- function(adapter, request) {
  object <- adapter$model
  if (is.null(request$help$groups)) {
    refuse_arguments(
      request, "groups",
      "Give `groups` to `cross_vote()`, which folds them whole."
    )
  }
  request["groups"] <- list(NULL)
  is_refit <- request$target == "refit"
  if (is_refit) request$help$predictor <- adapter$predictor
  if (is.null(request$data)) {
    refuse_arguments(request, "truth", "The folds hold their labels.")
  } else {
    # `data` is not needed, but other rows there would be a misunderstanding.
    judged <- request_rows(adapter, request, "data")
    relation <- compare_with_record(adapter$records[[1]], adapter, judged)
    if (relation != "same") stop_other_data(request$call)
  }
  votes <- object$votes
  if (is_regression(object)) {
    check_single_model(adapter, request)
    votes <- miss_votes(votes, object$residuals, object$fold, request$tolerance)
  }
  is_wrong <- unpack_flags(Reduce(`|`, asplit(votes$errors, 2)), votes$n)
  certificate <- certify_vote(
    with_own_errors(votes, is_wrong, "cross-validation"), adapter$voters,
    request, adapter$posterior,
    subject = adapter$subject, noun = "model", assumptions = c(
      "Each model was made from its own training rows alone: nothing was scaled,
       imputed, selected or tuned on all the rows beforehand.",
      rowwise_assumption, if (!is_refit) no_refit_assumption
    )
  )
  if (is_refit || is_regression(object)) {
    certificate$predictor <- adapter$predictor
  }
  if (is_refit) certificate["posterior"] <- list(NULL)
  certificate
}
