#' A PAC-Bayes bound that sees the variance
#'
#' Bounds the true Gibbs risk from the mean of the losses and the mean of their
#' squares. It beats the kl bounds where the loss varies little, as a Brier
#' score or a clipped error often does. For a 0-1 loss, [pac_bound()] is
#' tighter.
#'
#' @details
#' For a loss in \eqn{[0, 1]} with mean \eqn{q} and mean square \eqn{v}, the
#' bound is the least of
#' \deqn{q + \frac{-\ln(1 - \eta) - \eta}{\eta} \, \frac{v - 2 c q + c^2}{1 - c}
#'   + \frac{(1 - c) (KL + \ln(384 / \delta))}{\eta n}}{
#'   q + (-ln(1 - eta) - eta) / eta * (v - 2 c q + c^2) / (1 - c)
#'   + (1 - c) (KL + ln(384 / delta)) / (eta n)}
#' over 16 centres \eqn{c = (j / 16)^2}, \eqn{j = 0, \ldots, 15}, and 24 rates
#' \eqn{\eta = 2^{-k}}, \eqn{k = 1, \ldots, 24}. The 384 pays for that choice. A
#' loss with another `range` is rescaled, and the bound scaled back.
#'
#' Each pair gives a supermartingale in \eqn{n}, since
#' \eqn{\exp(\eta x + (\ln(1 - \eta) + \eta) x^2) \le 1 + \eta x} at
#' \eqn{x = (c - loss) / (1 - c) \ge -1}. By Ville's inequality the bound
#' therefore holds for all posteriors and all sample sizes at once. You may look
#' after every row and stop when you like, at no cost in `delta`.
#'
#' @section Assumptions:
#' The rows are independent draws, and every row's loss lies in `range`. The
#' prior and the loss were fixed before the first row. `risk` and `square` are
#' exact means over the rows and the posterior; to choose between this bound and
#' another on the same rows, give each a share of `delta`.
#'
#' @section Accuracy:
#' Rounded up, by a relative 1e-14 or so. Where `range` lies far from 0, the
#' variance loses digits in `square - risk^2`, and is raised to cover them.
#'
#' @param risk Numbers in `range`: the empirical Gibbs risk.
#' @param square Numbers: the mean squared loss. Square each hypothesis's loss
#'   on each row, and then average over rows and the posterior. It is not the
#'   variance, which is `square - risk^2`.
#' @inheritParams bound_subgamma
#' @inheritParams bound_evidence
#' @inherit bound_seeger return
#' @references `r cite_sources("mhammedi2019")`
#' @export
#' @examples
#' bound_bernstein(0.066, square = 0.066^2 + 0.0025, divergence = 5, n = 2000)
#' pac_bound(0.066, divergence = 5, n = 2000)
#'
#' # One fixed predictor, watched as its rows come in
#' set.seed(1)
#' loss <- rbeta(1000, 2, 18)
#' n <- seq_along(loss)
#' watched <- bound_bernstein(cumsum(loss) / n, cumsum(loss^2) / n, 0, n)
#' match(TRUE, watched < 0.15)
bound_bernstein <- function(risk, square, divergence, n, delta = 0.05,
                            range = c(0, 1)) {
  range <- check_range(range)
  square <- check_numbers(square, 0, open = c(FALSE, TRUE))
  values <- check_bound(
    risk, divergence, n, delta,
    square = square, range = range
  )
  check_square(values, range)
  where_complete(values, function(x) {
    rounding <- 4 * .Machine$double.eps * x$square
    variance <- abs(x$square - x$risk^2) + rounding
    unit <- cpp_bernstein(
      scale_to_unit(x$risk, range), variance / diff(range) / diff(range),
      x$divergence, x$n, x$delta
    )
    limit_in_range(unit, range)
  })
}

# The mean square is least if all losses are equal, and most if each is at an
# end of the range.
check_square <- function(x, range) {
  least <- x$risk^2
  most <- least + (x$risk - range[1]) * (range[2] - x$risk)
  slack <- 1e-9 * diff(range)^2 + 1e-13 * x$square
  bad <- which(x$square < least - slack | x$square > most + slack)[1]
  if (!is.na(bad)) {
    stop_pacbayes(c(
      "{.arg square} must lie in [{signif(least[bad], 6)}, {signif(most[bad],
       6)}] for a {.arg risk} of {signif(x$risk[bad], 6)} and a loss in
       [{range[1]}, {range[2]}], not {signif(x$square[bad], 6)}.",
      i = "It is the mean of the squared losses: the variance plus `risk^2`.",
      i = if (x$square[bad] > most[bad]) range_hint
    ))
  }
}
