check_cross_vote <- function(x, arg = caller_arg(x), call = caller_env()) {
  check_object(x, "cross_vote", list(
    levels = is.character, inputs = is.character, fingerprint = is_fingerprint,
    formula = function(f) inherits(f, "formula") && length(f) == 3,
    error = is_number
  ), arg, call)
  check_votes(x[["votes"]], arg, call)
  per_fold <- function(parts) is.list(parts) && length(parts) == x$votes$voters
  check_object(x, "cross_vote", list(
    models = per_fold, votes = function(votes) !is.null(votes[["valid"]]),
    predictors = function(all) per_fold(all) && all(vapply(all, is.list, TRUE))
  ), arg, call)
}

fold_voters <- function(object) {
  predictors <- Map(function(predictor, model) {
    if (inherits(predictor, "pacbayes_run_model")) {
      predictor["model"] <- list(model)
    }
    predictor
  }, object$predictors, object$models)
  new_voters(
    "folds", length(predictors), object$levels, predictors = predictors
  )
}

#' @export
cast_ballots.pacbayes_cast_folds <- function(voters, newdata, call) { # nolint
  predictors <- voters[["predictors"]]
  if (!is.list(predictors) || length(predictors) == 0) {
    stop_damaged("predictors", call = call)
  }
  labels <- lapply(predictors, function(predictor) {
    as.character(run_predictor(predictor, newdata, call))
  })
  ballots <- code_labels(unlist(labels), "newdata", call)
  dim(ballots$codes) <- c(length(labels[[1]]), length(labels))
  ballots
}

#' @rdname cross_vote
#' @export
predict.pacbayes_cross_vote <- function(object, newdata, ...) {
  check_dots(...)
  check_cross_vote(object)
  check_given(newdata)
  predictor <- vote_predictor(fold_voters(object))
  run_predictor(predictor, newdata, rlang::current_env())
}

#' @rdname cross_vote
#' @export
certify.pacbayes_cross_vote <- function(object, ..., data = NULL, # nolint
                                        newdata = NULL, truth = NULL,
                                        delta = 0.05, target = "model",
                                        posterior = NULL, prior = NULL,
                                        groups = NULL, tries = 1) {
  check_certify_dots(...)
  check_cross_vote(object)
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  voters <- fold_voters(object)
  own <- uniform_weights(voters$count)
  subject <- paste("the vote of these", voters$count, "models")
  no_refit <- "You predict with these models. A refit on all the rows, or an
    average of their probabilities, is not covered."
  if (is.null(newdata)) {
    check_folded_rows(object, request)
    return(certify_vote(
      object$votes, voters, request, own,
      subject = subject, noun = "model", assumptions = c(
        "Each model was made from its own training rows alone: nothing was
         scaled, imputed, selected or tuned on all the rows beforehand.",
        rowwise_assumption, no_refit
      )
    ))
  }
  judged <- folded_rows(object, request, "newdata")
  refuse_seen_rows(
    folded_relation(object, judged, "newdata", request$call), request$call
  )
  check_new_rows(request, judged, object$inputs)
  check_label_overlap(object$levels, levels(judged$truth), request$call)
  certify_new_ballots(
    cast_ballots(voters, judged$rows, request$call), judged, voters, request,
    own,
    subject = subject, noun = "model",
    assumptions = c(
      unseen_assumption, rowwise_assumption, no_refit,
      group_assumption(object, judged)
    )
  )
}

folded_rows <- function(object, request, arg) {
  rows <- request[[arg]]
  truth <- read_truth(
    request$truth, object$formula[[2]], rows, model_home(object$formula), arg,
    request$call
  )
  judged_rows(rows, drop_blank_labels(truth), request$groups, request$call)
}

group_assumption <- function(object, judged) {
  if (!is.null(object$votes$groups) && is.null(judged$groups)) {
    warn_pacbayes(
      "The training rows came in groups. If those of {.arg newdata} do too, give
       {.arg groups}, or the certificate may be false."
    )
    "No two of these rows belong to one group."
  }
}

folded_relation <- function(object, judged, arg, call) {
  rows <- select_inputs(judged$rows, list(inputs = object$inputs), arg, call)
  compare_rows(object$fingerprint, hashable_columns(rows), judged$truth)
}

# `data` is not needed, but other rows there would be a misunderstanding.
check_folded_rows <- function(object, request) {
  call <- request$call
  refuse_arguments(
    request, "groups",
    "Give `groups` to `cross_vote()`, which folds them whole."
  )
  if (is.null(request$data)) {
    return(refuse_arguments(request, "truth", "The folds hold their labels."))
  }
  judged <- folded_rows(object, request, "data")
  if (folded_relation(object, judged, "data", call) != "same") {
    stop_other_data(call)
  }
}

#' @rdname cross_vote
#' @export
print.pacbayes_cross_vote <- function(x, ...) {
  check_cross_vote(x)
  tally <- new_tally(x$votes)
  writeLines(c(
    paste0(
      "Majority vote of ", length(x$models), " <", class(x$models[[1]])[1],
      "> models, each fitted without one fold"
    ),
    paste0(
      "Data: ", count_of(x$votes$n, "row"),
      if (tally$unit == "group") paste(" in", count_of(tally$units, "group"))
    ),
    paste0("Cross-validation error: ", signif(100 * x$error, 3), "%"),
    "certify() bounds this vote's error. A refit on all rows is not covered."
  ))
  invisible(x)
}

#' @rdname cross_vote
#' @export
tidy.pacbayes_cross_vote <- function(x, ...) {
  check_dots(...)
  check_cross_vote(x)
  tally <- new_tally(x$votes)
  data.frame(fold = seq_along(x$models), n = tally$counts, risk = tally$risks)
}

#' @rdname cross_vote
#' @export
augment.pacbayes_cross_vote <- function(x, newdata, ...) {
  check_dots(...)
  augment_rows(x, newdata)
}
