#' @rdname boost_errors
#' @export
autoplot.pacbayes_boost_errors <- function(object, ...) {
  check_dots(...)
  check_table(object, c("round", "error"))
  has_sets <- is.factor(object[["data"]]) && length(object$data) == nrow(object)
  has_lines <- length(unique(object$round)) > 1
  ggplot(object, aes(.data$round, .data$error)) +
    (if (has_lines) geom_step() else geom_point()) +
    (if (has_sets) aes(colour = .data$data)) +
    (if (has_sets) scale_groups(nlevels(object$data), name = NULL)) +
    scale_x_continuous(breaks = whole_breaks) +
    scale_y_continuous(labels = percent_labels) +
    expand_limits(y = 0) +
    labs(x = "Rounds", y = "Error rate of the vote") +
    theme_pacbayes()
}

#' @rdname boost_errors
#' @export
autoplot.pacbayes_boost_margins <- function(object, ...) {
  check_dots(...)
  check_table(object, "margin")
  ggplot(object, aes(.data$margin)) +
    geom_vline(xintercept = 0, linetype = 2, colour = "grey40") +
    stat_ecdf(colour = plot_colours[["blue"]]) +
    scale_y_continuous(labels = percent_labels) +
    coord_cartesian(xlim = c(-1, 1)) +
    labs(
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
  ggplot(bars, aes(.data$importance, .data$variable)) +
    geom_col(fill = plot_colours[["blue"]], orientation = "y") +
    scale_x_continuous(labels = percent_labels) +
    labs(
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
  if (is.null(object[["validation"]]) || ...length() > 0) {
    return(autoplot(boost_importance(object), ...))
  }
  losses <- object$validation$log_loss
  curve <- data.frame(round = seq_along(losses), loss = losses)
  ggplot(curve, aes(.data$round, .data$loss)) +
    (if (nrow(curve) > 1) geom_line(colour = plot_colours[["blue"]])) +
    geom_point(
      data = curve[object$rounds, ], colour = plot_colours[["vermilion"]],
      size = 2.5
    ) +
    scale_x_continuous(breaks = whole_breaks) +
    labs(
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
