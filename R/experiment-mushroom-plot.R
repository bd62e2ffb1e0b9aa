#' @rdname mushroom_experiment
#' @param object,x A result of `mushroom_experiment()`.
#' @param type `"steps"` draws the bound after each step, above a level line at
#'   each Gibbs risk. With several replicates these are medians, and a band runs
#'   from the bound's 10th to its 90th percentile. `"curve"` draws the
#'   comparator's curve and each step's budget, for the first pool, comparator,
#'   order and replicate that is selected. Each replicate has a curve of its
#'   own; subset the rows to see another.
#' @param voters The names of the pools to show. `NULL` is all, as for
#'   `comparator` and `alpha`.
#' @param ... Passed from `plot()` to `autoplot()`; otherwise unused.
#' @export
autoplot.pacbayes_mushroom_experiment <- function(object, type = "steps", ...,
                                                  voters = NULL,
                                                  comparator = NULL,
                                                  alpha = NULL) {
  check_dots(...)
  type <- check_choice(type, c("steps", "curve"))
  check_table(object, c(
    "replicate", "voters", "comparator", "alpha", "step", "value", "bound",
    "risk", "true_risk"
  ))
  wanted <- list(voters = voters, comparator = comparator, alpha = alpha)
  rows <- as.data.frame(object)
  for (name in names(wanted)) {
    rows <- select_rows(rows, name, wanted[[name]], type == "curve")
  }
  if (type == "steps") {
    return(plot_steps(rows))
  }
  # The curve depends on the sample's empirical risk, so it shows one sample.
  first <- rows[1, ]
  label <- as.character(first$comparator)
  known <- as.list(attr(object, "comparators"))
  comparator <- as_comparator(known[[label]] %||% label, "object")
  steps <- rows[rows$replicate == first$replicate, ]
  plot_crossings(steps, first$risk, first$true_risk, comparator) +
    labs(subtitle = say("{chartr('_', ' ', first$voters)},
      {order_label(first$alpha)}, sample {first$replicate}"))
}

#' @rdname mushroom_experiment
#' @export
plot.pacbayes_mushroom_experiment <- function(x, ...) draw_plot(x, ...)

# The rows whose `column` holds one of the `wanted` values, or the first.
select_rows <- function(rows, column, wanted, first_only) {
  present <- unique(rows[[column]])
  wanted <- wanted %||% present
  if (!is.atomic(wanted) || length(wanted) == 0 || !all(wanted %in% present)) {
    stop_argument(column, paste("among", toString(present)), wanted)
  }
  rows[rows[[column]] %in% if (first_only) wanted[1] else wanted, ]
}

order_label <- function(alpha) {
  ifelse(alpha == 1, "KL", paste("R\u00e9nyi", alpha))
}

plot_steps <- function(rows) {
  in_order <- function(x) factor(x, unique(x))
  rows$voters <- in_order(chartr("_", " ", rows$voters))
  rows$comparator <- in_order(rows$comparator)
  rows$order <- in_order(order_label(rows$alpha))
  rows$step <- step_factor(rows$step)
  keys <- c("voters", "comparator", "order", "step")
  spread <- stats::aggregate(
    rows["bound"], rows[keys], stats::quantile, c(0.1, 0.5, 0.9)
  )
  spread[c("low", "middle", "high")] <- as.data.frame(spread$bound)
  risks <- stats::aggregate(
    rows[c("risk", "true_risk")], rows["voters"], stats::median
  )
  marks <- cbind(risks["voters"], gibbs_marks(risks$risk, risks$true_risk))
  orders <- levels(rows$order)
  replicates <- length(unique(rows$replicate))
  ggplot(spread, aes(.data$step, group = .data$order)) +
    geom_ribbon(
      aes(ymin = .data$low, ymax = .data$high, fill = .data$order),
      alpha = 0.15
    ) +
    geom_hline(
      aes(yintercept = .data$at, alpha = .data$name, linewidth = .data$name),
      marks
    ) +
    geom_line(aes(
      y = .data$middle, colour = .data$order, linetype = .data$order
    )) +
    geom_point(aes(y = .data$middle, colour = .data$order)) +
    facet_grid(voters ~ comparator, scales = "free_y") +
    scale_groups(length(orders), c("colour", "fill")) +
    scale_linetype_manual(values = ifelse(orders == "KL", "dashed", "solid")) +
    scale_gibbs_marks() +
    scale_x_discrete(labels = function(x) sub(" meas", "\nmeas", x)) +
    labs(
      title = "The bound after each step of the proof",
      subtitle = if (replicates > 1) {
        paste("Median and 10th to 90th percentile of", replicates, "samples")
      },
      x = NULL, y = "Bound on the true Gibbs risk",
      colour = "Divergence", fill = "Divergence", linetype = "Divergence"
    ) +
    theme_pacbayes() +
    theme(
      legend.box = "vertical", legend.spacing = ggplot2::unit(0, "lines"),
      legend.margin = ggplot2::margin(),
      legend.key.width = ggplot2::unit(2.5, "lines")
    )
}
