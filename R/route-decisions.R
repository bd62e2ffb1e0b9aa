# A threshold above which a model's decisions are right often enough: see
# ?certify_threshold. The share of cases so decided gets a tenth of delta.

decision_rates <- c("precision", "npv", "decided_error")

routes$decisions <- function() {
  route <- routes$threshold()
  route[c("about", "applies", "run")] <- list(
    "probabilities and a precision or an error to reach",
    function(adapter, request) request$metrics[[1]]$type %in% decision_rates,
    run_decisions
  )
  route
}

run_decisions <- function(adapter, request) {
  scored <- score_rows(adapter, request)
  refuse_weights(scored, "A threshold")
  answers <- scored$answers[[1]]
  metric <- request$metrics[[1]]
  is_error <- metric$type == "decided_error"
  metric[c("threshold", "event"[is_error])] <- NULL
  metric$name <- if (is_error) "error" else metric$type
  run <- read_run(answers[[1]], scored$truth, metric)
  strata <- known_strata(scored$strata, metric)
  rows <- decision_rows(run, metric$type, scored$units)
  cuts <- sort(setdiff(c(rows$low, rows$high), -Inf), decreasing = TRUE)
  if (length(cuts) == 0) stop_pacbayes("The model predicts only `NA`.")
  find <- cut_finder(rows, cuts, metric, strata)
  deltas <- c(0.9, 0.1) * request$delta_per_try
  risk <- if (is_error) request$rate else 1 - round_up(request$rate)
  at <- if (risk > 0) find(risk, deltas[1]) else 0
  shown <- sort(unique(c(spaced_rows(length(cuts), 100), at[at > 0])))
  curve <- decision_curve(rows, cuts[shown], strata)
  if (at == 0 || cuts[at] == Inf) {
    stop_no_threshold(metric, request, find, curve, sum(rows$count))
  }

  sign <- if (metric$type == "npv") -1 else 1
  fields <- threshold_fields(sign * cuts[at], sign * cuts, sign > 0, run)
  if (is_error) names(fields)[1] <- "confidence"
  metric <- c(metric, fields)
  asked <- as_asked(
    limit_metric(metric, answers, scored, NULL, deltas[1])[[1]], request$rate,
    "walk"
  )
  share <- new_limit(
    list(type = "share"), decided_share(rows, cuts[at], deltas[2], strata), ""
  )
  claim <- paste0(
    metric_claim(metric, asked, answers[[1]]$subject), ", and ", share$claim
  )
  curve$risk <- metric_value(metric, curve$risk)
  threshold_finding(
    list(asked, share), claim, scored, metric, fields[[1]],
    stats::setNames(curve, c(metric$name, "share"))
  )
}

# Says what `find` could certify at a second try, and from the observed `curve`
# of `n` rows how many would do.
stop_no_threshold <- function(metric, request, find, curve, n) {
  value <- function(risk) metric_value(metric, risk)
  risk <- min(max(value(request$rate), 1e-15), 0.99)
  delta <- 0.9 * request$delta / (request$tries + 1)
  # nolint start: object_usage_linter.
  others <- unique(signif(risk * 1.1^seq_len(log(0.99 / risk, 1.1) + 1), 2))
  other <- Find(function(x) x < 1 && find(round_up(x), delta) > 0, others)
  curve <- curve[which(curve$risk < risk), ]
  # The best of many observed risks was lucky, so each is moved to the target.
  luck <- pmin(sqrt(risk / n / curve$share), (risk - curve$risk) / 2)
  spread <- function(p, chance) -stats::qnorm(chance) * sqrt(p * (1 - p))
  reach <- spread(risk, delta / 3) + spread(curve$risk + luck, 0.2)
  needed <- min(Inf, (reach / (risk - curve$risk - luck))^2 / curve$share)
  # nolint end
  stop_pacbayes(c(
    "No threshold can be certified for {.code {metric$name} = {request$rate}} on
     these {format_count(n)} rows.",
    i = if (!is.null(other)) {
      "{.code {metric$name} = {format_setting(value(other))}} can be, with
       {.code tries = {request$tries + 1}} for the second look."
    },
    i = if (is.finite(needed)) {
      "Going by these rows, about
       {format_count(round_digits(max(needed, 1.5 * n), 2, TRUE))} rows would
       do."
    } else {
      "No threshold reaches it even on these rows, so more rows may not help."
    }
  ), class = "pacbayes_no_threshold")
}
