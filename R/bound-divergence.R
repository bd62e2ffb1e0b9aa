#' Divergences of a posterior from a prior
#'
#' The price that a PAC-Bayes bound charges for moving from the prior \eqn{P} to
#' the posterior \eqn{Q}:
#' \deqn{KL = E_Q \ln\frac{Q}{P}, \quad
#'   D_\alpha = \frac{\ln E_P (Q/P)^\alpha}{\alpha - 1}, \quad
#'   \chi^2 = E_P (Q/P)^2 - 1.}{
#'   KL = E_Q ln(Q/P),  D_alpha = ln E_P (Q/P)^alpha / (alpha - 1),
#'   chi2 = E_P (Q/P)^2 - 1.}
#' Each is `Inf` where \eqn{Q} has mass and \eqn{P} has none. Between Gaussians,
#' \eqn{D_\alpha} is finite only if `alpha * cov_P + (1 - alpha) * cov_Q` is
#' positive definite.
#'
#' @param posterior A vector of non-negative weights, which is divided by its
#'   sum, or a [gaussian_distribution()].
#' @param prior Of the same kind and size as `posterior`. For weights, `NULL` is
#'   the uniform prior.
#' @param alpha One number in \[1, `Inf`\]: the order. At 1 the result is KL,
#'   and at `Inf` it is the logarithm of the largest ratio \eqn{Q/P}.
#' @return A number that remembers which divergence it is. A bound converts
#'   between \eqn{\chi^2} and \eqn{D_2}, and refuses any other kind than the one
#'   it needs. Arithmetic, `sapply()` and data frames give plain numbers, which
#'   bounds take on trust.
#'
#' @section Accuracy:
#' For weights, the absolute error is near 1e-15 times the size of the result or
#' of the logarithms of the weights, also for `alpha` next to 1.
#'
#' @references `r cite_sources("begin2016")`
#' @examples
#' posterior <- c(0.7, 0.2, 0.1, 0)
#' kl_divergence(posterior)
#' renyi_divergence(posterior, alpha = 1.5)
#' chi2_divergence(posterior, prior = c(4, 3, 2, 1))
#' @export
kl_divergence <- function(posterior, prior = NULL) {
  new_divergence(divergence_of_order(posterior, prior, 1), 1)
}

#' @rdname kl_divergence
#' @export
renyi_divergence <- function(posterior, prior = NULL, alpha = 2) {
  alpha <- check_number(alpha, 1)
  new_divergence(divergence_of_order(posterior, prior, alpha), alpha)
}

#' @rdname kl_divergence
#' @export
chi2_divergence <- function(posterior, prior = NULL) {
  check_given(posterior)
  value <- if (has_gaussian(posterior, prior)) {
    expm1(divergence_of_order(posterior, prior, 2))
  } else {
    weights <- check_weight_pair(posterior, prior)
    cpp_chi2_divergence(weights$posterior, weights$prior)
  }
  new_divergence(value, 2, "chi2")
}

divergence_of_order <- function(posterior, prior, alpha) {
  check_given(posterior)
  if (has_gaussian(posterior, prior)) {
    return(gaussian_divergence(posterior, prior, alpha))
  }
  weights <- check_weight_pair(posterior, prior)
  cpp_renyi_divergence(weights$posterior, weights$prior, alpha)
}

has_gaussian <- function(posterior, prior) {
  inherits(posterior, "pacbayes_gaussian") ||
    inherits(prior, "pacbayes_gaussian")
}

# A posterior and a prior over the same voters, each divided by its sum.
check_weight_pair <- function(posterior, prior, size = NULL) {
  posterior <- check_weights(posterior, size)
  prior <- prior %||% rep(1, length(posterior))
  list(posterior = posterior, prior = check_weights(prior, length(posterior)))
}
