#' Certify an AdaBoost fit
#'
#' How [certify()] treats a fit of [adaboost()]. It takes the further argument
#' `rounds`, a whole number, to certify the fit as it stood after that many.
#'
#' @details
#' On `newdata`, any fit gets the test-set bound. Other values of `target` and
#' `posterior` treat its trees, or its pool, as the voters of [certify_votes].
#'
#' On the training rows, `data`, a fit has a certificate only if it picked its
#' `voters` from a pool made without those rows. Its weights then pay their
#' divergence from the prior over the pool, and the bounds of [certify_votes]
#' apply, of which the margin bound is usually much the tightest.
#' `posterior = "margin"` certifies a smaller vote from the same pool, which is
#' tighter still.
#'
#' The bounds hold for all weights at once, so choosing `rounds` or the learning
#' rate on these rows needs no `tries`; choosing among pools does. Trees grown
#' on the rows in hand cannot be judged on them: use `newdata`, or
#' [cross_vote()].
#'
#' A calibrated fit, as one of grown trees is by default, predicts from shifted
#' scores, and `newdata` or [cross_vote()] certifies just that
#' predictor. It is no plain vote, so `data` and `prior` need a `posterior` or
#' another `target`, and then certify what `predict()` on the certificate gives.
#' Validation rows are training rows: they belong in `data`, and never in
#' `newdata`.
#'
#' @inheritSection certify Assumptions
#' @inherit certify_votes references
#' @examples
#' set.seed(1)
#' part <- sample(3, nrow(mushroom), replace = TRUE)
#' pool <- tree_voters(class ~ ., mushroom[part == 1, ], size = 50, depth = 6)
#' fit <- adaboost(class ~ ., mushroom[part == 2, ], voters = pool)
#' certify(fit, data = mushroom[part == 2, ])
#' certify(fit, newdata = mushroom[part == 3, ], rounds = 10)
#' @name certify_adaboost
NULL

routes$pool <- function() {
  new_route(
    "an `adaboost()` fit over a pool of voters", "certify_adaboost",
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
