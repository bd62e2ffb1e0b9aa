# Net benefit: true positives per case, less false positives at the odds of the
# threshold.

metric_types$net_benefit <- function() {
  entry <- mean_type(
    "net benefit",
    "{subject} has a net benefit of at least {bound} in finding {event}",
    NULL, function(metric) c(1, -threshold_odds(metric)),
    side = "lower", needs = "threshold", beside = treat_all_columns
  )
  replace(entry, "score", list(score_benefit))
}

threshold_odds <- function(metric) metric$threshold / (1 - metric$threshold)

# On [0, 1], a true positive loses 0, a false one 1, and no treatment 1 - t.
score_benefit <- function(run, metric) {
  if (run$noun != "probability") {
    stop_pacbayes(c(
      "Net benefit needs probabilities, but some scores are outside [0, 1].",
      i = "Its threshold is the risk at which treating a case starts to pay."
    ))
  }
  is_event <- run$truth == run$event
  loss <- ifelse(run$predicted == run$event, !is_event, 1 - metric$threshold)
  list(loss = as.double(loss), is_event = is_event)
}

treat_all_columns <- function(scores, units, metric) {
  share <- mean_over_groups(scores$is_event, units)
  if (is_difference(metric)) share <- NA
  list(
    threshold = metric$threshold,
    treat_all = share - (1 - share) * threshold_odds(metric)
  )
}

# The `metrics`, with one for each threshold of those that have several.
each_threshold <- function(metrics) {
  do.call(c, unname(Map(function(metric, name) {
    if (length(metric$threshold) < 2) {
      return(rlang::set_names(list(metric), name))
    }
    lapply(metric$threshold, replace, x = metric, list = "threshold")
  }, metrics, rlang::names2(metrics))))
}
