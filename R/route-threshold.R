# A threshold that is picked on new rows: see ?certify_threshold. The rate that
# was asked for gets half of delta, and the other rate at that threshold half.

routes$threshold <- function() {
  new_route(
    "probabilities and a rate to reach", "certify_threshold",
    function(adapter, request) TRUE, run_threshold,
    needs = "newdata", metrics = "any", verbs = "certify_threshold",
    takes = c("data", "truth", "predictor", "counts", "prevalence", "strata"),
    reasons = c(groups = "Keep one row at random from each group.")
  )
}

run_threshold <- function(adapter, request) {
  scored <- score_rows(adapter, request)
  refuse_weights(scored, "A threshold")
  answers <- scored$answers[[1]]
  metric <- request$metrics[[1]]
  asked <- metric$type
  delta <- request$delta_per_try / 2
  metric$threshold <- NULL
  run <- read_run(answers[[1]], scored$truth, metric)
  metric <- c(metric, pick_threshold(run, metric, request$rate, delta, scored))
  rates <- rlang::set_names(c("sensitivity", "specificity"))
  limits <- lapply(rates, function(rate) {
    metric[c("type", "name")] <- rate
    limit <- limit_metric(metric, answers, scored, NULL, delta)[[1]]
    replace(limit, "label", rate)
  })
  bound <- c(order_statistic = request$rate)
  limits[[asked]][c("bound", "method", "candidates", "is_main")] <- list(
    request$rate, names(bound), list(bound), FALSE
  )
  bounds <- lapply(limits, `[[`, "bound")
  claim <- threshold_claim(metric, bounds, answers[[1]]$subject)
  scored_finding(
    lapply(limits, replace, "claim", claim), scored, list(metric),
    paste("The", asked, "was chosen without looking at these rows."),
    details = list(
      threshold = metric$threshold,
      trade_off = trade_off(run, metric$threshold, scored$units)
    ),
    is_fitted = TRUE
  )
}

# Both observed rates at the `threshold`, and at up to 100 others that are
# evenly spread along the curve. Rows count as in pick_threshold().
trade_off <- function(run, threshold, units) {
  chances <- event_chances(run$predicted, run$event)
  chances[run$is_unknown] <- NA
  sorted <- order(chances, decreasing = TRUE, na.last = NA)
  weights <- row_weights(units, length(chances))
  called <- function(is_own) {
    own <- weights * (is_own | run$is_unknown)
    c(0, cumsum(own[sorted])) / sum(own)
  }
  found <- called(run$truth == run$event)
  alarms <- called(run$truth != run$event)
  # No threshold parts rows that are tied.
  ends <- cumsum(c(1, rle(unname(chances[sorted]))$lengths))
  path <- rowSums(cbind(found, alarms)[ends, ], na.rm = TRUE)
  at <- ends[findInterval(0:99 / 99 * max(path), path)]
  at <- sort(unique(c(at, 1 + sum(chances >= threshold, na.rm = TRUE))))
  data.frame(sensitivity = found[at], specificity = max(alarms) - alarms[at])
}
