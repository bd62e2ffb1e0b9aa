#' Certify a majority vote, or the best of its voters
#'
#' How [certify()] treats a result of [votes()], which holds its rows and may be
#' given their `groups`. Forests, [cross_vote()] and [adaboost()] get their
#' bounds in the same way.
#'
#' @section Which bound:
#' * `target = "best"`: each voter gets the test-set bound on its own valid rows
#'   at \eqn{\delta P(h)}{delta P(h)}, and the least is reported. This certifies
#'   the winner of a tuning run on the very rows that picked it. With `groups`,
#'   the winner gets [bound_mean()].
#' * A vote with fixed weights, whose voters are all valid on the same rows, is
#'   one fixed predictor and gets the test-set bound, or with `groups`
#'   [bound_mean()].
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
#' * A vote with learned weights, whose voters are all valid on the same rows,
#'   also gets the margin bound. That takes a fiftieth of `delta`, and the
#'   others share the rest as above.
#'
#' The limits on \eqn{G} and \eqn{T} invert the one-sided kl at a budget from
#' the exact [binomial_sup()], at the fewest valid rows of any voter, or pair,
#' that the prior supports. Fixed weights use the Renyi theorem, for about
#' `log(1.13 / delta) / n`. Learned weights use the KL theorem with `lambda` a
#' little below `n`, and pay their divergence from the prior, twice for \eqn{T}.
#' The order and `lambda` follow from `n`, `delta` and the prior alone. Fixed
#' weights on common rows need only Hoeffding's `log(1 / delta) / n`.
#'
#' @section The margin bound:
#' The bounds above see only how often voters err, so they stay high for a good
#' vote of weak voters. This one sees by how much the vote wins. Say that it has
#' weight on \eqn{s} of the \eqn{M} voters. Weights are drawn from a Dirichlet
#' distribution whose mean is the vote's own and whose concentration is \eqn{K}.
#' A draw has a loss on a row if at least \eqn{1/2 - \gamma}{1/2 - gamma} of its
#' weight is wrong. Where a share \eqn{w} of the vote is wrong, the chance of
#' that is
#' \deqn{L(w) = \Pr(\mathrm{Beta}(K w, K (1 - w)) \ge 1/2 - \gamma).}{L(w) =
#' Pr(Beta(K w, K (1 - w)) >= 1/2 - gamma).}
#' A wrong vote has \eqn{w \ge 1/2}{w >= 1/2}, so its risk is at most the draws'
#' true loss over \eqn{L(1/2)}. The KL theorem bounds that loss.
#'
#' The prior picks \eqn{s} with chance \eqn{1 / (s (s + 1))}, then a set of that
#' size, then flat weights on it. The sets are equally likely, or with an uneven
#' `prior` have the chance \eqn{s! \prod P(h)}{s! prod(P(h))}. So each voter in
#' the vote costs some nats, and one with a tiny weight costs very many: give it
#' 0. \eqn{\gamma}{gamma} is one of 23 values from \eqn{2^{-2}} to
#' \eqn{2^{-13}}, which costs ln(23), and \eqn{K} is free.
#'
#' @section Sensitivity and specificity:
#' These are one minus the error on the rows that are, or are not, the `event`.
#' The same bounds apply to those rows alone, so a rare class gives a loose one.
#' With over two classes, any wrong label counts against the specificity, which
#' then has no estimate. With `groups`, each group that has such rows counts the
#' same, whereas a fixed predictor on `newdata` weighs a group by its share of
#' them. Other metrics need `newdata`.
#'
#' @section Weights:
#' [votes()] have no weights of their own, so `posterior = NULL` stands for the
#' `prior`: this is how to certify unequal weights that were fixed in advance.
#' `"tandem"` and `"first_order"` learn weights by mirror descent from two
#' starts. `"margin"` starts from greedy selection, from the voters that err
#' least, and for [adaboost()] from the best of its rounds. It then moves
#' weights, and drops and adds voters, while the bound falls and up to a fixed
#' amount of work. That also stacks models: one set of rows that none of them
#' has seen both weighs and certifies them. No objective need be convex, and the
#' bound holds whatever is found.
#'
#' The class with the most weight wins. A tie goes to the earliest voter among
#' the tied classes.
#'
#' @inheritSection certify Assumptions
#' @return A [certificate]. Where pairs were used it also has `tandem_risk` and
#'   `n_pair`; with `target = "best"`, the winner's position `voter`. With the
#'   margin bound, the list `margin` has its `gamma`, `concentration`, `risk`
#'   and `divergence`. Its `predict()` takes a matrix or data frame of the
#'   predictions of the voters.
#' @references `r cite_sources("germain2015", "zantedeschi2021", "biggs2022")`
#'
#'   See [bound_vote()] for the sources of the tandem and Cantelli bounds.
#' @examples
#' set.seed(1)
#' truth <- rbinom(2000, 1, 0.5)
#' errors <- c(small = 0.3, medium = 0.12, large = 0.1)
#' predictions <- sapply(errors, function(p) abs(truth - rbinom(2000, 1, p)))
#' tallied <- votes(predictions, truth)
#' certify(tallied, target = "best")
#' predict(certify(tallied), predictions[1:5, ])
#' certify(tallied, posterior = "margin")$posterior
#' @name certify_votes
NULL

routes$votes <- function() {
  held <- "The result of `votes()` already holds this."
  new_route(
    "many voters' labels, from `votes()`", "certify_votes",
    function(adapter, request) has_structure(adapter, "votes"), run_votes,
    takes = c("groups", "metric", "posterior", "prior"), targets = vote_targets,
    reasons = c(data = held, newdata = held, truth = held)
  )
}

run_votes <- function(adapter, request) {
  votes <- adapter$structure$votes
  if (!is.null(votes$groups)) {
    refuse_arguments(request, "groups", "The votes have their groups already.")
  } else if (!is.null(request$groups)) {
    votes$groups <- read_groups(request$groups, NULL, votes$n)
  }
  warn_few_groups(votes$groups)
  voters <- new_voters(
    "table", votes$voters, votes$levels,
    is_ordered = votes$is_ordered, names = votes[["voter_names"]]
  )
  vote_finding(
    votes, list(voters = voters, noun = "voter"), request, "", NULL,
    "the majority vote",
    if (is.null(votes[["valid"]])) {
      "None of the rows had any part in making a voter."
    } else {
      "No row had any part in making a voter that `valid` lets it judge, and the
       mask was drawn without looking at the data."
    }
  )
}
