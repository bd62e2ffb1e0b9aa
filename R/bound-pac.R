#' A PAC-Bayes bound with any comparator
#'
#' An upper bound on the true Gibbs risk \eqn{p}, the average loss of a voter
#' drawn from the posterior, from its empirical value \eqn{q}. With probability
#' at least `1 - delta`, for all posteriors at once,
#' \deqn{D(q, p) \le \frac{KL + \ln(I / \delta)}{\lambda}}{
#'   D(q, p) <= (KL + ln(I / delta)) / lambda}
#' at `alpha = 1`, and with \eqn{a = \alpha / (\alpha - 1)},
#' \deqn{D(q, p) \le (e^{D_\alpha} I / \delta)^{1/a}}{
#'   D(q, p) <= (exp(D_alpha) I / delta)^(1/a)}
#' above that. \eqn{I} is the [binomial_sup()], computed once for each distinct
#' setting of `n`, `alpha` and `lambda`. The result is the largest \eqn{p} that
#' meets the inequality.
#'
#' @section Assumptions:
#' * The `n` rows are independent draws from the distribution that new cases
#'   will come from, and losses lie in \[0, 1\].
#' * Neither the voters nor the prior were made with those rows.
#' * Every other argument but `risk` and `divergence` was fixed without looking
#'   at the rows. To report the best of `k` settings, use `delta / k` for each.
#'
#' @section Choosing lambda:
#' With one-sided kl, a `lambda` below `n` shrinks \eqn{I} but gives the
#' divergence more weight, so it pays only while the divergence is small.
#' If you expect a larger divergence, take `lambda` nearer `n`; see
#' `vignette("bounds")`.
#'
#' @param risk Numbers in \[0, 1\]: the empirical Gibbs risk.
#' @param divergence The divergence of the posterior from the prior: KL at
#'   `alpha = 1`, or else the Rényi divergence of order `alpha`. Either
#'   non-negative numbers or, more safely, the result of [kl_divergence()],
#'   [renyi_divergence()] or [chi2_divergence()].
#' @param n Whole numbers: how many rows the risk was measured on.
#' @param delta Numbers in (0, 1): the chance that the bound fails.
#' @param comparator A [comparator()], its name, or a `function(q, p)`.
#' @param alpha Numbers in \[1, `Inf`\]: 1 for the KL theorem, or else the order
#'   of the Rényi divergence.
#' @param lambda Positive numbers, used only at `alpha = 1`.
#' @return A numeric vector of bounds, each between its `risk` and 1. Arguments
#'   of length 1 recycle, and `NA` gives `NA`.
#' @section Accuracy:
#' The supremum and the inversion both round up. For a built-in comparator the
#' supremum is proved, and for one of your own it comes from a search; see
#' [binomial_sup()].
#' @references `r cite_sources("begin2016")` Theorems 4 and 9.
#' @seealso [bound_seeger()] for the textbook bounds, [proof_steps()] for what
#'   each step costs, and [certify()] for fitted models.
#' @examples
#' posterior <- c(0.5, 0.3, 0.2, 0, 0)
#' pac_bound(0.1, kl_divergence(posterior), n = 1000)
#' pac_bound(0.1, renyi_divergence(posterior, alpha = 1.5), 1000, alpha = 1.5)
#' pac_bound(c(0, 0.1, 0.2), 2, n = 1000, comparator = "quadratic")
#' @export
pac_bound <- function(risk, divergence, n, delta = 0.05, comparator = "kl",
                      alpha = 1, lambda = n) {
  comparator <- as_comparator(comparator)
  alpha <- check_numbers(alpha, 1)
  n <- check_n(n)
  check_supremum_size(n, comparator)
  values <- recycle(
    risk = check_numbers(risk, 0, 1),
    divergence = divergence_value(divergence, alpha),
    n = n, delta = check_delta(delta, single = FALSE), alpha = alpha,
    lambda = check_numbers(lambda, 0, open = c(TRUE, TRUE))
  )
  values$lambda[which(values$alpha > 1)] <- 1
  where_complete(values, function(x) {
    log_moment <- log_suprema(x, comparator) - log(x$delta)
    budget <- cpp_budget(x$divergence, log_moment, x$alpha, x$lambda)
    cpp_invert(comparator_spec(comparator), x$risk, round_up(budget))
  })
}

# ln I for each element of `x`, computed once for each distinct setting.
log_suprema <- function(x, comparator) {
  x <- new_data_frame(x[c("n", "alpha", "lambda")])
  firsts <- vctrs::vec_unique_loc(x)
  progress <- progress_reporter("Computing suprema")
  found <- vapply(seq_along(firsts), function(i) {
    if (i %% 50 == 0) progress(i / length(firsts))
    settings <- c(lapply(x, `[`, firsts[i]), list(comparator = comparator))
    find_supremum(settings)[1]
  }, 0)
  found[vctrs::vec_group_id(x)]
}
