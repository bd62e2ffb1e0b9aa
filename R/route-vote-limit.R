# What the routes of votes share: the finding from a tally.

# The finding for `votes` on rows of some `kind`. Their `own_errors` may say
# where the model with its own weights is wrong, with `NA` for unknown. The
# `vote` has the `voters` that cast them and a `noun` for one. It may have its
# own weights as `posterior`, which are fixed in advance unless it `is_learned`
# on these rows, and the `rounds` of boosting behind them. The predictor `own`
# and the `subject` are those of the vote with those weights. `unlabelled` is
# from read_unlabelled(), and `strata` from plain_strata().
vote_finding <- function(votes, vote, request, kind, own, subject, assumptions,
                         is_checked = unlabelled$is_checked, unlabelled = NULL,
                         strata = NULL) {
  metric <- request$metrics[[1]]
  is_fixed <- !isTRUE(vote$is_learned)
  plan <- plan_weights(request, votes$voters, vote$posterior, is_fixed)
  plan$rounds <- rounds_within(vote$rounds, plan$support)
  plan$unlabelled <- if (!is.null(unlabelled)) c(unlabelled, vote["voters"])
  votes <- votes_for_metric(votes, metric, vote$voters$levels)
  find <- function(delta) bound_votes(votes, plan, request, delta)
  found <- find_in_strata(find, strata, request$delta_per_try)
  found <- add_estimate(found, votes, request)
  report_shortage(metric, found)
  weights <- replace(numeric(votes$voters), plan$support, found$weights)
  names(weights) <- votes[["voter_names"]]
  found$unit <- if (is.null(votes$groups)) "row" else "group"
  count <- if (is.null(votes$groups)) votes$n else length(unique(votes$groups))
  found$sample <- count_of(count, trimws(paste(kind, found$unit)))
  found$notes <- c(found$notes, if (!is.null(unlabelled)) {
    count <- format_count(found$details$n_unlabelled)
    paste0("The bound uses these and ", count, " unlabelled ", found$unit, "s.")
  })
  found$unanswered <- votes$unanswered
  found$is_restricted <- votes[["is_restricted"]]
  subject <- vote_subject(request, weights, subject, vote$noun)
  is_best <- request$target == "best"
  new_finding(
    list(new_limit(metric, found, subject)),
    (if (has_own_weights(request)) own) %||%
      vote_predictor(vote$voters, weights, request$target == "gibbs"),
    request$type, votes$dropped,
    c(assumptions, unlabelled$assumptions, weight_assumptions(request)),
    is_checked, if (request$target != "refit") weights,
    details = c(found$details, list(voter = if (is_best) which.max(weights))),
    is_fitted = is_best || !is.null(request$posterior)
  )
}

# The bounds of a vote say nothing of a model that shifts the vote's scores.
refuse_calibrated <- function(vote, request) {
  if (isTRUE(vote$is_calibrated) && has_own_weights(request)) {
    stop_pacbayes(c(
      "This model was calibrated, so the bounds of
       its voters' plain vote do not hold for it.",
      i = "For the model itself, use `certify(fit, newdata = )` without a
           {.arg prior}, or `cross_vote()`.",
      i = "For a plain vote of its voters, give a {.arg posterior} such as
           \"margin\", and use `predict()` on the certificate. Or fit it with
           `validation = NULL`."
    ))
  }
}

bound_votes <- function(votes, plan, request, delta) {
  tally <- if (votes$n > 0) new_tally(votes, plan$support)
  if (!is_judged(tally, votes, request)) {
    return(bound_without_rows(votes, plan, delta))
  }
  is_single <- request$target == "model" && is.null(plan$posterior) &&
    has_common_units(tally)
  if (request$target == "best") {
    bound_best_voter(tally, plan$prior, delta)
  } else if (is_single) {
    is_equal <- length(plan$prior) == votes$voters &&
      diff(range(plan$prior)) == 0
    vote_errors <- if (is_equal) votes[["vote_errors"]]
    bound_fixed_vote(tally, plan$prior, vote_errors, delta)
  } else {
    bound_from_gibbs(tally, plan, request$target, delta)
  }
}

# What was `found`, with the model's own estimate where the bound used none.
add_estimate <- function(found, votes, request) {
  units <- new_units(votes$groups)
  errors <- votes[["own_errors"]]
  has_estimate <- has_own_weights(request) && !all(is.na(errors))
  if (is.null(found$observed) && has_estimate) {
    found$observed <- mean_over_groups(errors, units)
  }
  truth <- votes[["numbers"]] %||% true_labels(votes)
  found$outcomes <- list(truth = truth, units = units)
  if (isTRUE(votes[["is_cautious"]])) {
    found[c("observed", "notes")] <- list(NULL, squish(cautious_note))
  }
  found
}

# The `prior` and `posterior` over the prior's `support`. A NULL posterior means
# weights fixed in advance, which are then the prior.
plan_weights <- function(request, count, own, is_own_fixed) {
  check_target(request)
  prior <- request$prior
  posterior <- request$posterior
  if (!is.null(prior)) prior <- check_weights(prior, count)
  if (!is.null(posterior) && !is.character(posterior)) {
    posterior <- check_weights(posterior, count)
  }
  if (is.null(posterior) && request$target != "best") {
    if (is_own_fixed && is.null(prior)) prior <- own else posterior <- own
  }
  prior <- prior %||% uniform_weights(count)
  support <- which(prior > 0)
  if (is.double(posterior)) {
    if (any(posterior[-support] > 0)) {
      stop_pacbayes(c(
        "{.arg prior} must be above 0 wherever the posterior has weight.",
        i = if (is.null(request$posterior)) {
          "To vote with the prior's weights, give them as {.arg posterior}
           too."
        }
      ))
    }
    posterior <- posterior[support]
  }
  list(support = support, prior = unname(prior[support]), posterior = posterior)
}

# The rounds that picked a voter of the `support`, by its place there.
rounds_within <- function(rounds, support) {
  voters <- match(rounds$chosen, support)
  is_kept <- !is.na(voters) & rounds$weights > 0
  list(voters = voters[is_kept], weights = rounds$weights[is_kept])
}

check_target <- function(request) {
  if (request$target == "best") {
    refuse_arguments(request, "posterior", "The best voter has no weights.")
  }
  is_for_vote <- rlang::is_string(request$posterior, c("tandem", "margin"))
  if (request$target == "gibbs" && is_for_vote) {
    refuse_arguments(request, "posterior", "Those weights are for a vote. For a
      drawn voter, use \"first_order\".")
  }
}

# A voter without valid rows is the user's fault, unless only the rows of one
# class count. `tally` is NULL if there are none of those.
is_judged <- function(tally, votes, request) {
  idle <- sum(tally$counts == 0)
  allowed <- if (request$target == "best") length(tally$counts) - 1 else 0
  if (idle > allowed && !isTRUE(votes[["is_restricted"]])) {
    stop_pacbayes(c(
      "{idle} voter{?s} {?has/have} no valid {tally$unit} to be judged on.",
      i = "Leave such voters out, or give them a {.arg prior} of 0."
    ))
  }
  !is.null(tally) && idle <= allowed
}

vote_subject <- function(request, weights, subject, noun) {
  best <- which.max(weights)
  name <- c(names(best)[nzchar(names(best))], paste("number", best))[1]
  reweighted <- paste0("the reweighted vote of the ", noun, "s")
  switch(request$target,
    best = paste0("the best ", noun, " (", name, ")"),
    gibbs = paste("a", noun, "drawn from the posterior"),
    if (is.null(request$posterior)) subject else reweighted
  )
}

weight_assumptions <- function(request) {
  c(
    if (!is.null(request$prior)) {
      "The prior was chosen without looking at these rows."
    },
    if (!is.null(request$posterior) || request$target != "model") {
      deploy_assumption
    }
  )
}
