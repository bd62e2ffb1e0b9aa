# A certificate's plot: a row for each limit, unless the limits make a curve.

#' @rdname certificate
#' @export
autoplot.pacbayes_certificate <- function(object, ...) {
  check_dots(...)
  x <- upgrade(object, "certificate")
  title <- wrap_text(report_of(x)$heading, 78)
  figure <- if (!is.null(x$limits[["predicted"]])) {
    plot_calibration(x$limits)
  } else if (!is.null(x[["trade_off"]]) && length(unique(x$limits$label)) > 1) {
    plot_trade_off(x)
  } else if (is_decision_curve(x$limits)) {
    plot_decisions(x)
  } else {
    plot_intervals(x, 290 - 11 * count_lines(title))
  }
  with_title(figure, title)
}

with_title <- function(figure, title) {
  figure + labs(title = title) + theme(
    plot.title = element_text(size = 10), axis.title = element_text(size = 9),
    plot.subtitle = element_text(size = 9), plot.caption.position = "plot",
    plot.caption = element_text(size = 8, hjust = 0)
  )
}

#' @rdname certificate
#' @export
plot.pacbayes_certificate <- function(x, ...) draw_plot(x, ...)

# The rows and their axes have `height` points in a figure of 7 by 4.5 inches.
plot_intervals <- function(x, height) {
  rows <- interval_rows(x)
  is_named <- rows$label != ""
  # The largest type at which the labels fit, in about three inches.
  for (size in seq(9, 5, -0.5)) {
    label <- wrap_text(rows$label, 130 - 10 * size)
    lines <- ifelse(is_named, count_lines(label) + 0.15, 30 / nrow(rows))
    is_tight <- sum(lines) * size > height - 20 * max(rows$axis)
    if (!is_tight) break
  }
  label <- ifelse(rows$is_inner, gsub("(^|\n)", "\\1    ", label), label)
  rows$y <- lines / 2 - cumsum(lines)
  mark <- size * pmin(lines + 0.15, 1)
  end <- function(at, arrow) {
    shape <- ifelse(is.finite(at), "|", arrow)
    geom_point(aes(at), shape = shape, size = mark / 2.2, na.rm = TRUE)
  }
  ggplot(rows, aes(y = .data$y, colour = I(.data$colour))) +
    geom_blank(aes(ymin = .data$y - lines / 2, ymax = .data$y + lines / 2)) +
    list(if (is_difference(x)) geom_vline(xintercept = 0)) +
    ggplot2::geom_linerange(
      aes(xmin = .data$lower, xmax = .data$upper),
      linewidth = mark / 15, na.rm = TRUE
    ) +
    list(end(rows$lower, "<"), end(rows$upper, ">")) +
    geom_point(aes(.data$estimate), colour = 1, size = mark / 5, na.rm = TRUE) +
    facet_stack(tapply(lines, rows$axis, sum)) +
    coord_cartesian(clip = "off") +
    scale_x_continuous(
      difference_words(x),
      labels = function(at) tick_labels(at, unique(x$limits$scale)),
      expand = ggplot2::expansion(0.1), guide = guide_axis(check.overlap = TRUE)
    ) +
    scale_y_continuous(
      NULL, rows$y[is_named],
      labels = label[is_named], expand = c(0, 0),
      guide = guide_axis(check.overlap = is_tight),
      sec.axis = ggplot2::dup_axis(labels = rows$text[is_named])
    ) +
    plot_note(
      "A dot is the estimate, and its bar holds the true value.",
      if (any(is.infinite(rows$upper - rows$lower))) "An arrow is an open end.",
      if (!all(is_named)) "The subgroups are sorted: plot x[i, ] to name some."
    ) +
    theme(
      axis.text.y = element_text(size = size, hjust = 0, colour = "black"),
      axis.ticks.y = element_blank(), axis.ticks.length.y = unit(6, "pt"),
      strip.text = element_blank()
    )
}

# A row for each limit, under one for its metric if it has a subgroup or a bound
# to name. Subgroups that are too many to name are sorted instead.
interval_rows <- function(x) {
  table <- each_candidate(x$limits)
  text <- limits_text(table, x)
  metric <- paste0(text$metric, if (x$is_compared) better_words(table$type))
  bound <- if (!all(table$is_best)) chartr("_", " ", table$method)
  inner <- trimws(paste(as_typed(text$subgroup %||% ""), bound))
  is_inner <- any(inner != "")
  verdict <- sub(": (NA|neither)", "", paste(":", table$verdict))
  rows <- data.frame(
    drawn_limits(table),
    axis = shared_axes(table), metric = match(metric, metric), is_inner,
    label = if (is_inner) inner else metric,
    text = paste0(sub("none", "no limit", text$limit), verdict),
    colour = unname(plot_colours[ifelse(table$is_best, "blue", "sky")])
  )
  if (is_inner) {
    heads <- data.frame(rows[c("axis", "metric")], label = metric, text = "")
    heads <- cbind(unique(heads), is_inner = FALSE)
    if (sum(count_lines(wrap_text(c(heads$label, inner), 80))) > 40) {
      rows <- replace(rows[order(table$bound), ], "label", "")
    }
    rows <- vctrs::vec_rbind(heads, rows)
  }
  rows[order(rows$axis, rows$metric), ]
}

# The `estimate`, and the `lower` and `upper` ends, of which one that is not
# claimed is `open`. What cannot be drawn is `NA`.
drawn_limits <- function(table, open = Inf) {
  marks <- data.frame(limit_ends(table), estimate = table$estimate)
  marks$lower[table$side == "upper"] <- -open
  marks$upper[table$side == "lower"] <- open
  marks[says_nothing(table), c("lower", "upper")] <- NA
  marks$estimate[is.infinite(marks$estimate)] <- NA
  marks
}

# Rates and scores share an axis, and so do errors in the outcome's units.
shared_axes <- function(table) {
  is_apart <- table$type %in% c("cost", "custom", "log_loss")
  is_error <- table$type %in% c("mae", "rmse", "error_quantile") |
    startsWith(table$label, "bias (cap ")
  unit <- replace(ifelse(is_apart, table$metric, ""), is_error, NA)
  match(unit, unique(unit))
}

better_words <- function(types) {
  vapply(types, function(type) {
    at <- match("better", direction_words(list(type = type)), 3)
    c(", lower is better", ", higher is better", "")[at]
  }, "")
}

difference_words <- function(x) {
  gap <- sprintf("Gap from %s", quote_typed(as.character(x[["reference"]])))
  if (is_difference(x)) wrap_text(c(gap, "Model less baseline")[1], 40)
}

# A panel for each `axis`, of these relative `heights`. Before ggplot2 4,
# facet_wrap() can only make them alike.
facet_stack <- function(heights) {
  parent <- facet_wrap("axis", ncol = 1, scales = "free")
  ggplot2::ggproto(NULL, parent, draw_panels = function(self, ...) {
    panels <- ggplot2::ggproto_parent(parent, self)$draw_panels(...)
    at <- ggplot2::panel_rows(panels)$t
    panels$heights[at] <- unit(c(heights), "null")
    panels
  })
}

# The theme, and a caption of these sentences.
plot_note <- function(...) {
  caption <- wrap_text(squish(paste(c(...), collapse = " ")), 105)
  list(theme_pacbayes(), labs(caption = caption))
}

tick_labels <- function(at, scale = "percent") {
  unit <- switch(toString(scale), percent = "%", points = " pts")
  at <- zapsmall(if (is.null(unit)) at else 100 * at, 12)
  paste0(prettyNum(at, ",", decimal.mark = ".", scientific = 5), unit)
}
