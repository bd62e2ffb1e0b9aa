# A metric in each subgroup, less that in its `reference` subgroup.

# The limits of those gaps, which share `delta`. `sides` is from score_sides(),
# and `subgroups` is a named list of rows.
limit_gaps <- function(metric, sides, delta, sampling, subgroups, subject) {
  reference <- metric$reference
  found <- lapply(subgroups, function(within) {
    bound_sides(metric, sides, delta / length(subgroups), sampling, within)
  })
  base <- found[[reference]]
  if (base$n == 0) {
    stop_pacbayes(c(
      "The {.arg reference} subgroup {.val {reference}} has no
       {metric_entry(metric)$noun}, since {empty_reason(metric, base)} there.",
      i = "Choose another {.arg reference}."
    ))
  }
  report_shortage(metric, base, quote_typed(reference))
  others <- setdiff(names(subgroups), reference)
  each <- delta / length(others)
  is_joint <- has_two_samples(metric, sampling)
  lapply(others, function(name) {
    own <- found[[name]]
    report_shortage(metric, own, quote_typed(name))
    values <- gap_of_intervals(metric, own, base)
    if (own$n == 0) {
      values[c("candidates", "other")] <- list(
        stats::setNames(values$worst, values$method), values$best
      )
    } else if (is_joint) {
      rows <- subgroups[c(name, reference)]
      joint <- gap_of_samples(sides, rows, side_delta(metric, each), sampling)
      joint$observed <- paired_loss(list(own$observed, base$observed))
      values <- metric_values(replace(metric, "is_compared", TRUE), joint)
    }
    own$delta <- each
    own$unanswered <- own$unanswered + base$unanswered
    own$absent <- union(own$absent, base$absent)
    own$sample <- say(
      "{own$sample %||% count_of(own$n, own$unit)}, against
       {format_count(base$n)} in {quote_typed(reference)}"
    )
    new_limit(metric, own, subject, name, quote_typed(name), values)
  })
}

# Whether the metric is the mean of a plain random sample in each subgroup,
# given which rows are in its denominator there.
has_two_samples <- function(metric, sampling) {
  entry <- metric_entry(metric)
  values <- entry$value(c(0, 0.5, 1), metric)
  identical(entry$limit, limit_ratio) &&
    isTRUE(all.equal(values[2] - values[1], values[3] - values[2])) &&
    !any(c("group", "mass", "is_labelled") %in% names(sampling$units)) &&
    is.null(known_strata(sampling$strata, metric))
}

# The gap's loss is the mean of one subgroup's and the other's mirrored one.
gap_of_samples <- function(sides, rows, delta, sampling) {
  sample <- function(scores, within) {
    scores <- slice_rows(scores[[1]], within)
    count <- rep_len(sampling$units$count[within] %||% 1, length(within))
    list(a = scores$loss, b = 1, count = count * scores[["counted"]] %||% TRUE)
  }
  limit <- function(ways) {
    two_sample_limit(Map(sample, sides[ways], rows), c(0.5, 0.5), delta)
  }
  ways <- c("scores", "mirrored")
  list(candidates = c(two_sample = limit(ways)), least = 1 - limit(rev(ways)))
}

# As metric_values(), from the limits that were found in two subgroups. An
# infinite error in both leaves the gap open.
gap_of_intervals <- function(metric, own, base) {
  own <- metric_values(metric, own)
  base <- metric_values(metric, base)
  ends <- c(own$worst - base$best, own$best - base$worst)
  least <- function(x) x$candidates[[x$method]]
  limits <- c(least(own) - base$other, own$other - least(base))
  # Each is rounded towards its end, which lies above it where `way` is 1.
  way <- c(1, -1) * sign(ends[1] - ends[2])
  limits <- unname(way * pmin(round_up(way * limits), way * ends, na.rm = TRUE))
  list(
    estimate = own$estimate - base$estimate,
    candidates = c(two_intervals = limits[1]), method = "two_intervals",
    other = limits[2], best = ends[2], worst = ends[1]
  )
}
