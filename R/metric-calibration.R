# Bins of predicted probability, and the metrics on them.

metric_types$calibration_error <- function() {
  metric_type(
    "calibration error", NULL, score_calibration,
    limit = limit_calibration, scale = "number", input = "prob",
    full_noun = "calibration error (over {bins} bins)", takes = "breaks",
    classes_without_event = 0, is_paired = FALSE, takes_groups = FALSE,
    mixes_classes = TRUE, unanswered = "as the worst loss", constant = NULL
  )
}

# What certify_calibration() limits in each bin.
metric_types$event_rate <- function() {
  metric_type(
    "event rate",
    "{limits} of the cases that {subject} gives a probability in {where} are
     {event}",
    function(run, metric) {
      chances <- event_chances(run$predicted, run$event)
      list(loss = as.double(run$truth == run$event), chance = chances)
    },
    input = "prob", classes_without_event = 0, is_neutral = TRUE,
    is_zero_one = TRUE,
    beside = function(scores, units, metric) {
      list(predicted = mean_over_groups(scores$chance, units))
    }
  )
}

check_breaks <- function(breaks) {
  hint <- "They are the edges of the bins, such as `seq(0, 1, 0.1)`."
  edges <- check_numbers(breaks, 0, 1, allow_na = FALSE, hint = hint)
  if (length(edges) == 0 || is.unsorted(edges, strictly = TRUE)) {
    stop_pacbayes(c("{.arg breaks} must be strictly increasing.", i = hint))
  }
  check_limit(length(edges) - 1, "subgroups", "breaks")
  unique(c(0, edges, 1))
}

# The edges of the metric's bins, if it has any. By default they are evenly
# spaced in log odds, out to where ten events could be expected. They depend on
# the number `n` of independent units alone.
metric_breaks <- function(metric, n) {
  if (!is.null(metric$breaks) || is.null(metric_entry(metric)$takes)) {
    return(metric$breaks)
  }
  odds <- seq(0, max(0, log(n / 10)), max(0.25, 3 / n^(1 / 6)))
  edges <- c(signif(stats::plogis(-odds), 2), 0)
  sort(unique(c(edges, 1 - edges)))
}

# Each row's bin, closed on the right as in cut(). It is `NA` without a
# prediction. Rounding keeps 1 - 0.7 on the edge 0.3, as the bin's name says.
bin_rows <- function(run, breaks) {
  check_probabilities(run$predicted)
  chances <- event_chances(run$predicted, run$event)
  .bincode(signif(chances, 12), signif(breaks, 12), TRUE, TRUE)
}

# The error of a row that is open counts alike under either sign.
score_calibration <- function(run, metric) {
  loss <- (1 + signed_errors(run, metric)) / 2
  list(loss = loss, bin = replace(bin_rows(run, metric$breaks), run$open, 0))
}

# The calibration error is the mean of the errors, each with the true sign of
# its bin's mean. A product over the rows separates by bin. From above, each bin
# takes its worse sign. From below, no signs give more than the true ones, so
# the products of all may be averaged.
limit_calibration <- function(scores, delta, units, strata, metric) {
  if (!is.null(strata$shares)) {
    stop_pacbayes(c(
      "The calibration error has no limit at a stated {.arg prevalence}.",
      i = "`certify_calibration()` and the metric \"bias\" have."
    ))
  }
  rows <- scores[[1]]
  counts <- rep_len(units$count %||% 1, nrow(rows))
  turned <- 1 - rows$loss + rows[["slack"]] %||% 0
  signed <- cbind(rows$loss, ifelse(rows$bin == 0, rows$loss, turned))
  gain <- function(bet) {
    gains <- rowsum(counts * log1p(bet * signed), rows$bin)
    apart <- abs(gains[, 1] - gains[, 2])
    added <- if (isTRUE(metric$is_mirrored)) apart + log1p(expm1(-apart) / 2)
    sum(pmin(gains[, 1], gains[, 2]), added)
  }
  own_delta <- if (is.null(strata)) delta else own_share * delta
  limit <- product_limit(vapply(limit_bets, gain, 0), sum(counts), own_delta) +
    mix_distance(units, strata, delta - own_delta)
  sums <- rowsum(counts * (2 * signed - 1), rows$bin)
  limit <- round_up(2 * limit) - !isTRUE(metric$is_mirrored)
  list(
    candidates = c(product = min(1, max(0, limit))), n = sum(counts),
    observed = sum(pmax(sums[, 1], sums[, 2])) / sum(counts)
  )
}

# An upper limit on how far the population's mix of `strata` is from that of
# these rows, in total variation. At least one share is no higher than here.
mix_distance <- function(units, strata, delta) {
  excess <- vapply(names(strata$sizes), function(name) {
    scores <- list(list(loss = as.double(units$stratum %in% name)))
    each <- delta / length(strata$sizes)
    found <- limit_ratio(scores, each, units, strata, list(type = "error"))
    max(0, found$candidates - found$observed)
  }, 0)
  sum(sort(excess)[-1])
}
