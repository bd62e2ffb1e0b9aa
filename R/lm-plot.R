#' @rdname bayes_lm_methods
#' @export
autoplot.pacbayes_bayes_lm <- function(object, type = "coefficients",
                                       level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_lm")
  type <- check_choice(type, c("coefficients", "residuals"))
  level <- check_level(level)
  figure <- switch(type,
    coefficients = plot_coefficients(object, level),
    residuals = plot_residuals(object, level)
  )
  title <- toString(describe_lm(object), width = 60)
  figure + ggplot2::labs(title = title) + theme_pacbayes()
}

#' @rdname bayes_lm_methods
#' @export
plot.pacbayes_bayes_lm <- function(x, ...) draw_plot(x, ...)

plot_coefficients <- function(fit, level) {
  table <- tidy(fit, level)
  table$term <- in_reading_order(table$term)
  ggplot2::ggplot(table, ggplot2::aes(.data$estimate, .data$term)) +
    ggplot2::geom_vline(xintercept = 0, colour = "grey50") +
    ggplot2::geom_pointrange(
      ggplot2::aes(xmin = .data$conf.low, xmax = .data$conf.high),
      colour = plot_colours[["blue"]], size = 0.3, orientation = "y"
    ) +
    ggplot2::labs(
      x = paste0("Posterior mean and ", 100 * level, "% credible interval"),
      y = NULL
    )
}

# Labels as a factor whose first level is drawn at the top of a y axis.
in_reading_order <- function(labels) {
  labels <- make.unique(as.character(labels))
  factor(labels, rev(labels))
}

plot_residuals <- function(fit, level) {
  shown <- spaced_rows(fit$n, 5000)
  points <- data.frame(x = fit$fitted[shown], y = fit$residuals[shown])
  band <- fit$sigma * stats::qnorm((1 + c(-level, level)) / 2)
  ggplot2::ggplot(points, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_hline(yintercept = 0, colour = "grey50") +
    ggplot2::geom_hline(yintercept = band, linetype = "dashed") +
    ggplot2::geom_point(colour = plot_colours[["blue"]], alpha = 0.6) +
    ggplot2::labs(
      subtitle = paste0(
        "The model expects ", 100 * level, "% of the noise between the dashes"
      ),
      x = "Fitted value", y = "Residual"
    )
}
