#' The KL divergence between two coins, and its inverse
#'
#' `kl_bernoulli()` is
#' \deqn{kl(q, p) = q \ln\frac{q}{p} + (1 - q) \ln\frac{1 - q}{1 - p}.}{
#'   kl(q, p) = q ln(q / p) + (1 - q) ln((1 - q) / (1 - p)).}
#' `kl_inverse()` turns a limit on that divergence into a limit on `p`: it gives
#' the largest or the smallest `p` with `kl(q, p) <= budget`.
#'
#' @param q Numbers in \[0, 1\]: empirical risks.
#' @param p Numbers in \[0, 1\]: true risks.
#' @param budget Numbers in \[0, `Inf`\].
#' @param side `"upper"` for the largest `p`, `"lower"` for the smallest.
#' @return A numeric vector. Arguments of length 1 recycle, and `NA` gives `NA`.
#'
#' @section Accuracy:
#' `kl_bernoulli()` avoids cancellation near `q = p` and has a relative error
#' of about 1e-14. `kl_inverse()` uses a fourth-order Newton iteration and then
#' rounds away from `q`, so the exact answer always lies between `q` and the
#' result. Its relative error is below 1e-14 on the upper side, and below 1e-12
#' on the lower side for results above 1e-300.
#'
#' @references `r cite_sources("begin2016")`
#' @seealso [bound_seeger()] and [pac_bound()], which choose the budget.
#' @examples
#' kl_bernoulli(0.1, 0.2)
#' kl_inverse(0.1, 0.05)
#' kl_inverse(0.1, c(0.01, 0.05), side = "lower")
#' @export
kl_bernoulli <- function(q, p) {
  values <- recycle(q = check_numbers(q, 0, 1), p = check_numbers(p, 0, 1))
  cpp_kl_bernoulli(values$q, values$p)
}

#' @rdname kl_bernoulli
#' @export
kl_inverse <- function(q, budget, side = "upper") {
  side <- check_choice(side, c("upper", "lower"))
  values <- recycle(
    q = check_numbers(q, 0, 1), budget = check_numbers(budget, 0)
  )
  cpp_kl_inverse(values$q, values$budget, side == "upper")
}
