# From the rows' scores to a limit.

# The scores of one model's `runs`, or of a model's and its baseline's, as a
# data frame for each.
score_runs <- function(runs, metric) {
  lapply(runs, function(run) {
    scores <- metric_entry(metric)$score(run, metric)
    scores$unanswered <- run$unanswered
    new_data_frame(without_nulls(scores))
  })
}

# Each row's `group` as a number and that group's `size`, or NULL for no groups.
group_units <- function(groups) {
  if (!is.null(groups)) {
    group <- match(groups, unique(groups))
    new_data_frame(list(group = group, size = tabulate(group)[group]))
  }
}

# The mean of `x` in each of the `units`. Rows that are left out count as 0.
unit_means <- function(x, units) {
  if (is.null(units)) {
    return(x)
  }
  sums <- rowsum(as.double(x), units$group, reorder = FALSE)
  as.vector(sums) / units$size[!duplicated(units$group)]
}

# The mean of the values of `x` that are not `NA`, with each row weighing one
# over the size of its group.
mean_over_groups <- function(x, units) {
  weights <- 1 / (units$size %||% rep(1, length(x)))
  stats::weighted.mean(x, weights, na.rm = TRUE)
}

# What new_limit() takes as `found`, for the rows `within`, or for all if
# that is NULL. A metric's `limit` gives the `candidates`, the `observed` loss
# and `n`, and perhaps the classes that it `leaves_out` or the rows it `needs`.
bound_metric <- function(metric, scores, delta, units = NULL, within = NULL) {
  if (!is.null(within)) {
    scores <- lapply(scores, slice_rows, within)
    if (!is.null(units)) units <- slice_rows(units, within)
  }
  entry <- metric_entry(metric)
  found <- entry$limit(scores, delta, units, metric)
  unanswered <- vapply(scores, function(x) {
    sum(x$unanswered & (entry$skips_na | x[["counted"]] %||% TRUE))
  }, 0)
  c(found, list(
    delta = delta, risk = found$observed, unanswered = sum(unanswered),
    unit = if (is.null(units)) "row" else "group"
  ))
}

# A model's loss, or its excess over the baseline's moved onto [0, 1].
paired_loss <- function(losses) {
  if (length(losses) == 1) losses[[1]] else (1 + losses[[1]] - losses[[2]]) / 2
}

limit_ratio <- function(scores, delta, units, metric = NULL) {
  loss <- paired_loss(lapply(scores, `[[`, "loss"))
  counted <- rep_len(scores[[1]][["counted"]] %||% TRUE, length(loss))
  b <- unit_means(as.double(counted), units)
  a <- pmin(unit_means(loss * counted, units), b)
  method <- if (is.null(units) && is_binary(a)) "test_set" else "gaffke"
  list(
    candidates = stats::setNames(ratio_limit(a, b, delta), method),
    observed = if (any(counted)) sum(a) / sum(b) else NA_real_, n = sum(b > 0)
  )
}

limit_quantile <- function(scores, delta, units, metric) {
  errors <- c(sort(scores[[1]]$loss), Inf)
  n <- length(errors) - 1
  rank <- quantile_rank(n, metric$share, delta)
  list(
    candidates = c(order_statistic = errors[rank]), n = n,
    observed = errors[ceiling(signif(n * metric$share, 15))],
    needs = if (rank > n) rows_for_quantile(metric$share, delta)
  )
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
      i = "Use more rows, a lower {.arg share}, or a {.arg tolerance}."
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
  if (length(found$leaves_out) > 0) {
    warn_pacbayes(
      "The {entry$noun}{place} leaves out {.val {found$leaves_out}}, for lack
       of rows.",
      class = "pacbayes_absent_class", cause = paste("left out", place)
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
# rows, `leaves_out`, `is_restricted`, a `proviso` to end the claim, and
# `notes`.
new_limit <- function(metric, found, subject, subgroup = "all", where = NULL) {
  entry <- metric_entry(metric)
  stopifnot(!anyNA(found$candidates), found$candidates >= 0, found$delta > 0)
  least <- which.min(pmin(found$candidates, entry$worst))
  candidates <- metric_limits(metric, found$candidates)
  bound <- candidates[[least]]
  estimate <- metric_value(metric, found$observed %||% NA_real_)
  claim <- metric_claim(metric, bound, subject, found$leaves_out)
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
      group_clause(found, claim), found$proviso
    ),
    observed = metric_observation(metric, estimate, bound, sample),
    is_main = TRUE, candidates = list(candidates),
    notes = list(c(character(), found$notes, gap_notes(entry, found)))
  )
}
