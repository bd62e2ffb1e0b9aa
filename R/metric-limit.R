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
  found <- entry$limit(scores, delta, units, strata, metric)
  # The wider of the two limits holds for either kind of split.
  if (!is.null(strata$totals)) {
    plain <- entry$limit(scores, delta, units, NULL, metric)
    if (plain$candidates > found$candidates) found <- plain
  }
  unanswered <- vapply(scores, function(x) {
    is_counted <- entry$skips_na | x[["counted"]] %||% TRUE
    sum((x$unanswered & is_counted) * units$count %||% 1)
  }, 0)
  c(found, list(
    delta = delta, risk = found$observed, unanswered = sum(unanswered),
    unit = unit_name(units),
    sample = if (!is.null(units$count)) count_of(found$n, "case")
  ))
}

# A model's loss, or its excess over the baseline's moved onto [0, 1].
paired_loss <- function(losses) {
  if (length(losses) == 1) losses[[1]] else (1 + losses[[1]] - losses[[2]]) / 2
}

limit_ratio <- function(scores, delta, units, strata = NULL, metric = NULL) {
  loss <- paired_loss(lapply(scores, `[[`, "loss"))
  counted <- rep_len(scores[[1]][["counted"]] %||% TRUE, length(loss))
  b <- pmin(unit_means(as.double(counted), units), 1)
  a <- pmin(unit_means(loss * counted, units), b)
  count <- units$count %||% 1
  n <- sum((b > 0) * count)
  candidates <- if (is.null(strata) || n == 0) {
    is_count <- is.null(units$group %||% units$mass) && is_binary(a)
    method <- if (is_count) "test_set" else "gaffke"
    stats::setNames(ratio_limit(a, b, delta, count), method)
  } else {
    is_whole <- is.null(units$mass) && !isTRUE(strata$is_partial) &&
      (is.null(scores[[1]][["counted"]]) || isTRUE(strata$is_restricted))
    is_zero_one <- length(scores) == 1 && metric_entry(metric)$is_zero_one &&
      is.null(units$group %||% units$mass)
    c(stratified = strata_limit(
      stratum_units(a, b, units, strata), strata, delta, is_whole, is_zero_one
    ))
  }
  weights <- if (is.null(units$tilt)) count else count * units$tilt
  total <- sum(b * weights)
  list(
    candidates = candidates, n = n,
    observed = if (total > 0) sum(a * weights) / total else NA_real_
  )
}

limit_quantile <- function(scores, delta, units, strata, metric) {
  errors <- scores[[1]]$loss
  n <- sum(units$count %||% length(errors))
  rank <- share_rank(errors, metric$share, delta, units, strata, metric)
  ranks <- c(rank, max(1, ceiling(signif(n * metric$share, 15))))
  values <- ranked_value(errors, units$count, ranks)
  least <- rows_for_quantile(metric$share, delta)
  list(
    candidates = c(order_statistic = if (rank > n) Inf else values[1]), n = n,
    observed = values[2], needs = if (rank > n) max(n + 1, least),
    would_do_unstratified = n >= least
  )
}

# The least rank in `x` whose value is at least a `share` of the population's,
# except with chance `delta`. It is past the last if there is none.
share_rank <- function(x, share, delta, units, strata, metric) {
  n <- sum(units$count %||% length(x))
  if (is.null(strata)) {
    return(quantile_rank(n, share, delta))
  }
  least_rank(n, function(k) {
    beyond <- list(loss = as.double(x > ranked_value(x, units$count, k)))
    limit_ratio(list(beyond), delta, units, strata, metric)$candidates <
      1 - share
  })
}

# A `loss` in the metric's own units. With a baseline, that is the difference.
metric_value <- function(metric, loss) {
  value <- metric_entry(metric)$value
  if (isTRUE(metric$is_compared)) {
    (2 * loss - 1) * (value(1, metric) - value(0, metric))
  } else {
    value(loss, metric)
  }
}

# The same for upper `limits` on the loss, rounded outwards.
metric_limits <- function(metric, limits) {
  entry <- metric_entry(metric)
  limits <- pmin(limits, entry$worst)
  if (identical(metric_value(metric, limits), limits)) {
    return(limits)
  }
  sign <- if (entry$side == "upper") 1 else -1
  outward <- function(loss) sign * metric_value(metric, pmin(loss, entry$worst))
  0 + sign * pmin(round_up(outward(round_up(limits))), outward(entry$worst))
}

# Tells why a limit that was `found` says nothing, or less than was asked.
# `where` names the subgroup, in which too few rows are no error.
report_gaps <- function(metric, found, where = NULL) {
  place <- if (is.null(where)) "" else paste0(" in the subgroup ", where)
  entry <- metric_entry(metric)
  if (!is.null(found$needs)) {
    message <- c(
      "A limit on {percent_down(metric$share)} of the errors needs at least
       {format_count(found$needs)} rows at this {.arg delta}, but there
       {cli::qty(found$n)}{?is/are} {found$n}{place}.",
      i = "Use more rows, a lower {.arg share}, or a {.arg tolerance}.",
      i = if (found$would_do_unstratified) {
        "A split that is or looks stratified needs more rows. If this one had no
         strata, give `strata = FALSE`."
      }
    )
    if (is.null(where)) stop_pacbayes(message)
    warn_pacbayes(message, cause = paste("few rows", place))
  }
  if (found$n == 0) {
    why <- fill_words(found$empty %||% entry$empty, metric)
    warn_pacbayes(
      "The {entry$noun} has no estimate{place}, and its limit says nothing,
       since {why}.",
      class = "pacbayes_no_estimate", cause = paste(entry$noun, why, place)
    )
  }
}

# One row of a certificate's table, as a list: the limit on the `metric` of
# `subject`, perhaps in a `subgroup` that is called `where`.
#
# `found` has `candidates`, a named vector of bounds on the metric's loss that
# hold together, and `delta`, the share of each event behind them. The least is
# reported under its name. It has their `n`, the `unit` that this counts ("row"
# or "group") and the `risk`. It may have a `divergence`, the predictor's own
# `observed` loss, the `sample` behind that in words, the count of `unanswered`
# rows, the classes that are `absent`, `is_restricted` and `notes`.
new_limit <- function(metric, found, subject, subgroup = "all", where = NULL) {
  entry <- metric_entry(metric)
  stopifnot(!anyNA(found$candidates), found$candidates >= 0, found$delta > 0)
  least <- which.min(pmin(found$candidates, entry$worst))
  candidates <- metric_limits(metric, found$candidates)
  bound <- candidates[[least]]
  estimate <- metric_value(metric, found$observed %||% NA_real_)
  claim <- metric_claim(metric, bound, subject)
  sample <- found$sample %||% count_of(found$n, found$unit)
  list(
    subgroup = subgroup, metric = metric$name %||% metric$type,
    estimate = estimate, bound = bound, side = entry$side,
    n = as.double(found$n), delta = sum(found$delta),
    method = names(candidates)[least], risk = found$risk,
    divergence = as.double(found$divergence %||% 0),
    unanswered = as.double(found$unanswered %||% 0), unit = found$unit,
    best = metric_value(metric, 0), worst = metric_value(metric, entry$worst),
    label = metric_label(metric), scale = metric_scale(metric),
    claim = paste0(
      claim, if (!is.null(where)) paste(", in the subgroup", where),
      group_clause(found, claim)
    ),
    observed = metric_observation(metric, estimate, bound, sample),
    is_main = TRUE, candidates = list(candidates),
    notes = list(c(character(), found$notes, gap_notes(entry, found)))
  )
}
