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

lm_heading <- function(x) {
  setting <- function(name) {
    paste0(
      name, " ", toString(signif(x[[name]], 4), width = 40),
      if (name %in% x$chosen) " (by evidence)"
    )
  }
  prior <- "a given prior"
  if (!is.null(x[["prior_sd"]])) prior <- setting("prior_sd")
  c(
    paste("Bayesian linear regression:", describe_lm(x)),
    paste0(
      format_count(x$n), " rows",
      if (x$dropped > 0) paste0(" (", format_count(x$dropped), " dropped)"),
      ", ", setting("sigma"), ", ", prior
    ),
    evidence_split(x),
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
  ends <- confint(object, level = level)
  table <- cbind(mean = coef(object), sd = sqrt(diag(vcov(object))), ends)
  fields <- list(
    heading = lm_heading(object), coefficients = table,
    residual_rms = sqrt(mean(object$residuals^2))
  )
  new_object(c(object[c(evidence_fields, "sigma", "n")], fields), "lm_summary")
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
confint.pacbayes_bayes_lm <- function(object, parm, level = 0.95, ...) {
  check_dots(...)
  centre <- coef(object)
  tails <- (1 + c(-1, 1) * check_level(level)) / 2
  ends <- centre + outer(sqrt(diag(vcov(object))), stats::qnorm(tails))
  dimnames(ends) <- list(
    names(centre), paste(format(100 * tails, trim = TRUE, digits = 3), "%")
  )
  if (missing(parm)) {
    return(ends)
  }
  known <- if (is.character(parm)) names(centre) else seq_along(centre)
  if (!(is.character(parm) || is.numeric(parm)) || !all(parm %in% known)) {
    stop_argument("parm", "names or positions of coefficients", parm)
  }
  ends[as.vector(parm), , drop = FALSE]
}

#' @rdname bayes_lm_methods
#' @export
fitted.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade(object, "bayes_lm")$fitted
}

#' @rdname bayes_lm_methods
#' @export
residuals.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade(object, "bayes_lm")$residuals
}

#' @rdname bayes_lm_methods
#' @export
nobs.pacbayes_bayes_lm <- function(object, ...) {
  check_dots(...)
  upgrade(object, "bayes_lm")$n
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
  table <- unname(summary(x, level)$coefficients)
  data.frame(
    term = x$design$names, estimate = table[, 1], std.error = table[, 2],
    conf.low = table[, 3], conf.high = table[, 4]
  )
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
