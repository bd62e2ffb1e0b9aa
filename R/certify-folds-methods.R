fold_voters <- function(object) {
  predictors <- Map(function(predictor, model) {
    if (inherits(predictor, "pacbayes_run_model")) {
      predictor["model"] <- list(model)
    }
    predictor
  }, object$predictors, object$models)
  new_voters(
    "folds", length(predictors), object$levels,
    is_ordered = object$votes$is_ordered, predictors = predictors
  )
}

#' @export
cast_ballots.pacbayes_cast_folds <- function(voters, newdata, call) { # nolint
  labels <- once_per_cause(lapply(voters$predictors, function(predictor) {
    as.character(run_predictor(predictor, newdata, call))
  }))
  ballots <- code_labels(unlist(labels), "newdata", call)
  dim(ballots$codes) <- c(length(labels[[1]]), length(labels))
  ballots
}

#' @rdname cross_vote
#' @export
predict.pacbayes_cross_vote <- function(object, newdata, ...) {
  check_dots(...)
  object <- upgrade(object, "cross_vote")
  check_given(newdata)
  predictor <- vote_predictor(fold_voters(object))
  run_predictor(predictor, newdata, rlang::current_env())
}

#' @rdname cross_vote
#' @export
print.pacbayes_cross_vote <- function(x, ...) {
  x <- upgrade(x, "cross_vote")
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
  x <- upgrade(x, "cross_vote")
  tally <- new_tally(x$votes)
  data.frame(fold = seq_along(x$models), n = tally$counts, risk = tally$risks)
}

#' @rdname cross_vote
#' @export
augment.pacbayes_cross_vote <- function(x, newdata, ...) {
  check_dots(...)
  augment_rows(x, newdata)
}
