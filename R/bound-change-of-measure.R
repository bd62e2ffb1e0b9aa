#' Both sides of a change-of-measure inequality
#'
#' The step of a PAC-Bayes proof that trades an average under the posterior
#' \eqn{Q} for one under the prior \eqn{P}. At `alpha = 1` it is
#' \deqn{E_Q \phi \le KL + \ln E_P e^\phi,}{E_Q phi <= KL + ln E_P exp(phi),}
#' with equality where \eqn{Q} is proportional to \eqn{P e^\phi}{P exp(phi)}.
#' Above 1, with \eqn{a = \alpha / (\alpha - 1)}, it is
#' \deqn{a \ln E_Q |\phi| \le D_\alpha + \ln E_P |\phi|^a,}{
#'   a ln E_Q |phi| <= D_alpha + ln E_P |phi|^a,}
#' with equality where \eqn{Q} is proportional to \eqn{P |\phi|^{a - 1}}.
#' Both hold for any \eqn{\phi}, \eqn{P} and \eqn{Q}.
#'
#' @param phi Finite numbers, one for each voter.
#' @param posterior,prior Non-negative weights, one for each voter, which are
#'   divided by their sum. A `NULL` prior is uniform.
#' @param alpha One number in \[1, `Inf`\].
#' @return A list with the two sides, `lhs` and `rhs`, and `alpha`.
#' @section Accuracy:
#' Averages are taken in log space, so `phi` and \eqn{a} may be large. Where the
#' sides are equal, they may differ by rounding in either direction.
#' @references `r cite_sources("begin2016")`
#' @examples
#' phi <- c(0.2, 1, 3)
#' change_of_measure(phi, posterior = c(0.1, 0.6, 0.3))
#' change_of_measure(phi, posterior = exp(phi)) # equality
#' @export
change_of_measure <- function(phi, posterior, prior = NULL, alpha = 1) {
  phi <- check_finite_numbers(phi)
  weights <- check_weight_pair(posterior, prior, length(phi))
  alpha <- check_number(alpha, 1)
  sides <- cpp_change_of_measure(phi, weights$posterior, weights$prior, alpha)
  new_object(
    list(lhs = sides[1], rhs = sides[2], alpha = alpha), "change_of_measure"
  )
}

#' @export
print.pacbayes_change_of_measure <- function(x, ...) {
  x <- upgrade(x, "change_of_measure")
  writeLines(say("Change of measure at alpha = {format(x$alpha)}:
                  {format(x$lhs)} <= {format(x$rhs)}"))
  invisible(x)
}
