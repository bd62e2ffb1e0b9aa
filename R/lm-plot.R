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
  with_lm_title(figure, object)
}

with_lm_title <- function(figure, fit) {
  title <- toString(describe_lm(fit), width = 60)
  figure + labs(title = title) + theme_pacbayes()
}

#' @rdname bayes_lm_methods
#' @export
plot.pacbayes_bayes_lm <- function(x, ...) draw_plot(x, ...)

plot_coefficients <- function(fit, level) {
  table <- tidy(fit, level)
  # The intercept is often so far from 0 that an axis which reaches it shrinks
  # every other interval to a dot.
  is_aside <- seq_len(nrow(table)) %in% match("(Intercept)", table$term) &
    nrow(table) > 1
  subtitle <- if (any(is_aside)) describe_intercept(table[is_aside, ])
  table <- table[!is_aside, ]
  table$term <- in_reading_order(table$term)
  ggplot(table, aes(.data$estimate, .data$term)) +
    geom_vline(xintercept = 0, colour = "grey50") +
    geom_pointrange(
      aes(xmin = .data$conf.low, xmax = .data$conf.high),
      colour = plot_colours[["blue"]], size = 0.15, orientation = "y"
    ) +
    labs(
      subtitle = subtitle,
      x = paste0("Posterior mean and ", 100 * level, "% credible interval"),
      y = NULL
    )
}

# A row of tidy() in words, with digits enough to tell the ends apart.
describe_intercept <- function(row) {
  values <- c(row$estimate, row$conf.low, row$conf.high)
  shared <- log10(max(abs(values)) / (values[3] - values[2]))
  digits <- min(max(3, ceiling(shared) + 1, na.rm = TRUE), 15)
  text <- format(values, digits = digits, trim = TRUE)
  sprintf("Intercept, not drawn: %s (%s to %s)", text[1], text[2], text[3])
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
  ggplot(points, aes(.data$x, .data$y)) +
    geom_hline(yintercept = 0, colour = "grey50") +
    geom_hline(yintercept = band, linetype = "dashed") +
    geom_point(colour = plot_colours[["blue"]], alpha = 0.6) +
    labs(
      subtitle = paste0(
        "The model expects ", 100 * level, "% of the noise between the dashes"
      ),
      x = "Fitted value", y = "Residual"
    )
}
