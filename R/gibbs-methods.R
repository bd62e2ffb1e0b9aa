#' Summarise and plot a Gibbs posterior
#'
#' @param x,object A result of [gibbs_posterior()].
#' @param level One number in (0, 1): the posterior mass of each interval.
#' @param ... Must be empty.
#' @return `tidy()` gives a data frame. For a finite set it has each
#'   `hypothesis` with its `risk`, `prior` and `posterior`. For a sampled
#'   posterior it has each `term` with its mean (`estimate`), standard deviation
#'   (`std.error`) and central interval (`conf.low`, `conf.high`).
#'
#'   `glance()` gives one row: `log_evidence`, its `std_error` (0 where it is
#'   exact), `lambda`, `risk` and `divergence`.
#'
#'   `autoplot()` gives a ggplot, which `plot()` draws: the weights against the
#'   risks, or a histogram of each of the first 12 parameters.
#' @name gibbs_methods
#' @examples
#' posterior <- gibbs_posterior(seq(0.1, 0.3, by = 0.02), lambda = 30)
#' tidy(posterior)
#' glance(posterior)
#' plot(posterior)
NULL

is_sampled <- function(x) !is.null(x[["draws"]])

check_level <- function(level) {
  check_number(
    level, 0, 1,
    open = c(TRUE, TRUE), hint = "For 95%, use `level = 0.95`."
  )
}

parameter_names <- function(draws) {
  make.unique(colnames(draws) %||% paste0("theta", seq_len(ncol(draws))))
}

# The line that splits the evidence, for anything that has the four fields.
evidence_split <- function(x) {
  say("-log evidence {format(-x$log_evidence, digits = 5)} = lambda
       {format(x$lambda, digits = 5)} * risk {format(x$risk, digits = 4)} + KL
       {format(x$divergence, digits = 4)}")
}

#' @rdname gibbs_methods
#' @export
print.pacbayes_gibbs <- function(x, ...) {
  x <- upgrade(x, "gibbs")
  table <- tidy(x)
  size <- format_count(length(x$posterior))
  if (is_sampled(x)) {
    cat("Gibbs posterior, from ", size, " draws\n", sep = "")
    cat(evidence_split(x), "\n", sep = "")
    cat("Standard error of the log evidence:", signif(x$std_error, 2), "\n")
    if (isTRUE(x[["is_random"]])) {
      cat("The risk is random: see ?gibbs_posterior.\n")
    } else if (x$std_error == Inf) {
      cat("The runs disagree: see ?gibbs_posterior.\n")
    }
    cat("\n")
    print_rows(table)
  } else {
    cat("Gibbs posterior over ", size, " hypotheses\n", sep = "")
    cat(evidence_split(x), "\n\n", sep = "")
    print_rows(table[order(-table$posterior), ], 10)
  }
  invisible(x)
}

#' @rdname gibbs_methods
#' @export
tidy.pacbayes_gibbs <- function(x, level = 0.95, ...) {
  check_dots(...)
  x <- upgrade(x, "gibbs")
  level <- check_level(level)
  weights <- unname(x$posterior)
  if (!is_sampled(x)) {
    return(data.frame(
      hypothesis = names(x$posterior) %||% seq_along(weights),
      risk = unname(x$risks), prior = unname(x$prior), posterior = weights
    ))
  }
  columns <- apply(unname(x$draws), 2, function(values) {
    centre <- sum(weights * values)
    sorted <- order(values)
    below <- findInterval((1 + c(-level, level)) / 2, cumsum(weights[sorted]))
    ends <- values[sorted[pmin(below + 1, length(values))]]
    c(centre, sqrt(sum(weights * (values - centre)^2)), ends)
  })
  data.frame(
    term = parameter_names(x$draws), estimate = columns[1, ],
    std.error = columns[2, ], conf.low = columns[3, ], conf.high = columns[4, ]
  )
}

#' @rdname gibbs_methods
#' @export
glance.pacbayes_gibbs <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "gibbs")
  data.frame(
    log_evidence = x$log_evidence,
    std_error = if (is_sampled(x)) x$std_error else 0,
    lambda = x$lambda, risk = x$risk, divergence = x$divergence
  )
}

#' @rdname gibbs_methods
#' @export
autoplot.pacbayes_gibbs <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "gibbs")
  figure <- if (is_sampled(object)) plot_draws(object) else plot_finite(object)
  figure + labs(subtitle = evidence_split(object)) + theme_pacbayes()
}

#' @rdname gibbs_methods
#' @export
plot.pacbayes_gibbs <- function(x, ...) draw_plot(x, ...)

plot_finite <- function(x) {
  table <- tidy(x)
  table <- table[is.finite(table$risk), ]
  points <- data.frame(
    risk = table$risk, weight = c(table$prior, table$posterior),
    kind = rep(c("prior", "posterior"), each = nrow(table))
  )
  ggplot(points, aes(.data$risk, .data$weight)) +
    geom_point(aes(colour = .data$kind, shape = .data$kind)) +
    scale_groups(2) +
    labs(
      title = "Gibbs posterior", x = "Empirical risk", y = "Weight",
      colour = NULL, shape = NULL
    )
}

plot_draws <- function(x) {
  terms <- utils::head(parameter_names(x$draws), 12)
  draws <- data.frame(
    term = factor(rep(terms, each = nrow(x$draws)), terms),
    value = as.vector(x$draws[, seq_along(terms)]), weight = unname(x$posterior)
  )
  ggplot(draws, aes(.data$value, weight = .data$weight)) +
    geom_histogram(bins = 40, fill = plot_colours[["blue"]]) +
    facet_wrap("term", scales = "free_x") +
    labs(title = "Gibbs posterior", x = NULL, y = "Posterior mass")
}
