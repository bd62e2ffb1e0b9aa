# From limits on a loss to a row of a certificate's table.

# A `loss` in the metric's own units. With a baseline, that is the difference.
metric_value <- function(metric, loss) {
  value <- metric_entry(metric)$value
  if (isTRUE(metric$is_compared)) {
    (2 * loss - 1) * (value(1, metric) - value(0, metric))
  } else {
    value(loss, metric)
  }
}

# The same for upper `limits` on the loss, or with a `way` of -1 for lower ones,
# rounded outwards.
metric_limits <- function(metric, limits, way = 1) {
  entry <- metric_entry(metric)
  limits[limits > entry$worst] <- entry$worst
  if (identical(metric_value(metric, limits), limits)) {
    return(limits)
  }
  sign <- if (entry$side == "upper") way else -way
  outward <- function(x) sign * metric_value(metric, pmin.int(x, entry$worst))
  end <- outward(if (way == 1) entry$worst else 0)
  values <- round_up(outward(way * round_up(way * limits)))
  replace(limits, TRUE, 0 + sign * pmin.int(values, end))
}

# What was `found`, in the metric's units: the `estimate`, the `candidates` on
# its usual side and the `method` of the least, the limit on the `other` side,
# and the `best` and the `worst` that the metric can be.
metric_values <- function(metric, found) {
  stopifnot(!anyNA(found$candidates), found$candidates >= 0)
  worst <- metric_entry(metric)$worst
  ends <- metric_value(metric, c(0, worst))
  estimate <- metric_value(metric, found$observed %||% NA_real_)
  least <- which.min(pmin.int(found$candidates, worst))
  # Rescaling leaves a trace where the ends cancel.
  if (isTRUE(abs(estimate) < 1e-15 * min(abs(ends)))) estimate <- 0
  list(
    estimate = estimate, candidates = metric_limits(metric, found$candidates),
    method = names(found$candidates)[least],
    other = metric_limits(metric, found$least %||% 0, -1),
    best = ends[1], worst = ends[2]
  )
}

# The `values` on the side that the metric claims. The `bound` is the limit
# there, or of two the usual one, and says nothing where it is the `worst`.
claim_side <- function(values, metric) {
  usual <- metric_entry(metric)$side
  side <- metric$side %||% usual
  if (!side %in% c(usual, "both")) {
    values$candidates <- stats::setNames(values$other, values$method)
    values[c("best", "worst")] <- values[c("worst", "best")]
  }
  if (side != "both") values$other <- values$best
  c(values, list(side = side, bound = values$candidates[[values$method]]))
}

# The `lower` and `upper` ends of a table's limits.
limit_ends <- function(x) {
  list(lower = pmin.int(x$bound, x$other), upper = pmax.int(x$bound, x$other))
}

says_nothing <- function(x) x$bound == x$worst & x$other == x$best

# Tells why a limit that was `found` says nothing, or less than was asked.
# `where` names the subgroup, in which too few rows are no error.
report_shortage <- function(metric, found, where = NULL) {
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
    why <- empty_reason(metric, found)
    warn_pacbayes(
      "The {entry$noun} has no estimate{place}, and its limit says nothing,
       since {why}.",
      class = "pacbayes_no_estimate", cause = paste(entry$noun, why, place)
    )
  }
}

empty_reason <- function(metric, found) {
  reason <- found$empty %||% metric_entry(metric)$empty
  fill_words(reason %||% "no row has any weight", metric)
}

# One row of a certificate's table, as a list: the limit on the `metric` of
# `subject`, perhaps in a `subgroup` that is called `where`.
#
# `found` has `candidates`, a named vector of bounds on the metric's loss that
# hold together, and `delta`, the share of each event behind them. The least is
# reported under its name. It has their `n`, the `unit` that this counts ("row"
# or "group") and the `risk`. It may have the `least` that the loss can be, a
# `divergence`, the predictor's own `observed` loss, the `sample` behind that in
# words, the count of `unanswered` rows, the classes that are `absent`,
# `is_restricted`, `is_open`, `notes`, the `outcomes` for constant_note(), and
# the columns to go `beside` the limit.
new_limit <- function(metric, found, subject, subgroup = "all", where = NULL,
                      values = metric_values(metric, found)) {
  stopifnot(found$delta >= 0)
  limit <- claim_side(values, metric)
  claim <- metric_claim(metric, limit, subject, where)
  clause <- if (found$unit == "group") group_clause(claim, found$is_restricted)
  sample <- found$sample %||% count_of(found$n, found$unit)
  verdict <- metric_verdict(metric, limit)
  c(limit[names(limit) != "candidates"], found$beside, list(
    subgroup = subgroup, metric = metric$name %||% metric$type,
    type = metric$type, n = as.double(found$n), delta = sum(found$delta),
    risk = found$risk, divergence = as.double(found$divergence %||% 0),
    unanswered = as.double(found$unanswered %||% 0), unit = found$unit,
    label = metric[["label"]] %||% metric_label(metric),
    scale = metric_scale(metric), claim = paste0(claim, clause),
    observed = paste(collapse = " ", c(
      metric_observation(metric, limit$estimate, sample),
      verdict_sentence(metric, verdict, limit$side)
    )),
    verdict = verdict, is_main = TRUE, is_open = isTRUE(found$is_open),
    candidates = list(limit$candidates),
    notes = list(c(
      constant_note(metric, found, is.null(where)), found$notes,
      missing_notes(metric, found)
    ))
  ))
}
