#' A confidence limit for the mean of any bounded loss
#'
#' A limit for the true mean of independent values that lie in a known `range`.
#' It holds at every sample size and for every distribution, also where a value
#' is rarely huge and the t and bootstrap limits fail. As the sample grows, it
#' comes close to the t limit.
#'
#' @details
#' Add one more value, at the top of the range, to the \eqn{n} observed. Weigh
#' the \eqn{n + 1} values by a draw from the flat Dirichlet distribution. The
#' upper limit is the \eqn{1 - \delta}{1 - delta} quantile of that weighted
#' mean, and the lower limit mirrors it. It does not depend on the order of the
#' values. For zeros and ones it is [bound_test_set()].
#'
#' Gaffke conjectured in 2005 that this limit is valid. Vlassis and Thomas
#' proved it in a preprint of 2026, and a separate formalisation in Lean reports
#' the proof as checked.
#'
#' With `counts`, the rows need never be in R. Round each loss up (down, for a
#' lower limit) to a grid, count the rows at each point with `GROUP BY` or on
#' each worker, and stack the tables. A value may occur more than once.
#'
#' @section Assumptions:
#' The values are independent, and all have the same mean; their distributions
#' may differ. `range` holds every value that could occur, and was not read from
#' `x`. A loss comes from a predictor that was fixed before the rows were seen.
#'
#' @param x A numeric or logical vector, without `NA`.
#' @param delta One number in (0, 1): the chance that the limit is false.
#' @param range Two numbers: the lowest and the highest value that could occur.
#' @param side A string, `"upper"` or `"lower"`.
#' @param counts `NULL`, or a vector of whole numbers as long as `x`: how often
#'   each value occurred. They are not weights.
#' @return One number within `range`.
#' @section Accuracy:
#' Nothing is simulated. The tail of the weighted mean comes from a contour
#' integral of its transform, which starts at the saddle point. The limit is
#' rounded outwards, by about 1e-10 of the range at most for `delta` up to 0.5.
#' @references Vlassis and Thomas (2026), arXiv:2607.08415.
#' @seealso [metric()], to certify a model's losses with it.
#' @examples
#' set.seed(1)
#' loss <- rbeta(500, 1, 8)
#' bound_mean(loss)
#' t.test(loss, alternative = "less")$conf.int[2]
#'
#' # Ratings from 1 to 5, counted elsewhere.
#' rated <- c(2e6, 1e6, 5e6, 3e7, 6e7)
#' bound_mean(1:5, range = c(1, 5), side = "lower", counts = rated)
#' @export
bound_mean <- function(x, delta = 0.05, range = c(0, 1), side = "upper",
                       counts = NULL) {
  range <- check_range(range)
  check_given(x)
  x <- check_numbers(
    if (is.logical(x)) as.double(x) else x, range[1], range[2],
    allow_na = FALSE, arg = "x",
    hint = "`range` must hold every value that could occur."
  )
  delta <- check_delta(delta)
  side <- check_choice(side, c("upper", "lower"))
  counts <- check_counts(counts, length(x))
  if (side == "lower") {
    x <- -x
    range <- -rev(range)
  }
  limit <- ratio_limit(scale_to_unit(x, range), 1, delta, counts)
  limit <- limit_in_range(limit, range)
  if (side == "lower") 0 - limit else limit
}

# How often each of `size` values occurred: one count for all, or one for each.
check_counts <- function(counts, size) {
  if (size == 0) stop_pacbayes("{.arg x} has no values.")
  if (is.null(counts)) {
    return(1)
  }
  counts <- check_numbers(
    counts, 0, limits$n,
    whole = TRUE, allow_na = FALSE,
    hint = "It counts independent rows, and cannot be a weight."
  )
  if (length(counts) != size) {
    expected <- paste("one count for each of", count_of(size, "value"))
    stop_argument("counts", expected, counts)
  }
  if (sum(counts) == 0) {
    stop_pacbayes("{.arg counts} must hold a count above 0.")
  }
  check_limit(sum(counts), "n", "counts")
  counts
}

# The upper limit for E a / E b, from independent units with 0 <= a <= b <= 1,
# each of which occurred `counts` times. `b` and `counts` may be one number.
ratio_limit <- function(a, b, delta, counts = 1) {
  if (!is_binary(a) || !is_binary(b)) {
    units <- list(a = a, b = b, count = counts)
    return(with_core(cpp_ratio_limit(units, delta)))
  }
  n <- sum_over(if (length(b) == 1) rep(b, length(a)) else b, counts)
  if (n == 0) {
    return(1)
  }
  binomial_limit(list(errors = sum_over(a, counts), n = n, delta = delta))
}

# As sum(x * counts), without a copy of `x` where one count serves for all.
sum_over <- function(x, counts) {
  if (length(counts) == 1) as.double(counts) * sum(x) else sum(x * counts)
}

is_binary <- function(x) cpp_is_binary(x)
