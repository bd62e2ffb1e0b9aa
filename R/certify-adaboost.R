#' Certify an AdaBoost fit
#'
#' The method of [certify()] for [adaboost()].
#'
#' @details
#' On `newdata`, any fit gets the test-set bound. Other values of `target` and
#' `posterior` treat its trees, or its pool, as the voters of [certify_votes].
#'
#' On the training rows, `data`, a fit has a certificate only if it picked its
#' `voters` from a pool made without those rows. Its weights then pay their
#' divergence from the prior over the pool, and the first-order, tandem and
#' Cantelli bounds apply. They hold for all weights at once, so choosing
#' `rounds` or the learning rate on these rows needs no `tries`; choosing among
#' pools does. Trees grown on the rows in hand cannot be judged on them: use
#' `newdata`, or [cross_vote()].
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A result of [adaboost()].
#' @param rounds `NULL`, or a whole number: certify the fit as it stood after
#'   that many rounds.
#' @return A [certificate].
#' @inherit bound_vote references
#' @examples
#' set.seed(1)
#' part <- sample(3, nrow(mushroom), replace = TRUE)
#' pool <- tree_voters(class ~ ., mushroom[part == 1, ], size = 50, depth = 6)
#' fit <- adaboost(class ~ ., mushroom[part == 2, ], voters = pool)
#' certify(fit, data = mushroom[part == 2, ])
#' certify(fit, newdata = mushroom[part == 3, ], rounds = 10)
#' @name certify_adaboost
#' @export
certify.pacbayes_adaboost <- function(object, ..., data = NULL, newdata = NULL, # nolint
                                      truth = NULL, delta = 0.05,
                                      target = "model", posterior = NULL,
                                      prior = NULL, groups = NULL, tries = 1,
                                      rounds = NULL) {
  check_certify_dots(...)
  check_adaboost(object)
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  call <- request$call
  own <- boost_posterior(object, rounds)
  is_new <- !is.null(newdata)
  if (!is_new) check_pool_route(object, request)
  judged <- read_boosted_rows(
    object, request, if (is_new) "newdata" else "data"
  )
  fit <- new_predictor("fit", model = object, arguments = list(rounds = rounds))
  assumptions <- boost_assumptions(object, is_new)
  if (is_new && is_own_model(request)) {
    return(
      certify_predictor(fit, judged, request, "this model", assumptions, own)
    )
  }
  voters <- new_voters(
    "boost", length(own), object$blueprint$levels, fit = object
  )
  certificate <- certify_new_ballots(
    cast_ballots(voters, judged$rows, call), judged, voters, request,
    own = own, is_own_fixed = is_new, subject = "this model",
    assumptions = assumptions
  )
  if (request$target == "model" && is.null(posterior)) {
    certificate$predictor <- fit
  }
  certificate
}

#' @export
cast_ballots.pacbayes_cast_boost <- function(voters, newdata, call) { # nolint
  fit <- check_adaboost(voters[["fit"]], "object", call)
  new_ballots(voter_predictions(fit, newdata, call), fit$blueprint$classes)
}

check_pool_route <- function(object, request) {
  if (is.null(object[["voters"]])) {
    stop_pacbayes(
      c(
        "These trees were grown on the training rows, so those rows cannot
         judge them.",
        i = "Use `certify(fit, newdata = )` on rows it has never seen.",
        i = "`cross_vote()` uses every row both to train and to certify."
      ),
      call = request$call
    )
  }
  if (is.null(request$data)) {
    stop_pacbayes(
      "Give the training rows as {.arg data}, or new ones as {.arg newdata}.",
      call = request$call
    )
  }
}

# The labelled rows of the argument `arg`, if they are what it promises.
read_boosted_rows <- function(object, request, arg) {
  call <- request$call
  blueprint <- object$blueprint
  rows <- request[[arg]]
  if (is.null(request$truth)) {
    columns <- data_variables(blueprint$response, blueprint$constants)
    check_fixed_response(blueprint$response, columns, call)
  }
  truth <- bridge_truth(blueprint, rows, request$truth, arg, call)
  judged <- judged_rows(rows, truth, request$groups, call)
  x <- bridge_replay(blueprint, judged$rows, arg, call)$predictors
  check_blueprint_rowwise(blueprint, request, arg)
  relation <- compare_rows(object$fingerprint, x, judged$truth)
  if (arg == "newdata") {
    refuse_seen_rows(relation, call)
    check_new_groups(request, judged$groups)
    check_label_overlap(blueprint$levels, levels(truth), call)
  } else if (relation == "same") {
    judged$dropped <- max(judged$dropped, object$dropped)
  } else {
    stop_other_data(call)
  }
  check_pool_rows(object[["voters"]], x, judged$truth, arg, call)
  if (is.null(judged$groups)) warn_repeated_rows(x)
  judged
}

# Stumps on declared levels owe nothing to the rows that they were shown.
check_pool_rows <- function(pool, x, truth, arg, call) {
  if (is.null(pool)) {
    return(invisible())
  }
  relation <- compare_rows(pool$fingerprint, x, truth)
  if (relation == "same" || (relation == "shared" && pool$uses_rows)) {
    stop_pacbayes(
      c(
        "The pool of voters was made from rows of {.arg {arg}}, so those rows
         cannot judge it.",
        i = "Make the pool from other rows, certify on {.arg newdata} that
             neither has seen, or use `cross_vote()`."
      ),
      class = "pacbayes_seen_rows", call = call
    )
  }
}

boost_assumptions <- function(object, is_new) {
  learned <- object$blueprint$learned
  c(
    if (is_new) {
      unseen_assumption
    } else {
      "None of these rows had any part in making or choosing the pool of
       voters."
    },
    if (is.character(learned) && length(learned) > 0) {
      paste(
        "In prediction, each row's value of", toString(learned),
        "does not depend on the other rows."
      )
    }
  )
}
