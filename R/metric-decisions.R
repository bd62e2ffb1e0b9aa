# The cases that a model decides above a threshold, and the share of them that
# it gets wrong: see ?certify_threshold.

# The error where the likeliest class has the metric's `confidence`.
metric_types$decided_error <- function() {
  metric_type(
    "error among the cases decided",
    "{subject} is wrong on at most {bound} of the cases that it decides (those
     whose likeliest class has a probability {rule})",
    function(run, metric) {
      labels <- confident_labels(run$predicted, metric$confidence)
      list(loss = label_losses(labels, run$truth), counted = !is.na(labels))
    },
    input = "prob", empty = "the model decides no row", is_zero_one = TRUE,
    unanswered = "as not decided", skips_na = TRUE, constant = NULL
  )
}

metric_types$share <- function() {
  metric_type(
    "share", "those are at least {bound} of new cases", NULL, "lower",
    is_zero_one = TRUE
  )
}

# A table of each row's `count` and `stratum`, whether it `is_wrong` if decided,
# and a score between `low` and `high` by which the highest are decided first.
# Its order does not depend on that of the rows.
decision_rows <- function(run, type, units) {
  if (type == "decided_error") {
    check_probabilities(run$predicted)
    scores <- top_chances(run$predicted)
    is_wrong <- label_losses(likeliest_class(run$predicted), run$truth) > 0
  } else {
    scores <- event_chances(run$predicted, run$event)
    is_wrong <- (run$truth == run$event) == (type == "npv") | run$is_unknown
    if (type == "npv") scores <- -scores
  }
  scores <- na_as(scores, -Inf)
  vctrs::vec_sort(new_data_frame(list(
    low = -worse_end(-scores, run), high = worse_end(scores, run),
    is_wrong = worse_end(is_wrong, run) > 0,
    stratum = units$stratum %||% gl(1, length(scores)),
    count = rep_len(units$count %||% 1, length(scores))
  )))
}

# For each of the `cuts`, the `counts` of each stratum's rows whose `scores` are
# at least that.
counts_above <- function(scores, counts, stratum, cuts) {
  sorted <- order(scores, decreasing = TRUE)
  at <- 1 + findInterval(-cuts, -scores[sorted])
  sums <- lapply(levels(stratum), function(name) {
    c(0, cumsum((counts * (stratum == name))[sorted]))[at]
  })
  do.call(cbind, sums)
}

# What bound_metric() finds, where each stratum has so many `wrong` and `right`
# cases in the metric's denominator.
bound_counts <- function(metric, wrong, right, delta, stratum, strata) {
  scores <- new_data_frame(list(loss = rep(c(1, 0), each = length(wrong))))
  if (metric$type != "share") scores$counted <- TRUE
  names <- levels(stratum)
  units <- list(count = c(wrong, right), stratum = factor(rep(names, 2), names))
  units$tilt <- stratum_tilts(strata, units$stratum)
  sampling <- list(units = new_data_frame(units), strata = strata)
  bound_metric(metric, list(scores), delta, sampling)
}

# The function of a `risk` and a `delta` that gives the last of the `cuts` at
# which the decided `rows` are shown to be wrong at most so often, or 0. A
# twentieth of the cases place the starts of the walk, and are not tested. They
# are drawn by a seed from the rows, since a fixed one would pick fixed ranks.
cut_finder <- function(rows, cuts, metric, strata) {
  aside <- with_own_stream(
    stats::rbinom(nrow(rows), rows$count, 0.05), hash_sample(rows)
  )
  tested <- rows$count - aside
  if (!is.null(strata)) {
    strata$sizes <- c(tapply(tested, rows$stratum, sum, default = 0))
  }
  wrong <- counts_above(rows$high, tested * rows$is_wrong, rows$stratum, cuts)
  right <- counts_above(rows$low, tested * !rows$is_wrong, rows$stratum, cuts)
  function(risk, delta) {
    ranks <- ceiling(start_sizes(sum(rows$count), risk, delta) / 19)
    ranks <- pmin(ranks, sum(aside[rows$low > -Inf]))
    place <- function(scores) {
      match(ranked_value(scores, aside, ranks[ranks > 0], TRUE), cuts)
    }
    starts <- data.frame(first = place(rows$high), last = place(rows$low))
    walk_thresholds(starts, length(cuts), function(from, to, delta) {
      bound_counts(
        metric, wrong[to, ], right[from, ], delta, rows$stratum, strata
      )$candidates <= risk
    }, delta)
  }
}

# What new_limit() takes as `found`, for the share of the cases from a `cut` on.
# It holds at every cut: each of n fixed cuts, at the population's quantiles,
# gets an equal part of `delta`, and any other is within 1 / n of one of them.
decided_share <- function(rows, cut, delta, strata) {
  n <- sum(rows$count)
  above <- counts_above(rows$low, rows$count, rows$stratum, c(cut, -Inf))
  found <- bound_counts(
    list(type = "share"), above[2, ] - above[1, ], above[1, ], delta / n,
    rows$stratum, strata
  )
  found$candidates <- pmin(round_up(found$candidates + 1 / n), 1)
  replace(found, c("delta", "sample"), list(delta, count_of(n, "case")))
}

# The observed `share` of cases and their `risk`, from each of the `cuts` on.
decision_curve <- function(rows, cuts, strata) {
  weights <- rows$count * stratum_tilts(strata, rows$stratum) %||% 1
  above <- function(x) rowSums(counts_above(rows$low, x, rows$stratum, cuts))
  decided <- above(weights)
  risk <- above(weights * rows$is_wrong) / decided
  data.frame(risk, share = decided / sum(weights))[decided > 0, ]
}
