# A threshold that is picked on new rows: see ?certify_threshold. The rate that
# was asked for gets half of delta, and the other rate at that threshold half.

routes$threshold <- function() {
  new_route(
    "probabilities and a sensitivity or a specificity to reach",
    "certify_threshold", NULL, run_threshold,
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
    limit_metric(metric, answers, scored, NULL, delta)[[1]]
  })
  limits[[asked]] <- as_asked(limits[[asked]], request$rate, "order_statistic")
  bounds <- lapply(limits, `[[`, "bound")
  threshold_finding(
    limits, threshold_claim(metric, bounds, answers[[1]]$subject), scored,
    metric, metric$threshold, trade_off(run, metric$threshold, scored$units)
  )
}

# The `limit` on the rate that was asked for, which that `method` has shown.
as_asked <- function(limit, rate, method) {
  replace(limit, c("bound", "method", "candidates", "is_main"), list(
    rate, method, list(stats::setNames(rate, method)), FALSE
  ))
}

# The two `limits` at a picked `threshold` make one `claim`. `metric` is the one
# that was asked for, at that threshold.
threshold_finding <- function(limits, claim, scored, metric, threshold, curve) {
  limits <- lapply(limits, function(limit) {
    replace(limit, c("claim", "label"), list(claim, limit$metric))
  })
  metrics <- lapply(unname(limits), function(limit) {
    replace(metric, c("type", "name"), limit[c("type", "metric")])
  })
  scored_finding(
    limits, scored, list(metric),
    paste("The", metric$name, "was chosen without looking at these rows."),
    is_fitted = TRUE, details = list(
      threshold = threshold, trade_off = curve, metrics = metrics
    )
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
