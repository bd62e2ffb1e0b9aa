#' The textbook PAC-Bayes bounds
#'
#' Upper bounds on the true Gibbs risk, in the forms that papers quote. With
#' \eqn{q} the empirical risk, each holds with probability at least `1 - delta`
#' for all posteriors at once.
#'
#' | function | bound |
#' |---|---|
#' | `bound_seeger()` | `kl_inverse(q, b)` |
#' | `bound_mcallester()` | `q + sqrt(b / 2)` |
#' | `bound_chi2()` | `q + sqrt((chi2 + 1) / (4 n delta))` |
#' | `bound_catoni()` | `(1 - exp(-x)) / (1 - exp(-C))` |
#' | `bound_catoni(linearized = TRUE)` | `x / (1 - exp(-C))` |
#'
#' Here `b = (KL + log(2 sqrt(n) / delta)) / n` and
#' `x = C q + (KL + log(1 / delta)) / n`. [pac_bound()] is tighter than the
#' first two, since it computes the constant that `2 sqrt(n)` stands in for.
#'
#' @inheritSection pac_bound Assumptions
#' @inheritParams pac_bound
#' @param risk Numbers in \[0, 1\], or in `range`: the empirical Gibbs risk.
#' @param divergence The KL divergence of the posterior from the prior, or the
#'   chi-squared divergence for `bound_chi2()`. Either non-negative numbers or,
#'   more safely, the result of [kl_divergence()] or [chi2_divergence()].
#' @param C Positive numbers: Catoni's constant.
#' @param range Two numbers: the lowest and the highest value that the loss can
#'   take. It is rescaled to \[0, 1\], and the bound is scaled back.
#' @param linearized `TRUE` for the simpler and looser form.
#' @return A numeric vector of bounds, capped at the largest possible loss.
#'   Arguments of length 1 recycle, and `NA` gives `NA`.
#' @section Accuracy:
#' Results are rounded up, by a relative 1e-14 or so.
#' @references `r cite_sources("begin2016", "germain2016")`
#' @examples
#' bound_seeger(0.1, divergence = 2, n = 1000)
#' bound_mcallester(0.1, divergence = 2, n = 1000)
#' bound_chi2(0.1, chi2_divergence(c(0.5, 0.3, 0.2)), n = 1000)
#' bound_catoni(0.1, divergence = 2, n = 1000, C = 0.5)
#' bound_catoni(1.3, divergence = 2, n = 1000, range = c(1, 4))
#' @export
bound_seeger <- function(risk, divergence, n, delta = 0.05) {
  invert_textbook(check_bound(risk, divergence, n, delta), "kl")
}

#' @rdname bound_seeger
#' @export
bound_mcallester <- function(risk, divergence, n, delta = 0.05) {
  invert_textbook(check_bound(risk, divergence, n, delta), "quadratic")
}

#' @rdname bound_seeger
#' @export
bound_chi2 <- function(risk, divergence, n, delta = 0.05) {
  values <- check_bound(risk, divergence, n, delta, chi2 = TRUE)
  invert_textbook(values, "linear", function(divergence, n, delta) {
    sqrt((divergence + 1) / (4 * n * delta))
  })
}

#' @rdname bound_seeger
#' @export
bound_catoni <- function(risk, divergence, n, delta = 0.05, C = 1,
                         range = c(0, 1), linearized = FALSE) {
  range <- check_range(range)
  linearized <- check_flag(linearized)
  C <- check_numbers(C, 0, open = c(TRUE, TRUE))
  values <- check_bound(risk, divergence, n, delta, C = C, range = range)
  where_complete(values, function(x) {
    exponent <- x$C * (x$risk - range[1]) / diff(range) +
      (x$divergence - log(x$delta)) / x$n
    gain <- if (linearized) exponent else -expm1(-exponent)
    pmax(x$risk, scale_back(gain / -expm1(-x$C), range))
  })
}

# The four usual arguments and those in `...`, checked and recycled.
check_bound <- function(risk, divergence, n, delta, ..., range = c(0, 1),
                        chi2 = FALSE) {
  recycle(
    risk = check_numbers(risk, range[1], range[2]),
    divergence = divergence_value(divergence, chi2 = chi2), n = check_n(n),
    delta = check_delta(delta, single = FALSE), ...
  )
}

textbook_budget <- function(divergence, n, delta) {
  (divergence + log(2 * sqrt(n)) - log(delta)) / n
}

invert_textbook <- function(values, type, budget = textbook_budget) {
  spec <- comparator_spec(as_comparator(type))
  where_complete(values, function(x) {
    cpp_invert(spec, x$risk, round_up(budget(x$divergence, x$n, x$delta)))
  })
}
