# Whether a constant answer does as well as a limit. The `outcomes` behind one
# have the rows' `truth`. They may have their `units`, the `event` and `classes`
# of read_run(), and the labels that are `unknown` to the model.

# A note if some constant answer does as well as the unfavourable limit that was
# `found`, or else NULL. The answer and its metric are told only for all the
# rows, since a subgroup's could give away one row's outcome.
constant_note <- function(metric, found, is_told) {
  entry <- metric_entry(metric)
  is_about_model <- !entry$is_neutral && !is_difference(metric) &&
    all(metric$side %in% c(entry$side, "both"))
  is_known <- !is.null(entry$constant) && length(found$outcomes$truth) > 0 &&
    found$n > 0
  best <- if (is_about_model && is_known) entry$constant(metric, found$outcomes)
  if (isTRUE(best$loss <= min(found$candidates) + 1e-12)) {
    value <- zapsmall(metric_value(metric, c(best$loss, 0)), 12)[1]
    c(constant = if (is_told) {
      paste0(
        "A constant answer", sprintf(", %s,", best$answer),
        " does as well as this limit: its ", entry$noun, " is ",
        format_estimate(value, entry$scale), " on these rows."
      )
    } else {
      "A constant answer does as well as this limit."
    })
  }
}

# Whatever it answers, it is right about just one class.
balanced_constant <- function(metric, outcomes) {
  count <- if (is.null(outcomes$event)) length(outcomes$classes) else 2
  list(loss = 1 - 1 / count)
}

# The `loss` of the best constant that is tried, and that `answer` in words.
best_constant <- function(metric, outcomes) {
  truth <- outcomes$truth
  if (is.numeric(truth)) {
    return(best_number(metric, truth, row_weights(outcomes$units, NROW(truth))))
  }
  totals <- if (is.null(outcomes$units)) {
    tabulate(truth, nlevels(truth))
  } else {
    tapply(row_weights(outcomes$units, length(truth)), truth, sum, default = 0)
  }
  totals <- stats::setNames(c(totals), levels(truth))[totals > 0]
  classes <- union(names(totals), outcomes$event)
  if (metric_entry(metric)$input == "prob") {
    words <- "the classes' shares"
    shares <- c(proportions(totals), 0)[seq_along(classes)]
    answers <- t(stats::setNames(shares, classes))
  } else {
    others <- totals[!names(totals) %in% c(outcomes$event, outcomes$unknown)]
    answers <- colnames(metric$costs) %||%
      c(names(which.max(others)), outcomes$event)
    words <- quote_typed(answers)
  }
  losses <- constant_losses(
    metric, answers, factor(names(totals), classes), totals, outcomes$event,
    names(totals) %in% outcomes$unknown
  )
  list(loss = losses[which.min(losses)], answer = words[which.min(losses)])
}

# Round numbers are tried on some quantiles, and the best of them on all rows.
best_number <- function(metric, truth, weights) {
  some <- spaced_rows(length(truth), 1e4)
  count <- min(length(truth), 200)
  ranks <- 1 + (seq_len(count) - 0.5) / count * sum(weights[some])
  points <- ranked_value(truth[some], weights[some], ranks)
  centre <- sum(truth * weights) / sum(weights)
  tried <- c(centre, mean(range(points)), points[spaced_rows(count, 25)])
  spread <- mean(abs(points - points[ceiling(count / 2)]))
  size <- pmin(abs(tried), if (isTRUE(spread > 0)) spread else Inf)
  tried <- unique(round(tried, 1 - floor(log10(size))))
  best <- tried[which.min(constant_losses(metric, tried, points, 1))]
  loss <- constant_losses(metric, best, truth, weights)
  list(loss = loss, answer = format_setting(best))
}

# The loss of each of the `answers`, on outcomes that have these `weights`.
constant_losses <- function(metric, answers, truth, weights, event = NULL,
                            is_unknown = FALSE) {
  count <- length(truth)
  scores <- metric_entry(metric)$score(list(
    truth = rep(truth, NROW(answers)), event = event, unanswered = FALSE,
    predicted = vctrs::vec_rep_each(answers, count), is_unknown = is_unknown,
    noun = "probability"
  ), metric)
  losses <- matrix(replace(scores$loss, is_unknown, 1), count)
  weights <- matrix(weights * scores[["counted"]] %||% 1, count, ncol(losses))
  if (is.null(metric$share)) {
    return(colSums(losses * weights) / colSums(weights))
  }
  sorted <- order(col(losses), losses)
  ends <- (seq_len(ncol(losses)) - 1 + metric$share - 1e-12) * sum(weights[, 1])
  losses[sorted[findInterval(ends, cumsum(weights[sorted])) + 1]]
}
