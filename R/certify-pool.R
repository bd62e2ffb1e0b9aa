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
#' A fit with `validation` predicts from calibrated scores, and `newdata` or
#' [cross_vote()] certifies just that predictor. It is no plain vote, so `data`
#' and `prior` need a `posterior` or another `target`, and then certify what
#' `predict()` on the certificate gives. Validation rows are training rows: they
#' belong in `data`, and never in `newdata`.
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

certify_pool <- function(adapter, request) {
  call <- request$call
  fit <- adapter$model
  if (is.null(fit[["voters"]])) stop_grown_trees(call)
  refuse_calibrated(adapter, request)
  judged <- request_rows(adapter, request, "data")
  x <- bridge_replay(fit$blueprint, judged$rows, "data", call)$predictors
  if (!same_fingerprint(fit$fingerprint, fingerprint_rows(x, judged$truth))) {
    stop_other_data(call, if (rows_given_apart(fit) > 0) {
      "Those include its {.arg validation} rows: join the two with `rbind()`."
    })
  }
  judged$dropped <- max(judged$dropped, fit$dropped)
  check_pool_rows(fit$voters, x, judged$truth, call)
  if (is.null(judged$groups)) warn_repeated_rows(x)
  is_given <- is.null(request$posterior) && request$target != "best"
  is_needed <- !is_given | adapter$posterior > 0
  votes <- pool_votes(fit, replace(judged, "rows", list(x)), is_needed, call)
  if (has_own_weights(request)) {
    rounds <- request$settings$rounds
    scores <- boost_scores(fit, x, rounds, default_threads(call), call)
    errors <- label_losses(top_class(scores, fit$blueprint), judged$truth)
    votes <- with_own_errors(votes, errors, "training")
  }
  certificate <- certify_vote(
    votes, adapter$voters, request,
    own = adapter$posterior, is_own_fixed = FALSE, subject = "this model",
    assumptions = c(
      "None of these rows had any part in making or choosing the pool of
       voters.",
      learned_assumption(fit$blueprint)
    ),
    rounds = adapter$rounds
  )
  if (has_own_weights(request)) {
    certificate$predictor <- model_predictor(
      fit, adapter, NULL, NULL, "class", request$settings
    )
  }
  certificate
}

# The votes of the fit's pool on `judged` rows that have been bridged. A voter
# without weight has no part in any bound, so only those that `is_needed` marks
# are run. The others count as always wrong.
pool_votes <- function(fit, judged, is_needed, call) {
  cast <- function(voters, x, call) {
    codes <- tree_labels(fit, x, which(is_needed), call)
    new_ballots(codes, fit$blueprint$classes)
  }
  votes <- cast_votes(list(count = sum(is_needed)), judged, call, cast)
  errors <- matrix(
    pack_flags(rep(TRUE, votes$n)), nrow(votes$errors), length(is_needed)
  )
  errors[, is_needed] <- votes$errors
  replace(votes, c("errors", "voters", "vote_errors"), list(
    errors, length(is_needed), NULL
  ))
}

stop_grown_trees <- function(call) {
  stop_pacbayes(
    c(
      "These trees were grown on the training rows, so those rows cannot judge
       them.",
      i = "Use `certify(fit, newdata = )` on rows it has never seen.",
      i = "`cross_vote()` uses every row both to train and to certify."
    ),
    call = call
  )
}
