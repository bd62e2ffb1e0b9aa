#' Certify a majority vote, or the best of its voters
#'
#' The method of [certify()] for [votes()]. Forests, [cross_vote()] and
#' [adaboost()] get their bounds in the same way.
#'
#' @section Which bound:
#' * `target = "best"`: each voter gets the test-set bound on its own valid rows
#'   at \eqn{\delta P(h)}{delta P(h)}, and the least is reported. This certifies
#'   the winner of a tuning run on the very rows that picked it.
#' * A vote with fixed weights, whose voters are all valid on the same rows, is
#'   one fixed predictor and gets the test-set bound.
#' * Otherwise let \eqn{G} be the chance that a voter drawn from the posterior
#'   is wrong, and \eqn{T} the chance that two are. The vote is wrong only if a
#'   share \eqn{\theta}{theta} of the weight is, so its risk is at most
#'   \deqn{G / \theta, \quad T / \theta^2, \quad
#'   \min_{\mu < \theta} (T - 2 \mu G + \mu^2) / (\theta - \mu)^2.}{G / theta,
#'   T / theta^2, and the least (T - 2 mu G + mu^2) / (theta - mu)^2.}
#'   These are the first-order, tandem and Cantelli bounds. \eqn{\theta}{theta}
#'   is 1/2, or `ceiling(K / 2) / K` for `K` fixed equal weights. A third of
#'   `delta` goes to each of \eqn{G} from above, \eqn{G} from below and \eqn{T}
#'   from above, and the least of the three bounds is reported. All of it goes
#'   to \eqn{G} from above if two voters share no valid row, if there are over
#'   20,000 voters with a mask, with `posterior = "first_order"`, and with
#'   `target = "gibbs"`.
#'
#' The limits on \eqn{G} and \eqn{T} invert the one-sided kl at a budget from
#' the exact [binomial_sup()], at the fewest valid rows of any voter, or pair,
#' that the prior supports. Fixed weights use the Renyi theorem, for about
#' `log(1.13 / delta) / n`. Learned weights use the KL theorem with `lambda` a
#' little below `n`, and pay their divergence from the prior, twice for \eqn{T}.
#' The order and `lambda` follow from `n`, `delta` and the prior alone. Fixed
#' weights on common rows need only Hoeffding's `log(1 / delta) / n`.
#'
#' @section Weights:
#' [votes()] have no weights of their own, so `posterior = NULL` stands for the
#' `prior`: this is how to certify unequal weights that were fixed in advance.
#' Learned weights come from mirror descent, run to convergence from two starts.
#' The objective need not be convex, and the bound holds whatever is found.
#'
#' The class with the most weight wins. A tie goes to the earliest voter among
#' the tied classes.
#'
#' @inheritSection certify Assumptions
#' @inheritParams certify
#' @param object A result of [votes()].
#' @param data,newdata,truth Must be `NULL`: the votes hold what is needed.
#' @param groups `NULL`, or each row's group if [votes()] was not given them.
#' @return A [certificate]. Where pairs were used it also has `tandem_risk` and
#'   `n_pair`; with `target = "best"`, the winner's position `voter`. Its
#'   `predict()` takes a matrix or data frame of the voters' predictions.
#' @inherit bound_vote references
#' @examples
#' set.seed(1)
#' truth <- rbinom(2000, 1, 0.5)
#' errors <- c(small = 0.3, medium = 0.12, large = 0.1)
#' predictions <- sapply(errors, function(p) abs(truth - rbinom(2000, 1, p)))
#' tallied <- votes(predictions, truth)
#' certify(tallied, target = "best")
#' predict(certify(tallied), predictions[1:5, ])
#' @name certify_votes
#' @export
certify.pacbayes_votes <- function(object, ..., data = NULL, newdata = NULL, # nolint
                                   truth = NULL, delta = 0.05, target = "model",
                                   posterior = NULL, prior = NULL,
                                   groups = NULL, tries = 1) {
  check_certify_dots(...names(), ...length(), NULL, rlang::current_env())
  object <- upgrade(object, "votes")
  request <- new_request(
    data, newdata, truth, delta, target, posterior, prior, groups, tries
  )
  refuse_arguments(
    request,
    c("data", "newdata", "truth", if (!is.null(object$groups)) "groups"),
    "The result of `votes()` already holds this."
  )
  if (!is.null(groups)) object$groups <- read_groups(groups, NULL, object$n)
  voters <- new_voters(
    "table", object$voters, object$levels,
    is_ordered = object$is_ordered, names = object[["voter_names"]]
  )
  assumption <- if (is.null(object[["valid"]])) {
    "None of the rows had any part in making a voter."
  } else {
    "No row had any part in making a voter that `valid` lets it judge, and the
     mask was drawn without looking at the data."
  }
  certify_vote(object, voters, request, assumptions = assumption)
}

# The certificate of `votes`, which `voters` cast. `own` is the model's own
# weights, or NULL if it has none; `is_own_fixed` says that the rows had no part
# in them. `subject` names the vote with those weights, and `noun` one voter.
certify_vote <- function(votes, voters, request, own = NULL,
                         is_own_fixed = TRUE, subject = "the majority vote",
                         noun = "voter", assumptions = character()) {
  call <- request$call
  delta <- request$delta_per_try
  plan <- plan_weights(request, votes$voters, own, is_own_fixed)
  tally <- new_tally(votes, plan$support, call = call)
  check_judged(tally, request)
  is_single <- request$target == "model" && is.null(plan$posterior) &&
    has_common_units(tally)
  found <- if (request$target == "best") {
    bound_best_voter(tally, plan$prior, delta)
  } else if (is_single) {
    is_equal <- length(plan$prior) == votes$voters &&
      diff(range(plan$prior)) == 0
    vote_errors <- if (is_equal) votes[["vote_errors"]]
    bound_fixed_vote(tally, plan$prior, vote_errors, delta, call)
  } else {
    bound_from_gibbs(
      tally, plan$prior, plan$posterior, request$target, delta, call
    )
  }
  weights <- replace(numeric(votes$voters), plan$support, found$weights)
  names(weights) <- votes[["voter_names"]]
  if (request$target == "best") found$details$voter <- which.max(weights)
  found[c("posterior", "dropped", "unanswered", "unit")] <- list(
    weights, votes$dropped, votes$unanswered, tally$unit
  )
  new_certificate(
    request, found, vote_predictor(voters, weights, request$target == "gibbs"),
    vote_subject(request, weights, subject, noun),
    c(assumptions, weight_assumptions(request))
  )
}

# The `prior` and `posterior` over the prior's `support`. A NULL posterior means
# weights fixed in advance, which are then the prior.
plan_weights <- function(request, count, own, is_own_fixed) {
  call <- request$call
  check_target(request)
  prior <- request$prior
  posterior <- request$posterior
  if (!is.null(prior)) prior <- check_weights(prior, count, call = call)
  if (!is.null(posterior) && !is.character(posterior)) {
    posterior <- check_weights(posterior, count, call = call)
  }
  if (is.null(posterior) && request$target != "best") {
    if (is_own_fixed && is.null(prior)) prior <- own else posterior <- own
  }
  prior <- prior %||% uniform_weights(count)
  support <- which(prior > 0)
  if (is.double(posterior)) {
    if (any(posterior[-support] > 0)) {
      stop_pacbayes(
        c(
          "{.arg prior} must be above 0 wherever the posterior has weight.",
          i = if (is.null(request$posterior)) {
            "To vote with the prior's weights, give them as {.arg posterior}
             too."
          }
        ),
        call = call
      )
    }
    posterior <- posterior[support]
  }
  list(support = support, prior = unname(prior[support]), posterior = posterior)
}

check_target <- function(request) {
  if (request$target == "best") {
    refuse_arguments(request, "posterior", "The best voter has no weights.")
  }
  if (request$target == "gibbs" && identical(request$posterior, "tandem")) {
    refuse_arguments(
      request, "posterior",
      "Tandem weights are for a vote. For a drawn voter, use \"first_order\"."
    )
  }
}

check_judged <- function(tally, request) {
  idle <- sum(tally$counts == 0)
  allowed <- if (request$target == "best") length(tally$counts) - 1 else 0
  if (idle > allowed) {
    stop_pacbayes(
      c(
        "{idle} voter{?s} {?has/have} no valid {tally$unit} to be judged on.",
        i = "Leave such voters out, or give them a {.arg prior} of 0."
      ),
      call = request$call
    )
  }
}

vote_subject <- function(request, weights, subject, noun) {
  best <- which.max(weights)
  name <- c(names(best)[nzchar(names(best))], paste("number", best))[1]
  switch(request$target,
    best = paste0("the best ", noun, " (", name, ")"),
    gibbs = paste("a", noun, "drawn from the posterior"),
    if (is.null(request$posterior)) {
      subject
    } else {
      paste0("the reweighted vote of the ", noun, "s")
    }
  )
}

weight_assumptions <- function(request) {
  c(
    if (!is.null(request$prior)) {
      "The prior was chosen without looking at these rows."
    },
    if (!is.null(request$posterior) || request$target != "model") {
      "You predict with `predict()` on this certificate."
    }
  )
}
