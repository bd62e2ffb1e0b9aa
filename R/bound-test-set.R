#' The test-set bound
#'
#' The exact upper confidence limit for the error rate of one predictor: the
#' largest \eqn{p} with
#' \deqn{\Pr(Binomial(n, p) \le errors) \ge \delta.}{
#'   Pr(Binomial(n, p) <= errors) >= delta.}
#' Where it applies, prefer it to a PAC-Bayes bound.
#'
#' @section Assumptions:
#' The predictor was fixed before any of the `n` rows was seen, the rows are
#' independent draws, and each is either right or wrong. It does not apply to a
#' Gibbs risk or to a mean over groups.
#'
#' @param errors Whole numbers from 0 to `n`: how many rows were wrong.
#' @inheritParams pac_bound
#' @return A numeric vector of bounds. Arguments of length 1 recycle, and `NA`
#'   gives `NA`.
#' @section Accuracy:
#' The quantile from [stats::qbeta()] is raised by a relative 1e-13, and further
#' if [stats::pbinom()] does not confirm it.
#' @source This is Clopper and Pearson's limit, as in
#'   `binom.test(errors, n, alternative = "less")`.
#' @seealso [certify()] with `newdata`, which counts the errors for you.
#' @examples
#' bound_test_set(errors = 12, n = 400)
#' bound_test_set(0, n = c(10, 100, 1000))
#' @export
bound_test_set <- function(errors, n, delta = 0.05) {
  values <- recycle(
    errors = check_numbers(
      errors, 0, limits$n,
      whole = TRUE, hint = "It is a count of wrong rows, not a rate."
    ),
    n = check_n(n), delta = check_delta(delta, single = FALSE)
  )
  above <- which(values$errors > values$n)[1]
  if (!is.na(above)) {
    expected <- paste0("at most `n` (", format_count(values$n[above]), ")")
    stop_argument("errors", expected, values$errors[above])
  }
  where_complete(values, binomial_limit)
}

binomial_limit <- function(x) {
  # Chernoff's bound always holds, and takes over where qbeta() gives up.
  chernoff <- cpp_kl_inverse(
    pmin(round_up(x$errors / x$n), 1), round_up(-log(x$delta) / x$n), TRUE
  )
  quantile <- suppressWarnings(
    stats::qbeta(x$delta, x$errors + 1, x$n - x$errors, lower.tail = FALSE)
  )
  result <- chernoff
  pending <- which(is.finite(quantile) & x$errors < x$n)
  for (margin in 10^c(-13, -11, -9, -6)) {
    limit <- pmin(quantile[pending] * (1 + margin), 1)
    tail <- suppressWarnings(
      stats::pbinom(x$errors[pending], x$n[pending], limit)
    )
    holds <- !is.na(tail) & tail <= x$delta[pending]
    result[pending[holds]] <- pmin(limit, chernoff[pending])[holds]
    pending <- pending[!holds]
  }
  result
}
