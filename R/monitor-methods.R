# A monitor in words, in tables and in a plot.

# The `template`, with the words for the monitor `x` and the metric's settings.
monitor_words <- function(x, template) {
  metric <- x$metric
  scale <- metric_scale(metric)
  now <- glance(x)
  label <- x$history$label[x$alarm]
  fill_words(
    template, metric,
    name = fill_words(metric_entry(metric)$full_noun, metric),
    level = format_limit(x$level, if (metric$side == "upper") "lower" else "upper", scale),
    past = if (metric$side == "upper") "above" else "below",
    sure = percent_confidence(min(1, x$delta + x$level_delta)),
    alarm = paste0(x$alarm, sprintf(" (%s)", as_typed(label[!is.na(label)]))),
    batches = paste(format_count(now$batches), if (now$batches == 1) "batch" else "batches"),
    limit = paste(
      if (metric$side == "upper") "at most" else "at least",
      format_limit(now$bound, metric$side, scale)
    ),
    confidence = percent_confidence(x$delta),
    observed = format_estimate(now$estimate, scale),
    sample = count_of(now$n, if (is.null(x$arguments$groups)) "case" else "group")
  )
}

#' @rdname risk_monitor
#' @param x A monitor.
#' @export
format.pacbayes_monitor <- function(x, ...) {
  x <- upgrade(x, "monitor")
  template <- if (is.na(x$alarm)) {
    "No alarm after {batches}: the {name} is not shown to have been {past}
     {level}"
  } else {
    "Alarm since batch {alarm}: with {sure} confidence, the {name} has been
     {past} {level}"
  }
  monitor_words(x, paste0(toString(c(template, provisos(x$metric, ""))), "."))
}

#' @export
report_of.pacbayes_monitor <- function(x) { # nolint
  list(heading = format(x), notes = c(
    if (sum(x$history$n) > 0) {
      monitor_words(x, "Observed: {observed} on {sample}. With {confidence}
        confidence, its mean so far is {limit}.")
    },
    if (x$dropped > 0) {
      say("That leaves out {count_of(x$dropped, 'row')} without an outcome.")
    }
  ))
}

#' @rdname risk_monitor
#' @export
print.pacbayes_monitor <- function(x, ...) {
  write_report(report_of(upgrade(x, "monitor")))
  invisible(x)
}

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
    estimate = past$overall, limit_ends(list(bound = past$bound, other = other)),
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
  keys <- c("Each batch", "Limit on the mean so far", "Level", "Alarm")
  colours <- stats::setNames(c("grey40", plot_colours[c(1, 7, 2)]), keys)
  line <- function(geom, at, key, ...) {
    geom(..., data = data.frame(at, key)[!is.na(at), ], linetype = "dashed")
  }
  # The first limits may be far off, and would flatten the rest.
  span <- range(x$level, past$estimate, utils::tail(past$bound, 1), na.rm = TRUE)
  name <- monitor_words(x, "{name}")
  ggplot(past, aes(.data$batch, colour = .data$key)) +
    geom_point(aes(y = .data$estimate, colour = keys[1]), size = 1, na.rm = TRUE) +
    geom_step(aes(y = .data$bound, colour = keys[2]), linewidth = 0.8) +
    line(geom_hline, x$level, keys[3], aes(yintercept = .data$at, colour = .data$key)) +
    scale_colour_manual(NULL, values = colours, breaks = keys) +
    list(if (!is.na(x$alarm)) {
      geom_vline(xintercept = x$alarm, colour = colours[[4]])
    }) +
    scale_x_continuous("Batch", function(ends) unique(round(pretty(ends)))) +
    scale_y_continuous(
      wrap_text(capitalise(name), 40),
      labels = function(at) tick_labels(at, metric_scale(x$metric))
    ) +
    coord_cartesian(ylim = span) +
    labs(title = wrap_text(format(x), 78)) +
    plot_note(if (!is.na(x$alarm)) "The orange line marks the alarm.") +
    theme(plot.title = element_text(size = 10))
}

#' @rdname risk_monitor
#' @export
plot.pacbayes_monitor <- function(x, ...) draw_plot(x, ...)
