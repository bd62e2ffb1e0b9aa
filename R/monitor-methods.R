# A monitor in words, in tables and in a plot.

# The `template`, with the words for the monitor `x` and its metric's settings.
monitor_words <- function(x, template) {
  metric <- x$metric
  side <- metric$side
  scale <- metric_scale(metric)
  now <- glance(x)
  unit <- if (is.null(x$arguments$groups)) "case" else "group"
  label <- as_typed(setdiff(x$history$label[x$alarm], c(NA, x$alarm)))
  fill_words(
    template, metric,
    name = fill_words(metric_entry(metric)$full_noun, metric),
    past = c(upper = "above", lower = "below")[[side]],
    level = format_limit(x$level, setdiff(c("upper", "lower"), side), scale),
    sure = percent_confidence(min(1, x$delta + x$level_delta)),
    alarm = paste0(x$alarm, sprintf(" (%s)", label)),
    batches = sub("chs", "ches", count_of(now$batches, "batch")),
    limit = limit_words(metric, list(
      side = side, bound = now$bound, other = watched_value(metric, 0)
    )),
    confidence = percent_confidence(x$delta),
    observed = format_estimate(now$estimate, scale),
    sample = count_of(now$n, unit)
  )
}

#' @rdname risk_monitor
#' @param x A monitor.
#' @export
format.pacbayes_monitor <- function(x, ...) {
  x <- upgrade(x, "monitor")
  template <- if (is.na(x$alarm)) {
    "No alarm after {batches}: the model's {name} is not shown to have been
     {past} {level}"
  } else {
    "Alarm since batch {alarm}: with {sure} confidence, the model's {name} has
     been {past} {level}"
  }
  monitor_words(x, paste0(toString(c(template, provisos(x$metric, ""))), "."))
}

#' @export
report_of.pacbayes_monitor <- function(x) { # nolint
  list(heading = format(x), notes = if (sum(x$history$n) > 0) {
    monitor_words(x, "Observed: {observed} on {sample}. With {confidence}
      confidence, its mean so far is {limit}.")
  })
}

#' @rdname risk_monitor
#' @export
print.pacbayes_monitor <- print.pacbayes_certificate

#' @exportS3Method knitr::knit_print
knit_print.pacbayes_monitor <- knit_print.pacbayes_certificate # nolint

#' @rdname risk_monitor
#' @export
tidy.pacbayes_monitor <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "monitor")
  past <- x$history
  other <- rep(watched_value(x$metric, 0), nrow(past))
  data.frame(
    past[c("batch", "label")],
    estimate = past$overall, limit_ends(c(past, list(other = other))),
    n = cumsum(past$n), past["is_alarm"]
  )
}

#' @rdname risk_monitor
#' @export
glance.pacbayes_monitor <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "monitor")
  past <- x$history
  last <- max(1, nrow(past))
  data.frame(
    batches = nrow(past), n = sum(past$n), estimate = past$overall[last],
    bound = na_as(past$bound[last], watched_value(x$metric, 1)),
    x[c("level", "delta", "alarm")]
  )
}

#' @rdname risk_monitor
#' @export
autoplot.pacbayes_monitor <- function(object, ...) {
  check_dots(...)
  x <- upgrade(object, "monitor")
  past <- x$history
  keys <- c("Each batch", "Limit on the mean so far", "Level")
  colours <- stats::setNames(c("grey40", plot_colours[["blue"]], "black"), keys)
  # The first limits may be far off, and would flatten the rest.
  span <- range(x$level, past$estimate, glance(x)$bound, na.rm = TRUE)
  steps <- data.frame(
    batch = rep(past$batch, each = 2) + c(-0.5, 0.5),
    estimate = rep(past$bound, each = 2)
  )
  figure <- ggplot(past, aes(.data$batch, .data$estimate)) +
    geom_point(aes(colour = keys[1]), size = 1, na.rm = TRUE) +
    ggplot2::geom_path(aes(colour = keys[2]), steps, linewidth = 0.8) +
    geom_hline(
      aes(yintercept = .data$level, colour = keys[3]), glance(x),
      linetype = "dashed"
    ) +
    geom_vline(xintercept = stats::na.omit(x$alarm), colour = plot_colours[2]) +
    scale_colour_manual(NULL, values = colours, breaks = keys) +
    scale_x_continuous("Batch", function(ends) unique(round(pretty(ends)))) +
    scale_y_continuous(
      wrap_text(capitalise(monitor_words(x, "{name}")), 40),
      labels = function(at) tick_labels(at, metric_scale(x$metric))
    ) +
    coord_cartesian(ylim = span) +
    plot_note(if (!is.na(x$alarm)) "The orange line marks the alarm.")
  with_title(figure, wrap_text(format(x), 78))
}

#' @rdname risk_monitor
#' @export
plot.pacbayes_monitor <- function(x, ...) draw_plot(x, ...)
