# The learner that cross_vote() fitted to all the rows, by how closely it
# follows the folds' models on unlabelled rows: see ?certify_training.

routes$refit <- function() {
  one <- "The refit is one model, and predicts as the folds' models do."
  new_route(
    "the refit of `cross_vote()`", "certify_training",
    without_newdata("refit"), run_folds,
    needs = "unlabelled", takes = c("data", "truth", "groups", "metric"),
    targets = "refit", reasons = c(
      posterior = one, prior = one, predictor = one,
      unlabelled = "It has seen every labelled row, so the folds alone say
        nothing of it. They do certify their own models, without `target`."
    )
  )
}

# The adapter that stands for the refit of the `adapter`'s object.
refit_adapter <- function(adapter) {
  if (is.null(adapter$structure$fit[["refit_predictor"]])) {
    stop_pacbayes(c(
      "{.arg target} is \"refit\", but {.arg object} holds no refit.",
      i = "Make one with `cross_vote(..., refit = TRUE)`."
    ))
  }
  read_adapter(adapter$object, list(is_refit = TRUE))
}
