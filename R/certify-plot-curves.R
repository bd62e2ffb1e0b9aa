# The plots of certificates whose limits make a curve.

plot_calibration <- function(table) {
  is_left <- says_nothing(table) & !all(says_nothing(table))
  bins <- cbind(table[c("from", "to", "predicted")], drawn_limits(table))
  bins <- bins[!is_left, ]
  is_off <- (bins$lower > bins$to | bins$upper < bins$from) %in% TRUE
  is_crowded <- any(diff(sort(bins$predicted)) < 0.02)
  place <- if (is_crowded) stats::qlogis else identity
  bins[] <- lapply(bins, place)
  span <- 0:1
  ticks <- 0:5 / 5
  if (is_crowded) {
    span <- range(bins[c("from", "to", "estimate")], finite = TRUE) + c(-1, 1)
    ticks <- c(10^-(1:9), if (diff(span) < 7) 3 * 10^-(1:9))
    ticks <- c(0.5, ticks, 1 - ticks)
  }
  axis <- function(scale, name) {
    scale(
      paste(name, if (is_crowded) "(log odds scale)"), place(ticks),
      labels = tick_labels(ticks), limits = span, expand = c(0, 0),
      oob = function(x, range) pmin(pmax(x, range[1]), range[2]),
      guide = guide_axis(check.overlap = TRUE)
    )
  }
  ggplot(bins, aes(.data$predicted, .data$estimate)) +
    ggplot2::geom_rect(
      aes(
        xmin = .data$from, xmax = .data$to,
        ymin = .data$lower, ymax = .data$upper
      ),
      fill = plot_colours[1 + is_off], alpha = 0.35, na.rm = TRUE
    ) +
    ggplot2::annotate("line", span, span, linetype = "dashed") +
    geom_point(na.rm = TRUE) +
    axis(scale_x_continuous, "Mean predicted probability") +
    axis(scale_y_continuous, "Observed rate") +
    coord_cartesian(clip = "off") +
    labs(subtitle = wrap_text(sub("_", " ", table$label[1]), 85)) +
    plot_note(
      "A box limits the true rate of its bin as a whole. The dashed diagonal is
       perfect calibration.",
      if (any(is_off)) "An orange box misses it, so that bin is off.",
      if (is_crowded) "What touches the frame may lie beyond it.",
      if (any(is_left)) {
        say("Not drawn, for lack of a limit: {count_of(sum(is_left), 'bin')}
             with {count_of(sum(table$n[is_left]), table$unit[1])}.")
      }
    )
}

# Whether it is one net benefit at several thresholds, in a few subgroups.
is_decision_curve <- function(table) {
  sizes <- lengths(lapply(split(table$label, table$subgroup), unique))
  all(sizes > 1, table$type == "net_benefit") &&
    length(sizes) <= 12 && length(unique(without_threshold(table$label))) == 1
}

without_threshold <- function(label) sub(", threshold [^,]*$", ")", label)

plot_decisions <- function(x) {
  table <- x$limits
  panel <- limits_text(table, x)$subgroup
  columns <- ggplot2::wrap_dims(length(unique(table$subgroup)))[2]
  marks <- cbind(table[c("threshold", "treat_all")], drawn_limits(table, NA))
  marks$panel <- wrap_text(panel %||% "", 100 %/% columns)
  marks$panel <- factor(marks$panel, unique(marks$panel))
  marks$none <- 0
  keys <- c(
    estimate = "Estimate", upper = "Upper limit", lower = "Lower limit",
    treat_all = "Treat all (observed)",
    none = if (is_difference(x)) "No difference" else "Treat none"
  )
  lines <- utils::stack(Filter(function(y) !all(is.na(y)), marks[names(keys)]))
  lines[c("threshold", "panel")] <- marks[c("threshold", "panel")]
  # Treating all, and a limit at a high threshold, can plunge.
  top <- max(lines$values, na.rm = TRUE)
  floor <- pmax(marks$lower, if (is_difference(x)) -Inf else -top / 2)
  name <- sub("_", " ", without_threshold(table$label[1]))
  style <- function(aesthetic, ...) {
    each <- stats::setNames(c(...), names(keys))
    scale_discrete_manual(aesthetic, name = NULL, values = each, labels = keys)
  }
  ggplot(lines, aes(.data$threshold, .data$values, colour = .data$ind)) +
    geom_ribbon(
      aes(y = NULL, colour = NULL, ymin = .data$lower, ymax = .data$upper),
      marks[!is.na(marks$lower + marks$upper), ],
      fill = plot_colours[["sky"]], alpha = 0.25, show.legend = FALSE
    ) +
    geom_line(aes(linetype = .data$ind), na.rm = TRUE) +
    geom_point(aes(shape = .data$ind), size = 1.2, na.rm = TRUE) +
    style("colour", "black", plot_colours[c(1, 1, 2)], "grey50") +
    style("linetype", 1, 3, 3, 2, 1) +
    style("shape", 16, 6, 2, NA, NA) +
    list(if (!is.null(panel)) facet_wrap("panel")) +
    scale_x_continuous("Threshold", labels = tick_labels) +
    coord_cartesian(ylim = range(0, top, floor, marks$estimate, na.rm = TRUE)) +
    ggplot2::ylab(difference_words(x) %||% "Net benefit") +
    labs(subtitle = wrap_text(name, 85)) +
    plot_note("Higher is better. Only the marked thresholds are certified.") +
    theme(
      strip.text = element_text(size = 7, margin = ggplot2::margin(2, 0, 2)),
      legend.margin = ggplot2::margin(-8), panel.spacing.x = unit(12, "pt")
    )
}

plot_trade_off <- function(x) {
  rates <- rev(names(x$trade_off))
  table <- x$limits[match(rates, x$limits$metric), ]
  text <- limits_text(table, x)
  ends <- limit_ends(table)
  marks <- data.frame(rbind(x$estimates[rates], x$bounds[rates]), key = c(
    paste(c("Observed", paste(rates, text$estimate)), collapse = "\n"),
    paste(c("Guaranteed", paste(rates, text$limit)), collapse = "\n")
  ))
  # A small error would be lost on an axis from 0 to 1.
  span <- if (rates[1] == "share") range(x$trade_off[[1]], marks[[2]]) else 0:1
  titles <- sub("Npv", "NPV", capitalise(rates))
  ggplot(marks, aes(.data[[rates[1]]], .data[[rates[2]]])) +
    ggplot2::annotate(
      "rect",
      xmin = ends$lower[1], xmax = ends$upper[1], ymin = ends$lower[2],
      ymax = ends$upper[2], fill = plot_colours[["sky"]], alpha = 0.3
    ) +
    ggplot2::geom_path(data = x$trade_off, colour = "grey40", na.rm = TRUE) +
    geom_point(aes(colour = .data$key), size = 2.5, na.rm = TRUE) +
    scale_colour_manual(NULL, values = c(plot_colours[["blue"]], "black")) +
    scale_x_continuous(
      sub("Share", "Share of cases", titles[1]),
      labels = tick_labels
    ) +
    scale_y_continuous(titles[2], labels = tick_labels) +
    coord_cartesian(0:1, span) +
    plot_note(
      "The true rates are in the shaded area. The curve is what other thresholds
       give on these rows, and is not certified."
    ) +
    theme(legend.position = "right", legend.key.height = unit(2, "cm"))
}
