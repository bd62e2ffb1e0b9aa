#' A PAC-Bayes bound for unbounded losses
#'
#' Bounds the true Gibbs risk \eqn{p} for a loss with sub-gamma tails:
#' \deqn{p \le q + \frac{KL + \ln(1 / \delta)}{\lambda} +
#'   \frac{\lambda s^2}{2 (n - c \lambda)},}
#' for any \eqn{\lambda < n / c}. At the default `lambda = n` the last term does
#' not shrink with `n`; at `lambda = sqrt(n)` both do.
#'
#' @section Assumptions:
#' The rows are independent draws, and the prior and `lambda` were fixed without
#' looking at them. For **every** hypothesis \eqn{h}, with true risk \eqn{p_h},
#' and all \eqn{0 < t < 1 / c},
#' \deqn{\ln E \exp(t (p_h - loss)) \le \frac{t^2 s^2}{2 (1 - c t)}.}
#' Constants that hold only on average over the prior are not enough, and the
#' function cannot check yours. \eqn{c = 0} is the sub-Gaussian case; a loss in
#' \eqn{[a, b]} has \eqn{c = 0} and \eqn{s^2 = (b - a)^2 / 4}.
#'
#' @section Accuracy:
#' A closed form, rounded up.
#'
#' @param risk Finite numbers: the empirical Gibbs risk \eqn{q}.
#' @param divergence Numbers, or a result of [kl_divergence()]: the KL
#'   divergence of the posterior from the prior.
#' @param variance Numbers, 0 or more: the variance factor \eqn{s^2}.
#' @param scale Numbers, 0 or more: the scale \eqn{c}.
#' @param lambda Positive numbers below `n / scale`.
#' @inheritParams pac_bound
#' @inherit bound_test_set return
#' @references `r cite_sources("germain2016")`
#' @seealso [subgamma_experiment()] and `vignette("regression-evidence")`.
#' @export
#' @examples
#' n <- c(1e2, 1e4, 1e6)
#' bound_subgamma(1.3, divergence = 20, n, variance = 0.3, scale = 0.005)
#' bound_subgamma(1.3, divergence = 20, n, variance = 0.3, lambda = sqrt(n))
bound_subgamma <- function(risk, divergence, n, variance, scale = 0,
                           delta = 0.05, lambda = n) {
  values <- recycle(
    risk = check_numbers(risk, open = c(TRUE, TRUE)),
    divergence = divergence_value(divergence), n = check_n(n),
    variance = check_numbers(variance, 0, open = c(FALSE, TRUE)),
    scale = check_numbers(scale, 0, open = c(FALSE, TRUE)),
    delta = check_delta(delta, single = FALSE),
    lambda = check_numbers(lambda, 0, open = c(TRUE, TRUE))
  )
  # The product is rounded up before it is subtracted, since the two may cancel.
  values$room <- values$n - round_up(values$scale * values$lambda)
  bad <- which(values$room <= 0)[1]
  if (!is.na(bad)) {
    limit <- format(values$n[bad] / values$scale[bad])
    expected <- paste0("below `n / scale` (", limit, ")")
    stop_argument("lambda", expected, values$lambda[bad])
  }
  where_complete(values, function(x) {
    gap <- (x$divergence - log(x$delta)) / x$lambda +
      x$lambda * x$variance / (2 * x$room)
    round_up(x$risk + round_up(gap))
  })
}
