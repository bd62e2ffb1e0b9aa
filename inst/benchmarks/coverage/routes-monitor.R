# Routes to a monitor's alarm and limit, over 500 batches. See study.R for what
# a route is. An alarm is recorded as a bound of 0 for a truth of 1.

# The errors among 200 rows in each batch, and their `rates`. Under drift, a
# rate swings with the season, and jumps to the level after a bad batch.
draw_stream <- function(case) {
  rates <- wrong <- numeric(500)
  for (k in 1:500) {
    is_calm <- case$name == "drift" && k > 1 && wrong[k - 1] < 18
    rates[k] <- 0.1 - is_calm * 0.02 * (1 + sin(k / 8))
    wrong[k] <- stats::rbinom(1, 200, rates[k])
  }
  list(rates = rates, wrong = wrong)
}

replay <- function(rows, case, ...) {
  monitor <- risk_monitor(..., truth = "class", delta = case$delta)
  update(monitor, rows, batch = "week")
}

route_alarm <- function(case) {
  each_sample(function() {
    stream <- draw_stream(case)
    rows <- data.frame(
      week = 1:500, class = "a", .pred_class = as_label(1:1000 > 500),
      n = c(stream$wrong, 200 - stream$wrong)
    )
    found <- replay(rows, case, level = 0.1, counts = "n")
    means <- cumsum(stream$rates) / 1:500
    list(
      "alarm on the error" = c(is.na(found$alarm), 1),
      "limit at every look" = c(min(found$history$bound / means), 1)
    )
  })
}

# The metric of that `name` is watched at its true value, in batches of `size`.
route_true_alarm <- function(name, batches, size) {
  function(case) {
    rows <- plain_design(case)$rows
    level <- report_truths(rows)[[name]]
    metric <- report_metrics(name)[[1]]
    each_sample(function() {
      log <- draw_answers(rows, batches * size)
      log$week <- seq_len(batches)
      # An export is often sorted, which a deal must not mind.
      log <- log[order(log$.pred_a), ]
      found <- replay(log, case, metric = metric, level = level)
      looks <- judge_ends(tidy(found), rep(level, batches))
      stats::setNames(
        list(c(is.na(found$alarm), 1), looks),
        paste(c("alarm on the", "limit at every look on the"), name)
      )
    })
  }
}

route_alarm_controls <- function(case) {
  each_sample(function() {
    wrong <- draw_stream(case)$wrong
    limits <- bound_test_set(wrong, 200, case$delta)
    certificate <- bound_test_set(stats::rbinom(1, 2000, 0.1), 2000, case$delta)
    tails <- stats::pbinom(cumsum(wrong) - 1, 200 * 1:500, 0.1, FALSE)
    list(
      "CONTROL: alarm if one week's limit exceeds the certificate" =
        c(limits[1] <= certificate, 1),
      "CONTROL: alarm by a binomial test at every look" =
        c(all(tails > case$delta), 1),
      "CONTROL: the limit for one look, at every look" =
        c(min(bound_test_set(cumsum(wrong), 200 * 1:500, case$delta)), 0.1)
    )
  })
}
