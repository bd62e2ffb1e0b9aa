# From the rows' scores to a limit.

# What new_limit() takes as `found`, for the rows `within`, or for all if that
# is NULL. `sampling` has their `units` and `strata`. A metric's `limit` gives
# the `candidates`, the `observed` loss and `n`, and perhaps the classes that
# are `absent` or the rows it `needs`.
bound_metric <- function(metric, scores, delta, sampling, within = NULL) {
  units <- sampling$units
  strata <- known_strata(sampling$strata, metric)
  if (!is.null(within)) {
    scores <- lapply(scores, slice_rows, within)
    if (!is.null(units)) units <- slice_rows(units, within)
    if (!is.null(strata)) strata$is_partial <- TRUE
  }
  entry <- metric_entry(metric)
  if (!is.null(units$is_labelled)) entry$limit <- limit_proxy
  rows <- with_unknown_events(scores, units, strata)
  found <- entry$limit(rows$scores, delta, rows$units, strata, metric)
  found$n <- max(0, found$n - rows$added)
  # The widest limit holds for either kind of split, and without added rows.
  widen <- function(scores, units, strata) {
    other <- entry$limit(scores, delta, units, strata, metric)
    kept <- if (other$candidates > found$candidates) other else found
    replace(kept, c("n", "observed"), found[c("n", "observed")])
  }
  if (!is.null(strata$totals)) found <- widen(rows$scores, rows$units, NULL)
  if (rows$added > 0) found <- widen(scores, units, strata)
  unanswered <- vapply(Filter(\(x) any(x$unanswered), scores), function(x) {
    is_counted <- entry$skips_na | x[["counted"]] %||% TRUE
    sum_over(x$unanswered & is_counted, units$count %||% 1)
  }, 0)
  c(found, list(
    delta = delta, risk = found$observed, unanswered = sum(unanswered),
    unit = unit_name(units),
    beside = if (!is.null(entry$beside)) {
      entry$beside(scores[[1]], units, metric)
    },
    sample = if (!is.null(units$is_labelled)) {
      paste(count_of(found$n, "labelled row"), "and the proxy")
    } else if (!is.null(units$count)) {
      count_of(found$n, "case")
    }
  ))
}

# The `scores` of the `runs`, and the `mirrored` ones unless the metric is
# claimed on its usual side alone. It `is_open` if the two read some rows
# differently, so that no number of rows brings their limits together.
score_sides <- function(runs, metric) {
  is_usual <- metric$side == default_side(metric) && metric$side != "both"
  is_neutral <- metric_entry(metric)$is_neutral
  is_open <- function(run) {
    any(run$is_unknown, run$unanswered & (is_neutral || run$is_baseline))
  }
  list(
    is_open = !is_usual && any(vapply(runs, is_open, TRUE)),
    scores = score_runs(runs, metric),
    mirrored = if (!is_usual) score_runs(runs, mirror_metric(metric))
  )
}

mirror_metric <- function(metric) {
  if (!is.null(metric$share)) metric$share <- 1 - metric$share
  replace(metric, "is_mirrored", TRUE)
}

# As bound_metric(), for the result of score_sides(). It adds the `least` that
# the loss can be. Each side that is claimed gets an equal share of `delta`.
bound_sides <- function(metric, sides, delta, sampling, within = NULL) {
  each <- side_delta(metric, delta)
  found <- bound_metric(metric, sides$scores, each, sampling, within)
  if (!is.null(sides$mirrored)) {
    entry <- metric_entry(metric)
    other <- mirror_metric(metric)
    other <- bound_metric(other, sides$mirrored, each, sampling, within)
    # A share was mirrored as 1 - loss, which rounds. An error was only negated.
    negated <- other$candidates
    if (entry$worst == 1) negated <- round_up(negated - 1)
    found$least <- max(0, -negated)
    if (entry$is_neutral) {
      found$observed <- (found$observed + 1 - other$observed) / 2
    }
    if (!metric$side %in% c("both", entry$side)) found$needs <- NULL
  }
  replace(found, c("delta", "is_open"), list(delta, sides$is_open))
}

side_delta <- function(metric, delta) delta / (1 + (metric$side == "both"))

# A model's loss, or its excess over the baseline's moved onto [0, 1].
paired_loss <- function(losses) {
  if (length(losses) == 1) losses[[1]] else (1 + losses[[1]] - losses[[2]]) / 2
}

# The same from a result of score_runs().
scored_loss <- function(scores) paired_loss(lapply(scores, `[[`, "loss"))

limit_ratio <- function(scores, delta, units, strata = NULL, metric = NULL) {
  a <- scored_loss(scores)
  b <- rep_len(as.double(scores[[1]][["counted"]] %||% 1), length(a))
  a <- a * b
  is_plain <- is.null(units$group %||% units$mass)
  if (!is_plain || max(a, 0, na.rm = TRUE) > 1) {
    b <- pmin(unit_means(b, units), 1)
    a <- pmin(unit_means(a, units), b)
  }
  count <- units$count %||% 1
  n <- sum_over(b > 0, count)
  candidates <- if (is.null(strata) || n == 0) {
    method <- if (is_plain && is_binary(a)) "test_set" else "gaffke"
    stats::setNames(ratio_limit(a, b, delta, count), method)
  } else {
    is_zero_one <- is_plain && length(scores) == 1 &&
      metric_entry(metric)$is_zero_one
    c(stratified = strata_limit(
      stratum_units(a, b, units, strata), strata, delta,
      is_whole_mean(scores[[1]], units, strata), is_zero_one
    ))
  }
  weights <- if (is.null(units$tilt)) count else count * units$tilt
  total <- sum_over(b, weights)
  list(
    candidates = candidates, n = n,
    observed = if (total > 0) sum_over(a, weights) / total else NA_real_
  )
}

limit_quantile <- function(scores, delta, units, strata, metric) {
  errors <- scores[[1]]$loss
  n <- sum(units$count %||% length(errors))
  # The least rank whose value is at least a `share` of the population's, except
  # with chance `delta`. It is past the last if there is none.
  rank <- if (is.null(strata)) {
    quantile_rank(n, metric$share, delta)
  } else {
    least_rank(n, function(k) {
      is_beyond <- errors > ranked_value(errors, units$count, k)
      beyond <- list(list(loss = as.double(is_beyond)))
      limit_ratio(beyond, delta, units, strata, metric)$candidates <
        1 - metric$share
    })
  }
  ranks <- c(rank, max(1, ceiling(signif(n * metric$share, 15))))
  values <- ranked_value(errors, units$count, ranks)
  least <- rows_for_quantile(metric$share, delta)
  list(
    candidates = c(order_statistic = if (rank > n) Inf else values[1]), n = n,
    observed = values[2], needs = if (rank > n) max(n + 1, least),
    would_do_unstratified = n >= least
  )
}
