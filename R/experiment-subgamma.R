#' Published bound curves for a regression's log-likelihood
#'
#' Reproduces a published comparison of four bounds on the negative
#' log-likelihood of a Bayesian linear regression, as the sample grows.
#'
#' @section These are not certificates:
#' The curves use the constants as published. The Catoni and sub-Gaussian curves
#' take the loss to lie in \eqn{[1, 4]}, which it does not. The sub-gamma
#' constants are averages over the prior, where [bound_subgamma()] needs them to
#' hold for every hypothesis. For a guarantee, see [certify_training].
#'
#' @details
#' There are \eqn{d = 20} standard normal predictors, true coefficients of norm
#' 0.5, and noise of variance 1/9. The model has `prior_sd = 0.1` and
#' \eqn{\sigma^2 = 2}. Each sample extends the one before, and `delta` is 0.05.
#'
#' | curve | computed by |
#' |---|---|
#' | `empirical_risk`, `true_risk` | the posterior's risk, in closed form |
#' | `subgamma` | [bound_subgamma()], variance 0.2803 and scale 0.005 |
#' | `catoni` | [bound_catoni()], `C = 3` and `range = c(1, 4)` |
#' | `subgaussian_n` | [bound_subgamma()], variance 9 |
#' | `subgaussian_sqrt_n` | the same at `lambda = sqrt(n)` |
#'
#' The published variance of 9 is \eqn{(4 - 1)^2}. That is four times the 2.25
#' that [bound_subgamma()] asks for a loss in \eqn{[1, 4]}, so both sub-Gaussian
#' curves are higher than that range calls for.
#'
#' @param n Distinct whole numbers: the sample sizes.
#' @return A data frame of `n`, `curve` and `value`, with a row for each size
#'   and curve. `autoplot()` gives a ggplot, which `plot()` draws.
#' @references `r cite_sources("germain2016")`
#' @seealso `vignette("regression-evidence")`
#' @export
#' @examples
#' set.seed(1)
#' curves <- subgamma_experiment(n = 10^(1:4))
#' curves
#' plot(curves)
subgamma_experiment <- function(n = round(10^seq(1, 6, by = 0.25))) {
  n <- sort(check_settings(n, 1, limits$simulated_rows))
  check_limit(length(n), "replicates", "n")
  setup <- list(size = 20, norm = 0.5, noise = 1 / 9, prior = 0.01, model = 2)
  fits <- growing_regression(n, setup)
  scale <- setup$prior / setup$model
  variance <- setup$size * setup$prior + setup$norm^2 +
    (1 - scale) * setup$noise
  risk <- fits["risk", ]
  kl <- fits["divergence", ]
  curves <- list(
    empirical_risk = risk, true_risk = fits["true_risk", ],
    subgamma = bound_subgamma(risk, kl, n, variance / setup$model, scale),
    catoni = bound_catoni(pmin(risk, 4), kl, n, C = 3, range = c(1, 4)),
    subgaussian_n = bound_subgamma(risk, kl, n, 9),
    subgaussian_sqrt_n = bound_subgamma(risk, kl, n, 9, lambda = sqrt(n))
  )
  table <- data.frame(
    n = n, curve = rep(names(curves), each = length(n)),
    value = unlist(curves, use.names = FALSE)
  )
  new_table(table, "subgamma")
}

# A column of figures for each of the ascending sample sizes `n`. The rows are
# made and fitted in chunks, so memory does not grow with them.
growing_regression <- function(n, setup) {
  truth <- stats::rnorm(setup$size)
  truth <- truth * setup$norm / sqrt(sum(truth^2))
  fit <- gaussian_distribution(numeric(setup$size), setup$prior)
  progress <- progress_reporter("Simulating")
  ends <- sort(union(n, 5e4 * seq_len(max(n) %/% 5e4)))
  sizes <- diff(c(0, ends))
  figures <- vector("list", length(ends))
  for (i in seq_along(ends)) {
    x <- matrix(stats::rnorm(sizes[i] * setup$size), sizes[i])
    y <- drop(x %*% truth) + stats::rnorm(sizes[i], sd = sqrt(setup$noise))
    fit <- bayes_lm(x, y, sqrt(setup$model), prior = fit, intercept = FALSE)
    squares <- sum((coef(fit) - truth)^2, diag(vcov(fit)), setup$noise)
    figures[[i]] <- c(
      unlist(fit$total[c("risk", "divergence")]),
      true_risk = (log(2 * pi * setup$model) + squares / setup$model) / 2
    )
    progress(ends[i] / max(n))
  }
  do.call(cbind, figures[match(n, ends)])
}

subgamma_caveat <- "Bound curves as published, not certificates"

#' @export
print.pacbayes_subgamma <- function(x, ...) {
  cat(subgamma_caveat, "\n", sep = "")
  print_plain_table(x)
}

#' @rdname subgamma_experiment
#' @param x,object A result of `subgamma_experiment()`.
#' @param ... Must be empty.
#' @export
autoplot.pacbayes_subgamma <- function(object, ...) {
  check_dots(...)
  check_table(object, c("curve", "n", "value"))
  labels <- c(
    subgaussian_n = "Sub-Gaussian, lambda = n",
    subgaussian_sqrt_n = "Sub-Gaussian, lambda = sqrt(n)",
    catoni = "Catoni on [1, 4]", subgamma = "Sub-gamma",
    true_risk = "True risk", empirical_risk = "Empirical risk"
  )
  lines <- data.frame(
    n = object$n, value = object$value,
    curve = droplevels(factor(object$curve, names(labels), labels))
  )
  types <- stats::setNames(c(rep("solid", 4), "dashed", "dotted"), labels)
  # The risks nearly coincide, so the dots on top are black.
  colours <- stats::setNames(plot_colours[names(plot_colours) != "sky"], labels)
  marks <- if (length(unique(lines$n)) > 1) {
    list(
      geom_line(aes(linetype = .data$curve), linewidth = 0.7),
      scale_linetype_manual(NULL, values = types)
    )
  } else {
    geom_point()
  }
  ggplot(lines, aes(.data$n, .data$value, colour = .data$curve)) +
    marks +
    scale_x_log10(labels = function(n) {
      format(n, big.mark = ",", scientific = FALSE, trim = TRUE)
    }) +
    scale_y_log10(breaks = subgamma_breaks) +
    scale_colour_manual(NULL, values = colours) +
    labs(title = subgamma_caveat, x = "Rows", y = "Negative log-likelihood") +
    theme_pacbayes()
}

# A log axis has no tick of its own between 1 and 2, where the risks and the
# best bounds lie. A few rows of the table may span too little for these.
subgamma_breaks <- function(limits) {
  breaks <- c(1.3, 1.5, 2, 3, 4, 6, 10)
  is_inside <- breaks >= limits[1] & breaks <= limits[2]
  if (sum(is_inside) >= 3) breaks else pretty(limits)
}

#' @rdname subgamma_experiment
#' @export
plot.pacbayes_subgamma <- function(x, ...) draw_plot(x, ...)
