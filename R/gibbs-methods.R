#' Summarise and plot a Gibbs posterior
#'
#' `coef()`, `vcov()`, `confint()`, `summary()` and `as_draws()` need a sampled
#' posterior, since a finite set has no parameters. Where the sampler's runs
#' disagree, no method shows the evidence or its split into risk and KL.
#'
#' @param x,object A result of [gibbs_posterior()].
#' @param parm The parameters wanted, by name or position. The default is all.
#' @param level One number in (0, 1): the posterior mass of each interval.
#' @param ... Must be empty.
#' @return
#' * `coef()` and `vcov()`: the posterior mean and covariance.
#' * `confint()`: a matrix of central credible intervals.
#' * `summary()`: a list that prints, with the matrix `coefficients` and the
#'   numbers of `glance()`.
#' * `tidy()`: a data frame. For a finite set it has each `hypothesis` with its
#'   `risk`, `prior` and `posterior`. For a sampled posterior it has each `term`
#'   with its mean (`estimate`), standard deviation (`std.error`) and central
#'   interval (`conf.low`, `conf.high`).
#' * `glance()`: one row of `log_evidence`, its `std_error` (0 where it is
#'   exact), `lambda`, `risk` and `divergence`. Where `std_error` is `Inf`, the
#'   three estimates are `NA`.
#' * `autoplot()`: a ggplot, which `plot()` draws. It has the weights against
#'   the risks, or a histogram of each of the first 12 parameters.
#' * `posterior::as_draws()`: a `draws_matrix` of one chain, for the package
#'   posterior. Its summaries ignore weights, so each draw is repeated in
#'   proportion to its weight. The draws are no Markov chain, so judge them by
#'   `std_error` rather than by R-hat.
#' @name gibbs_methods
#' @examples
#' posterior <- gibbs_posterior(seq(0.1, 0.3, by = 0.02), lambda = 30)
#' tidy(posterior)
#' glance(posterior)
#' plot(posterior)
#'
#' absolute <- function(theta) {
#'   colMeans(abs(outer(faithful$waiting, theta[, 1], "-")))
#' }
#' prior <- gaussian_distribution(c(median = 60), cov = 30^2)
#' set.seed(1)
#' sampled <- gibbs_posterior(absolute, lambda = 50, prior)
#' summary(sampled)
#' confint(sampled, level = 0.9)
NULL

is_sampled <- function(x) !is.null(x[["draws"]])

is_unsure <- function(x) identical(x[["std_error"]], Inf)

# The draws of `x`, with a name for each column.
named_draws <- function(x) {
  if (!is_sampled(x)) {
    stop_pacbayes(c(
      "A posterior over a finite set has no parameters to summarise.",
      i = "`tidy()` gives the weight of each hypothesis."
    ))
  }
  draws <- x$draws
  colnames(draws) <-
    make.unique(colnames(draws) %||% paste0("theta", seq_len(ncol(draws))))
  draws
}

# The line that splits the evidence, for anything that has the four fields.
evidence_split <- function(x) {
  if (isTRUE(x[["is_random"]])) {
    "No estimate of the evidence: the risk is random."
  } else if (is_unsure(x)) {
    "No estimate of the evidence: the sampler's runs disagree."
  } else {
    say("-log evidence {format(-x$log_evidence, digits = 5)} = lambda
         {format(x$lambda, digits = 5)} * risk {format(x$risk, digits = 4)} + KL
         {format(x$divergence, digits = 4)}")
  }
}

# The lines about the evidence of a sampled posterior.
evidence_lines <- function(x) {
  c(evidence_split(x), if (is_unsure(x)) {
    "The draws may be unreliable too. See ?gibbs_posterior."
  } else {
    paste("Standard error of the log evidence:", signif(x$std_error, 2))
  })
}

# The lines above the table in print() and summary() of a sampled posterior.
gibbs_heading <- function(x) UseMethod("gibbs_heading")

#' @export
gibbs_heading.default <- function(x) {
  size <- count_of(length(x$posterior), "draw")
  c(paste("Gibbs posterior, from", size), evidence_lines(x))
}

#' @rdname gibbs_methods
#' @export
print.pacbayes_gibbs <- function(x, ...) {
  x <- upgrade(x, "gibbs")
  table <- tidy(x)
  if (is_sampled(x)) {
    cat(gibbs_heading(x), "", sep = "\n")
    print_rows(table)
  } else {
    cat("Gibbs posterior over", format_count(nrow(table)), "hypotheses\n")
    cat(evidence_split(x), "", sep = "\n")
    print_rows(table[order(-table$posterior), ], 10)
  }
  invisible(x)
}

#' @rdname gibbs_methods
#' @export
summary.pacbayes_gibbs <- function(object, level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "gibbs")
  new_summary(object, level, gibbs_heading(object), as.list(glance(object)))
}

#' @rdname gibbs_methods
#' @export
coef.pacbayes_gibbs <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "gibbs")
  colSums(object$posterior * named_draws(object))
}

#' @rdname gibbs_methods
#' @export
vcov.pacbayes_gibbs <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "gibbs")
  stats::cov.wt(named_draws(object), object$posterior, method = "ML")$cov
}

#' @rdname gibbs_methods
#' @export
confint.pacbayes_gibbs <- function(object, parm, level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, c("gibbs", "bayes_lm"))
  table <- posterior_table(object, level)
  if (missing(parm)) parm <- seq_len(nrow(table))
  known <- if (is.character(parm)) rownames(table) else seq_len(nrow(table))
  if (!(is.character(parm) || is.numeric(parm)) || !all(parm %in% known)) {
    stop_argument("parm", "names or positions of coefficients", parm)
  }
  table[as.vector(parm), 3:4, drop = FALSE]
}

#' @rdname gibbs_methods
#' @exportS3Method posterior::as_draws
as_draws.pacbayes_gibbs <- function(x, ...) { # nolint: object_name_linter.
  check_dots(...)
  x <- upgrade(x, "gibbs")
  draws <- named_draws(x)
  rows <- rows_at((seq_len(nrow(draws)) - 0.5) / nrow(draws), x$posterior)
  posterior::as_draws_matrix(draws[rows, , drop = FALSE])
}

#' @rdname gibbs_methods
#' @export
tidy.pacbayes_gibbs <- function(x, level = 0.95, ...) {
  check_dots(...)
  x <- upgrade(x, "gibbs")
  level <- check_level(level)
  if (is_sampled(x)) {
    return(tidy_posterior(x, level))
  }
  data.frame(
    hypothesis = names(x$posterior) %||% seq_along(x$posterior),
    risk = unname(x$risks), prior = unname(x$prior),
    posterior = unname(x$posterior)
  )
}

#' @rdname gibbs_methods
#' @export
glance.pacbayes_gibbs <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "gibbs")
  if (is_unsure(x)) x[c("log_evidence", "risk", "divergence")] <- NA_real_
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
  terms <- utils::head(colnames(named_draws(x)), 12)
  draws <- data.frame(
    term = factor(rep(terms, each = nrow(x$draws)), terms),
    value = as.vector(x$draws[, seq_along(terms)]), weight = unname(x$posterior)
  )
  ggplot(draws, aes(.data$value, weight = .data$weight)) +
    geom_histogram(bins = 40, fill = plot_colours[["blue"]]) +
    facet_wrap("term", scales = "free_x") +
    labs(title = "Gibbs posterior", x = NULL, y = "Posterior mass")
}
