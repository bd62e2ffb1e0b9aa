# The event's rate in each bin of predicted probability, from both sides.

routes$calibration <- function() {
  new_route(
    "probabilities to check", "certify_calibration", NULL, run_calibration,
    needs = "newdata", metrics = "any", verbs = "certify_calibration",
    takes = c("data", "truth", "groups", "predictor", sampling_arguments)
  )
}

run_calibration <- function(adapter, request) {
  scored <- score_rows(adapter, request)
  answers <- scored$answers[[1]][[1]]
  metric <- request$metrics[[1]]
  breaks <- metric_breaks(metric, count_independent(scored))
  metric[c("type", "name", "side")] <- list("event_rate", "event_rate", "both")
  run <- read_run(answers, scored$truth, metric)
  bins <- split(seq_along(run$truth), bin_rows(run, breaks))
  if (length(bins) == 0) stop_pacbayes("The model predicts only `NA`.")
  sides <- score_sides(list(run), metric)
  shares <- bin_shares(bins, breaks, scored, metric) * request$delta_per_try
  limits <- Map(function(within, at, delta) {
    found <- bound_sides(metric, sides, max(delta, 1e-200), scored, within)
    if (delta == 0) {
      found[c("candidates", "least", "delta")] <- list(c(none = 1), 0, 0)
    }
    found$beside <- c(from = breaks[at], to = breaks[at + 1], found$beside)
    edges <- vapply(signif(breaks[at + 0:1], 12), format_setting, "")
    name <- paste0(if (at == 1) "[" else "(", toString(edges), "]")
    new_limit(metric, found, answers$subject, name, name)
  }, bins, as.integer(names(bins)), shares)
  unanswered <- sum(run$unanswered * scored$units$count %||% 1)
  scored_finding(limits, scored, list(metric), if (unanswered > 0) {
    say("A case without a prediction ({format_count(unanswered)} here) is in no
         bin.")
  })
}

# Each bin's share of delta. Given how many independent rows fall in each, a
# bin's rows are a random sample of it, so a bin of under 10 needs no share.
# Groups and strata tie the rows together, and every bin that could occur pays.
bin_shares <- function(bins, breaks, scored, metric) {
  units <- scored$units
  size <- function(rows) sum(units$count[rows] %||% length(rows))
  is_enough <- vapply(bins, size, 0) >= 10
  is_tied <- !is.null(units$group %||% known_strata(scored$strata, metric))
  is_enough / if (is_tied) length(breaks) - 1 else max(1, sum(is_enough))
}
