#' @rdname compare_evidence
#' @param x,object A result of `compare_evidence()`.
#' @export
autoplot.pacbayes_evidence <- function(object, ...) {
  check_dots(...)
  check_table(object, c("model", "log_evidence", "divergence"))
  labels <- vapply(as.character(object$model), toString, "", width = 40)
  plot_evidence_split(in_reading_order(labels), object, "lambda") +
    labs(x = NULL) +
    coord_flip() +
    # Long labels push the panel aside, and a legend centred on it off the page.
    theme(legend.justification = "right")
}

#' @rdname compare_evidence
#' @export
plot.pacbayes_evidence <- function(x, ...) draw_plot(x, ...)

# Stacked bars. The risk is a log density, so its zero means nothing and it may
# be negative or dwarf the rest: it is drawn from the best of the models.
# `weight` names what the risk is multiplied by.
plot_evidence_split <- function(model, table, weight) {
  misfit <- -table$log_evidence - table$divergence
  parts <- c("Complexity: KL", paste("Fit:", weight, "* risk, above the best"))
  bars <- data.frame(
    model = model, nats = c(table$divergence, misfit - min(misfit)),
    part = factor(rep(parts, each = length(model)), parts)
  )
  ggplot(bars, aes(.data$model, .data$nats)) +
    geom_col(
      aes(fill = .data$part),
      width = 0.7, position = position_stack(reverse = TRUE)
    ) +
    scale_groups(2, "fill") +
    labs(
      title = "The shortest bar has the highest evidence",
      y = "-log evidence, shifted", fill = NULL
    ) +
    theme_pacbayes()
}
