#' @rdname certificate
#' @export
autoplot.pacbayes_certificate <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "certificate")
  table <- each_candidate(object$limits)
  text <- limits_text(table, object[["by"]])
  rows <- text$subgroup %||% ""
  if (!all(table$is_best)) rows <- chartr("_", " ", table$method)
  unit <- ifelse(table$scale == "number", 1, 100)
  marks <- data.frame(
    panel = factor(text$metric, unique(text$metric)),
    row = factor(rows, rev(unique(rows))),
    label = sub("^none$", "no limit", text$limit),
    role = ifelse(table$is_best, "limit", "also holds"),
    estimate = unit * ifelse(is.finite(table$estimate), table$estimate, NA),
    limit = unit * ifelse(table$bound == table$worst, NA, table$bound)
  )
  marks$middle <- rowMeans(marks[c("estimate", "limit")], na.rm = TRUE)
  marks$middle[is.na(marks$middle)] <- 0
  colours <- c(
    estimate = "grey30", limit = plot_colours[["blue"]],
    "also holds" = plot_colours[["sky"]]
  )
  ggplot2::ggplot(marks, ggplot2::aes(y = .data$row, colour = .data$role)) +
    ggplot2::geom_segment(
      ggplot2::aes(.data$estimate, xend = .data$limit, yend = .data$row),
      na.rm = TRUE, show.legend = FALSE
    ) +
    ggplot2::geom_point(
      ggplot2::aes(.data$estimate, colour = "estimate"),
      size = 2.5, na.rm = TRUE
    ) +
    ggplot2::geom_point(ggplot2::aes(.data$limit), size = 2.5, na.rm = TRUE) +
    ggplot2::geom_text(
      ggplot2::aes(.data$middle, label = .data$label),
      colour = "black", vjust = -1, size = 3
    ) +
    ggplot2::facet_wrap("panel", ncol = 2, scales = "free_x") +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.2)) +
    ggplot2::scale_y_discrete(expand = ggplot2::expansion(add = c(0.5, 1))) +
    ggplot2::scale_colour_manual(NULL, values = colours) +
    ggplot2::labs(
      x = paste0(
        if (object$is_compared) "Difference from the baseline" else "Value",
        if (any(unit == 100)) " (rates in percent)"
      ),
      y = NULL, title = wrap_title(report_of(object)$heading)
    ) +
    theme_pacbayes() +
    ggplot2::theme(
      axis.ticks.y = ggplot2::element_blank(),
      panel.spacing.x = ggplot2::unit(1.5, "lines")
    )
}

#' @rdname certificate
#' @export
plot.pacbayes_certificate <- function(x, ...) draw_plot(x, ...)
