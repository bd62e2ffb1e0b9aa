# The vote of cross_vote(), from its own folds: see ?cross_vote.

routes$folds <- function() {
  new_route(
    "a learner and one data set, through `cross_vote()`", "cross_vote",
    without_newdata("folds"), run_folds,
    targets = vote_targets, takes = c(
      "data", "truth", "groups", "metric", "posterior", "prior", "unlabelled"
    )
  )
}

run_folds <- function(adapter, request) {
  fit <- adapter$structure$fit
  unlabelled <- read_unlabelled(adapter, request)
  if (is.null(unlabelled$groups)) {
    refuse_arguments(
      request, "groups", "Give them to `cross_vote()`, which folds them whole."
    )
  }
  is_refit <- request$target == "refit"
  if (is_refit) unlabelled$predictor <- adapter$predictor
  judged <- NULL
  if (is.null(request$data)) {
    refuse_arguments(request, "truth", "The folds hold their labels.")
  } else {
    # `data` is not needed, but other rows there would be a misunderstanding.
    truth <- request_truth(adapter, request, "data")
    judged <- judged_rows(request$data, truth$values, NULL, truth$name)
    check_same_rows(adapter$seen, judged, NULL)
  }
  votes <- fit$votes
  if (is_regression(fit)) {
    check_choice(request$target, "model", "target")
    refuse_arguments(request, c("posterior", "prior"), "A median has none.")
    residuals <- if (!is.null(adapter$undo)) fit[["outcome_residuals"]]
    if (is.null(residuals)) {
      check_model_scale(adapter, "run `cross_vote()` again")
      residuals <- fit$residuals
    }
    misses <- miss_losses(residuals, NULL, request$metrics[[1]]$tolerance)
    votes$errors <- fold_bits(misses > 0, fit$fold)
    # Only `data` has the outcomes, perhaps in another order than the groups.
    if (is.null(votes$groups)) votes$numbers <- judged$truth
  }
  any_errs <- Reduce(`|`, asplit(votes$errors, 2))
  votes$own_errors <- unpack_flags(any_errs, votes$n)
  vote_finding(
    votes, adapter$structure, request, "held-out",
    adapter$predictor, adapter$subject,
    unlabelled = unlabelled, c(
      "Nothing was scaled, imputed, selected or tuned on all the rows
       beforehand.",
      standing_assumptions[["rowwise"]], adapter$assumptions,
      undo_assumption(adapter)
    )
  )
}

# Bits, rows by folds: the `flags` of each fold's own rows.
fold_bits <- function(flags, fold) {
  columns <- lapply(seq_len(max(fold)), \(k) pack_flags(flags & fold == k))
  do.call(cbind, columns)
}
