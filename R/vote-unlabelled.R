# A bound on any predictor, from voters whose Gibbs risk is bounded and from
# rows without labels. The argument is in ?certify_training.
#
# `unlabelled` has the `rows`, their `groups` or NULL, the `voters`, the fixed
# `factors` to try, and the `predictor`, which is NULL for the voters' own vote.
# It may mark rows as `is_uncovered`, if the Gibbs risk is not about their kind.
# The predictor counts as wrong on those, and on rows without an answer, which
# would otherwise look like rows that all the voters agree on.

# The least bound over the factors, which share `delta`, given that the Gibbs
# risk of the `weights` is at most `gibbs`.
bound_unlabelled <- function(unlabelled, weights, gibbs, delta) {
  shares <- withCallingHandlers(
    rival_shares(unlabelled, weights),
    pacbayes_error = function(error) {
      stop_pacbayes(
        "{.arg unlabelled} could not be predicted as new rows.",
        parent = error
      )
    }
  )
  is_wrong <- shares$is_silent | unlabelled[["is_uncovered"]] %||% FALSE
  if (any(is_wrong)) {
    inform_pacbayes(c(
      "{sum(is_wrong)} row{?s} of {.arg unlabelled} {?has/have} no prediction,
       or a missing value or a label that training lacked.",
      i = "The bound from unlabelled rows counts them as errors. Any other bound
           is only about cases like the labelled rows."
    ), class = "pacbayes_uncovered_rows")
  }
  units <- new_units(unlabelled$groups)
  factors <- unlabelled$factors
  bounds <- vapply(factors, function(factor) {
    terms <- unlabelled_terms(shares, factor)
    terms <- unit_means(replace(terms, is_wrong, 1), units)
    # Sums of up to a million weights may be off in their tenth digit.
    scaled <- pmin(1, pmax(0, terms + factor) / (1 + factor) + 1e-9)
    limit <- ratio_limit(scaled, 1, delta / length(factors))
    factor * gibbs + (1 + factor) * limit - factor
  }, 0)
  if (min(bounds) <= 0) {
    stop_unlike_rows("The voters disagree more than their errors allow.")
  }
  min(bounds)
}

stop_unlike_rows <- function(reason) {
  stop_pacbayes(c(
    "{.arg unlabelled} does not look like the labelled rows.",
    x = "{reason}",
    i = "Both must be random draws from one population, prepared in the same
         way. Otherwise leave {.arg unlabelled} out."
  ), class = "pacbayes_unlike_rows")
}

# For each row, the most by which the predictor's loss can exceed `factor` times
# that of the voters, whatever the label. It lies in [-factor, 1].
unlabelled_terms <- function(shares, factor) {
  pmax(0, 1 - factor * (shares$own - shares$other)) - factor * (1 - shares$own)
}

# For each row, the weight that votes for the predictor's label (`own`), the
# most that votes for any `other`, and whether the predictor or every voter
# `is_silent`.
rival_shares <- function(unlabelled, weights) {
  predictor <- unlabelled[["predictor"]]
  rows <- unlabelled$rows
  labels <- if (!is.null(predictor)) run_predictor(predictor, rows)
  parts <- map_ballots(unlabelled$voters, rows, function(ballots, i) {
    chosen <- if (is.null(labels)) {
      winning_codes(ballots, weights)
    } else {
      truth_codes(ballots, labels[i])
    }
    with_core(
      cpp_rival_shares(ballots$codes, weights, chosen, length(ballots$labels))
    )
  })
  gather <- function(name) unlist(lapply(parts, `[[`, name))
  shares <- list(own = gather("own"), other = gather("other"))
  shares$is_silent <- shares$own + shares$other == 0 | is.na(labels %||% 0)
  shares
}
