#' Summarise and plot a Bayesian regression
#'
#' The usual methods, for a [bayes_lm()] fit. They describe its Gaussian
#' posterior, and take `sigma` as known. For a continued fit, `fitted()`,
#' `residuals()` and `nobs()` are about the latest chunk.
#'
#' @param x,object A [bayes_lm()] fit.
#' @param parm The coefficients wanted, by name or position. The default is all.
#' @param level One number in (0, 1): the posterior mass of each interval.
#' @param type A string: `"coefficients"` plots their credible intervals, and
#'   `"residuals"` the residuals against the fitted values, for at most 5000
#'   evenly spaced rows. The intercept's interval is written above the plot,
#'   and drawn only when there is no other coefficient.
#' @param ... Must be empty.
#' @return
#' * `coef()` and `vcov()`: the posterior mean and covariance.
#' * `confint()`: a matrix of central credible intervals.
#' * `fitted()` and `residuals()`: one number for each row used, at the
#'   posterior mean. `nobs()` counts those rows, and `sigma()` is the noise's
#'   standard deviation.
#' * `summary()`: a list that prints, with the matrix `coefficients`.
#' * `tidy()`: a data frame of `term`, `estimate`, `std.error`, `conf.low` and
#'   `conf.high`.
#' * `glance()`: one row of `log_evidence`, `risk`, `divergence`, `lambda`,
#'   `sigma`, `prior_sd` (`NA` unless it is one number) and `nobs`.
#' * `autoplot()`: a ggplot, which `plot()` draws.
#' @name bayes_lm_methods
#' @importFrom stats coef confint fitted nobs residuals sigma vcov
#' @examples
#' fit <- bayes_lm(mpg ~ wt + qsec, mtcars)
#' summary(fit)
#' confint(fit, "wt", level = 0.9)
#' glance(fit)
#' plot(fit, type = "residuals")
NULL

describe_lm <- function(x) {
  terms <- x$blueprint$terms
  if (!is.call(terms)) {
    return(paste0("x, y", if (!x$design$intercept) ", intercept = FALSE"))
  }
  right <- deparse1(terms[[length(terms)]])
  toString(paste(x$blueprint$response_name, "~", right), width = 200)
}

# `x`, a result of bayes_lm() or bayes_glm(), in today's format.
upgrade_fit <- function(x, arg = caller_arg(x)) {
  upgrade(x, c("bayes_lm", "bayes_glm"), arg)
}

describe_setting <- function(x, name) {
  paste0(
    name, " ", toString(signif(x[[name]], 4), width = 40),
    if (name %in% x$chosen) " (by evidence)"
  )
}

# The line on the rows of a fit, any further `setting`, and its prior.
describe_fit <- function(x, setting = NULL) {
  rows <- paste0(
    format_count(x$n), " rows",
    if (x$dropped > 0) paste0(" (", format_count(x$dropped), " dropped)")
  )
  prior <- if (!is.null(x[["slope_sd"]])) {
    paste("the default prior with", describe_setting(x, "slope_sd"))
  } else if (!is.null(x[["prior_sd"]])) {
    describe_setting(x, "prior_sd")
  }
  toString(c(rows, setting, prior %||% "a given prior"))
}

lm_heading <- function(x) {
  c(
    paste("Bayesian linear regression:", describe_lm(x)),
    describe_fit(x, describe_setting(x, "sigma")), evidence_split(x),
    if (x$total$n > x$n) {
      say("With the earlier chunks: {format_count(x$total$n)} rows, log evidence
           {format(x$total$log_evidence, digits = 5)}")
    }
  )
}

#' @rdname bayes_lm_methods
#' @export
print.pacbayes_bayes_lm <- function(x, ...) {
  x <- upgrade(x, "bayes_lm")
  cat(lm_heading(x), "", "Posterior mean:", sep = "\n")
  print(coef(x), digits = 4)
  invisible(x)
}

#' @rdname bayes_lm_methods
#' @export
summary.pacbayes_bayes_lm <- function(object, level = 0.95, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_lm")
  fields <- object[c(evidence_fields, "sigma", "n")]
  fields$residual_rms <- sqrt(mean(object$residuals^2))
  new_summary(object, level, lm_heading(object), fields)
}

#' @rdname bayes_lm_methods
#' @export
coef.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  object <- upgrade(object, "bayes_lm")
  stats::setNames(object$posterior$mean, object$design$names)
}

#' @rdname bayes_lm_methods
#' @export
vcov.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade(object, "bayes_lm")$posterior$cov
}

#' @rdname bayes_lm_methods
#' @export
confint.pacbayes_bayes_lm <- confint.pacbayes_gibbs

#' @rdname bayes_lm_methods
#' @export
fitted.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade_fit(object)$fitted
}

#' @rdname bayes_lm_methods
#' @export
residuals.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade_fit(object)$residuals
}

#' @rdname bayes_lm_methods
#' @export
nobs.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade_fit(object)$n
}

#' @rdname bayes_lm_methods
#' @export
sigma.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade(object, "bayes_lm")$sigma
}

#' @rdname bayes_lm_methods
#' @export
tidy.pacbayes_bayes_lm <- function(x, level = 0.95, ...) {
  check_dots(...)
  tidy_posterior(x, level)
}

#' @rdname bayes_lm_methods
#' @export
glance.pacbayes_bayes_lm <- function(x, ...) {
  check_dots(...)
  x <- upgrade(x, "bayes_lm")
  data.frame(
    x[c(evidence_fields, "lambda", "sigma")],
    prior_sd = if (length(x[["prior_sd"]]) == 1) x$prior_sd else NA_real_,
    nobs = x$n
  )
}

#' @rdname bayes_glm_methods
#' @export
fitted.pacbayes_bayes_glm <- fitted.pacbayes_bayes_lm

#' @rdname bayes_glm_methods
#' @export
residuals.pacbayes_bayes_glm <- residuals.pacbayes_bayes_lm

#' @rdname bayes_glm_methods
#' @export
nobs.pacbayes_bayes_glm <- nobs.pacbayes_bayes_lm
