#' @rdname evidence_experiment
#' @param x,object A result of `evidence_experiment()`.
#' @param type A string. `"evidence"` plots each degree's split into fit and
#'   complexity, with its test risk beside it. A test risk far above the least
#'   is drawn as a triangle at the top, with its value. `"curves"` plots the
#'   sample with each posterior mean.
#' @param ... Must be empty.
#' @export
autoplot.pacbayes_degrees <- function(object, type = "evidence", ...) {
  check_dots(...)
  check_table(object, c("degree", "log_evidence", "divergence"))
  if (check_choice(type, c("evidence", "curves")) == "evidence") {
    return(plot_degrees(object))
  }
  curves <- attr(object, "curves")
  points <- attr(object, "sample")
  check_table(curves, c("degree", "x", "y"), arg = "object")
  check_table(points, c("x", "y"), arg = "object")
  plot_polynomials(curves[curves$degree %in% object$degree, ], points)
}

#' @rdname evidence_experiment
#' @export
plot.pacbayes_degrees <- function(x, ...) draw_plot(x, ...)

plot_degrees <- function(table) {
  figure <- plot_evidence_split(factor(table$degree), table, "n") +
    scale_x_discrete(guide = guide_axis(check.overlap = TRUE)) +
    labs(x = "Degree")
  # The user may have dropped that column, or blanked some of it.
  if (!is.numeric(table[["test_risk"]]) || anyNA(table$test_risk)) {
    return(figure)
  }
  panels <- c("-log evidence, shifted", "Test risk")
  panels <- factor(panels, panels)
  figure$data$panel <- panels[1]
  figure +
    mark_test_risks(table, panels[2]) +
    facet_wrap("panel", scales = "free_y") +
    labs(y = NULL, subtitle = say(
      "Highest evidence at degree {degree[which.max(log_evidence)]}, least test
       risk at degree {degree[which.min(test_risk)]}", table
    ))
}

# A polynomial that swings where the sample has no points can have a risk in the
# thousands, which would flatten the rest, so the axis stops short of it. It
# always has room for a constant, whose risk is a little over 4.
mark_test_risks <- function(table, panel) {
  top <- max(5, 3 * min(table$test_risk))
  marks <- data.frame(
    model = factor(table$degree), nats = pmin(table$test_risk, top),
    label = formatC(signif(table$test_risk, 2), format = "g"), panel = panel
  )
  is_cut <- table$test_risk > top
  list(
    geom_blank(aes(y = 0), marks),
    if (nrow(marks) > 1) geom_line(aes(group = 1), marks, colour = "grey60"),
    geom_point(data = marks, shape = ifelse(is_cut, 17, 16), size = 2),
    if (any(is_cut)) {
      geom_text(
        aes(y = 0.95 * .data$nats, label = .data$label), marks[is_cut, ],
        angle = 90, hjust = 1, size = 3
      )
    }
  )
}

plot_polynomials <- function(curves, points) {
  curves$degree <- factor(curves$degree)
  sine <- data.frame(x = unique(curves$x), y = sin(unique(curves$x)))
  ggplot(curves, aes(.data$x, .data$y)) +
    geom_line(data = sine, linetype = "dashed", colour = "grey40") +
    geom_line(aes(colour = .data$degree)) +
    geom_point(data = points) +
    scale_groups(nlevels(curves$degree)) +
    guides(colour = guide_legend(
      nrow = ceiling(nlevels(curves$degree) / 7), byrow = TRUE
    )) +
    coord_cartesian(ylim = range(-2, 2, points$y)) +
    labs(
      title = "Posterior means, and the true sine (dashed)", colour = "Degree"
    ) +
    theme_pacbayes()
}
