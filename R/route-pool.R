routes$pool <- function() {
  new_route(
    "an `adaboost()` fit over a pool of voters", "certify_training",
    without_newdata("pool"), on_training_rows(run_pool),
    needs = "data", targets = vote_targets,
    takes = c("truth", "groups", "metric", "posterior", "prior")
  )
}

run_pool <- function(adapter, own, request) {
  vote <- c(adapter$structure, is_learned = TRUE)
  fit <- vote$voters$fit
  if (is.null(fit[["voters"]])) {
    stop_pacbayes(c(
      "These trees were grown on the training rows, which cannot judge them.",
      i = newdata_hint("certify"), i = cross_vote_hint
    ))
  }
  refuse_calibrated(vote, request)
  truth <- own$truth()
  groups <- read_groups(request$groups, request$data)
  warn_few_groups(groups)
  judged <- judged_rows(own$rows, truth$values, groups, truth$name)
  x <- check_same_rows(adapter$seen, judged, if (rows_given_apart(fit) > 0) {
    "Those include its {.arg validation} rows: join the two with `rbind()`."
  })$rows
  doubt <- check_new_rows(vote$prior, judged, "data")$assumption
  if (is.null(groups)) check_repeats(x, judged$truth)
  predictor <- fixed_predictor(adapter, judged$rows, "class")
  is_given <- is.null(request$posterior) && request$target != "best"
  judged[c("rows", "dropped")] <- list(x, max(judged$dropped, fit$dropped))
  votes <- pool_votes(fit, judged, !is_given | vote$posterior > 0)
  if (has_own_weights(request)) {
    rounds <- adapter$arguments$rounds
    scores <- boost_scores(fit, x, rounds, default_threads())
    labels <- top_class(scores, fit$blueprint)
    votes$own_errors <- label_losses(labels, judged$truth)
  }
  vote_finding(votes, vote, request, "training", predictor, "this model", c(
    "None of these rows had any part in making or choosing the pool of voters.",
    doubt, adapter$assumptions
  ))
}

# The votes of the fit's pool on `judged` rows that have been bridged. A voter
# without weight has no part in any bound, so only those that `is_needed` marks
# are run. The others count as always wrong.
pool_votes <- function(fit, judged, is_needed) {
  cast <- function(voters, x) {
    codes <- tree_labels(fit, x, which(is_needed))
    new_ballots(codes, fit$blueprint$classes)
  }
  votes <- cast_votes(list(count = sum(is_needed)), judged, cast)
  errors <- matrix(
    pack_flags(rep(TRUE, votes$n)), nrow(votes$errors), length(is_needed)
  )
  errors[, is_needed] <- votes$errors
  replace(votes, c("errors", "voters", "vote_errors"), list(
    errors, length(is_needed), NULL
  ))
}
