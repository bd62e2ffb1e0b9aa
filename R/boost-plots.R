#' @rdname boost_errors
#' @export
autoplot.pacbayes_boost_errors <- function(object, ...) {
  check_dots(...)
  check_table(object, c("round", "error"))
  has_sets <- is.factor(object[["data"]]) && length(object$data) == nrow(object)
  has_lines <- length(unique(object$round)) > 1
  ggplot2::ggplot(object, ggplot2::aes(.data$round, .data$error)) +
    (if (has_lines) ggplot2::geom_step() else ggplot2::geom_point()) +
    (if (has_sets) ggplot2::aes(colour = .data$data)) +
    (if (has_sets) scale_groups(nlevels(object$data), name = NULL)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::scale_y_continuous(labels = percent_labels) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(x = "Rounds", y = "Error rate of the vote") +
    theme_pacbayes()
}

#' @rdname boost_errors
#' @export
autoplot.pacbayes_boost_margins <- function(object, ...) {
  check_dots(...)
  check_table(object, "margin")
  ggplot2::ggplot(object, ggplot2::aes(.data$margin)) +
    ggplot2::geom_vline(xintercept = 0, linetype = 2, colour = "grey40") +
    ggplot2::stat_ecdf(colour = plot_colours[["blue"]]) +
    ggplot2::scale_y_continuous(labels = percent_labels) +
    ggplot2::coord_cartesian(xlim = c(-1, 1)) +
    ggplot2::labs(
      x = "Margin (the vote is wrong below 0)",
      y = "Rows with at most this margin"
    ) +
    theme_pacbayes()
}

#' @rdname boost_errors
#' @param top A whole number: how many of the most important variables to draw.
#' @export
autoplot.pacbayes_boost_importance <- function(object, ..., top = 20) {
  check_dots(...)
  check_table(object, c("variable", "importance"))
  shown <- utils::head(order(-object$importance), check_count(top))
  variable <- object$variable[shown]
  bars <- data.frame(
    variable = factor(variable, rev(unique(variable))),
    importance = object$importance[shown]
  )
  ggplot2::ggplot(bars, ggplot2::aes(.data$importance, .data$variable)) +
    ggplot2::geom_col(fill = plot_colours[["blue"]], orientation = "y") +
    ggplot2::scale_x_continuous(labels = percent_labels) +
    ggplot2::labs(
      x = "Share of the vote's weight", y = NULL,
      caption = if (length(shown) < nrow(object)) {
        paste("The top", length(shown), "of", nrow(object), "variables")
      }
    ) +
    theme_pacbayes()
}

#' @export
autoplot.pacbayes_adaboost <- function(object, ...) {
  object <- upgrade(object, "adaboost")
  if (is.null(object[["validation"]])) {
    return(autoplot(boost_importance(object), ...))
  }
  check_dots(...)
  losses <- object$validation$log_loss
  curve <- data.frame(round = seq_along(losses), loss = losses)
  ggplot2::ggplot(curve, ggplot2::aes(.data$round, .data$loss)) +
    (if (nrow(curve) > 1) ggplot2::geom_line(colour = plot_colours[["blue"]])) +
    ggplot2::geom_point(
      data = curve[object$rounds, ], colour = plot_colours[["vermilion"]],
      size = 2.5
    ) +
    ggplot2::scale_x_continuous(breaks = whole_breaks) +
    ggplot2::labs(
      x = "Rounds", y = "Validation log loss",
      caption = paste("The dot marks the round that was kept:", object$rounds)
    ) +
    theme_pacbayes()
}

#' @export
plot.pacbayes_adaboost <- function(x, ...) draw_plot(x, ...)

#' @export
plot.pacbayes_boost_errors <- function(x, ...) draw_plot(x, ...)

#' @export
plot.pacbayes_boost_margins <- function(x, ...) draw_plot(x, ...)

#' @export
plot.pacbayes_boost_importance <- function(x, ...) draw_plot(x, ...)

percent_labels <- function(x) paste0(signif(100 * x, 6), "%")

whole_breaks <- function(range) unique(round(pretty(range)))
