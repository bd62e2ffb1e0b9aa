#' A risk bound from the evidence alone
#'
#' Bounds the true risk of a Gibbs posterior by its evidence. The higher the
#' evidence, the lower the bound.
#'
#' @details
#' For a loss in \eqn{[0, 1]}, Catoni's bound at \eqn{C = \lambda / n} depends
#' on the rows only through the evidence \eqn{Z}:
#' \deqn{p \le \frac{1 - (\delta Z)^{1/n}}{1 - \exp(-\lambda / n)}.}
#' Here \eqn{p} is the true risk of a hypothesis drawn from the exact Gibbs
#' posterior. A loss with another `range` is rescaled, and the bound scaled
#' back.
#'
#' @section Assumptions:
#' The rows are independent draws. The prior, the loss and `lambda` were fixed
#' without looking at them; for the best of `k` values of `lambda`, use
#' `delta / k`. `lambda` is the one that the evidence was computed at, and every
#' row's loss lies in `range`. A log-likelihood has no range unless you clip it,
#' so the evidence of [bayes_lm()] does not qualify. A [gibbs_posterior()] is
#' refused where it shows that one of these fails: see [certify_training].
#'
#' An unbiased estimate may stand in for \eqn{Z}, such as the one that
#' [gibbs_posterior()] samples. `delta` then covers the sampler's luck too. The
#' same number bounds the risk of the weighted draws, and that of one draw; see
#' [certify_training]. Each of those three statements has its own `delta`.
#'
#' @section Accuracy:
#' Computed in log space, and rounded up.
#'
#' @param log_evidence Numbers, \eqn{\ln Z}, or a result of [gibbs_posterior()].
#' @param lambda Positive numbers: the `lambda` of each evidence. A
#'   [gibbs_posterior()] brings its own, and any other is an error.
#' @param range Two numbers: the lowest and the highest value of one row's loss.
#'   `NULL` is `c(0, 1)`, but a [gibbs_posterior()] needs a `range` unless every
#'   risk is a whole number of errors out of `n`.
#' @inheritParams pac_bound
#' @inherit bound_test_set return
#' @references `r cite_sources("germain2016")`
#' @export
#' @examples
#' posterior <- gibbs_posterior(c(0.10, 0.12, 0.30), lambda = 200)
#' bound_evidence(posterior, n = 1000)
#' bound_catoni(posterior$risk, posterior$divergence, n = 1000, C = 200 / 1000)
bound_evidence <- function(log_evidence, n, lambda, delta = 0.05,
                           range = NULL) {
  check_given(log_evidence)
  is_stated <- !is.null(range)
  range <- check_range(range %||% c(0, 1))
  if (inherits(log_evidence, c("pacbayes_bayes_lm", "pacbayes_bayes_glm"))) {
    stop_pacbayes(c(
      "{.arg log_evidence} must come from a bounded loss, and the
       log-likelihood of a regression is not bounded.",
      i = "Use `certify(fit, data = )`, with a {.arg tolerance} for numbers."
    ))
  }
  is_posterior <- inherits(log_evidence, "pacbayes_gibbs")
  if (is_posterior) {
    log_evidence <- upgrade(log_evidence, "gibbs")
    if (!missing(lambda)) check_own_lambda(lambda, log_evidence$lambda)
    check_boundable(log_evidence, check_n(n), if (is_stated) range)
    lambda <- log_evidence$lambda
    log_evidence <- log_evidence$log_evidence
  }
  values <- recycle(
    log_evidence = check_numbers(log_evidence), n = check_n(n),
    lambda = check_numbers(lambda, 0, open = c(TRUE, TRUE)),
    delta = check_delta(delta, single = FALSE)
  )
  # An estimate from a `start` may stray where the evidence itself cannot be.
  if (!is_posterior) check_evidence_range(values, range)
  where_complete(values, function(x) {
    scale_back(unit_evidence_bound(x, range), range)
  })
}

# The bound for the loss rescaled to [0, 1], still to be rounded up. `x` has
# `log_evidence`, `lambda`, `n` and `delta`.
unit_evidence_bound <- function(x, range) {
  shift <- x$lambda * range[1]
  rounding <- 4 * .Machine$double.eps * abs(shift)
  cost <- pmax(-x$log_evidence - shift, 0) + rounding - log(x$delta)
  bound <- expm1(-cost / x$n) / expm1(-x$lambda * diff(range) / x$n)
  pmin(abs(bound), 1, na.rm = TRUE)
}

check_own_lambda <- function(lambda, own) {
  given <- check_numbers(lambda %||% own, allow_na = FALSE)
  if (any(abs(given - own) > 1e-12 * own)) {
    expected <- paste("the posterior's own,", format(own, digits = 15))
    hint <- "The bound is false at any other. Leave `lambda` out."
    stop_argument("lambda", expected, lambda, hint)
  }
}

# Refuses a posterior that shows the bound's assumptions to be false, or in
# doubt. `range` is NULL if the user gave none.
check_boundable <- function(posterior, n, range) {
  if (isTRUE(posterior[["is_random"]])) stop_pacbayes(random_risk_fault)
  is_finite_set <- is.null(posterior[["draws"]])
  weights <- posterior[[if (is_finite_set) "prior" else "posterior"]]
  risks <- c(posterior$risks[weights > 0], posterior[["risk_range"]])
  check_risk_range(risks, range %||% c(0, 1))
  if (is.null(range)) check_error_rates(risks, n)
  if (is_finite_set) {
    check_fixed_weights(weights[weights > 0], risks)
  } else {
    check_fixed_gaussian(posterior$prior)
  }
}

check_risk_range <- function(risks, range) {
  slack <- 1e-12 * max(abs(range))
  outside <- risks[risks < range[1] - slack | risks > range[2] + slack]
  if (length(outside) > 0) {
    stop_pacbayes(c(
      "The loss must lie in {.arg range}, [{toString(range)}], but the posterior
       has met a risk of {signif(outside[1], 4)}.",
      i = range_hint, i = "To rule parameters out, return `Inf`."
    ))
  }
}

# A mean in [0, 1] says nothing of one row's loss, unless it counts errors.
check_error_rates <- function(risks, n) {
  for (size in unique(n[!is.na(n)])) {
    if (any(abs(risks - round(risks * size) / size) > 1e-13)) {
      stop_pacbayes(c(
        "{.arg range} is needed, as the risks are not whole numbers of errors
         out of {count_of(size, 'row')}.",
        i = "Give the lowest and the highest loss that any one row could have,
             as in `range = c(0, 1)`.",
        i = "A loss that has no highest, such as a squared error, needs clipping
             with `pmin()`."
      ), class = "pacbayes_needs_range")
    }
  }
}

# The log weights of a posterior from a uniform prior fall in a straight line
# with the risks that made it. Few risks, or a ladder, may do so by accident.
check_fixed_weights <- function(prior, risks) {
  is_exact <- prior > 1e-300
  logs <- log(prior[is_exact])
  risks <- risks[is_exact]
  is_varied <- min(length(unique(logs)), length(unique(risks))) > 3 &&
    is.unsorted(risks) && is.unsorted(-risks)
  if (is_varied && isTRUE(stats::cor(logs, risks) < 1e-12 - 1)) {
    stop_seen(c(
      "The {.arg prior} is a posterior from these very risks.",
      i = "Use the first prior, with the sum of the two values of `lambda`."
    ))
  }
}

# Refuses a Gaussian with one of the marks that fitting leaves, where its rows
# cannot be compared with those that judge. A copy has no marks.
check_fixed_gaussian <- function(prior) {
  if (!is.null(prior[["learned_from"]] %||% prior[["fitted_at"]])) {
    stop_seen(c(
      "The {.arg prior} was fitted to rows, which may be these.",
      i = "A Gaussian from these rows can be the {.arg start} of
           `gibbs_posterior()`, but not a {.arg prior}.",
      i = "If it came from other rows, say so by fitting with
           `prior = gaussian_distribution(prior$mean, prior$cov)`."
    ))
  }
}

random_risk_fault <- c(
  "{.arg risk} gave different answers about the same parameters, so the evidence
   may be far too high.",
  i = "Average over all the rows rather than a random batch, and break ties by a
       fixed rule."
)

range_hint <- "Give the loss's true {.arg range}. An unbounded loss, such as a
  log-likelihood, needs clipping or `bound_subgamma()`."

# Z is a mean of exp(-lambda risk), so the range of the loss confines it.
check_evidence_range <- function(x, range) {
  low <- -x$lambda * range[2]
  high <- 0 - x$lambda * range[1]
  slack <- 1e-12 * (1 + pmax(abs(low), abs(high)))
  is_outside <- x$log_evidence > high + slack | x$log_evidence < low - slack
  bad <- which(is_outside | is.infinite(slack))[1]
  if (!is.na(bad)) {
    stop_pacbayes(c(
      "{.arg log_evidence} must lie in [{low[bad]}, {high[bad]}] for a loss in
       [{range[1]}, {range[2]}] at {.arg lambda} = {x$lambda[bad]}, not
       {signif(x$log_evidence[bad], 6)}.",
      i = range_hint,
      i = "{.arg lambda} must be the one that the evidence was computed at."
    ))
  }
}
