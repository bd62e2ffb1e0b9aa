#' How many rows a test set needs
#'
#' The least size from which on [bound_test_set()] is at most `bound` with
#' chance `power`, if the model's true error is `error`.
#'
#' That chance is not monotone in the size, since errors come in whole numbers.
#' A somewhat smaller test set may reach `power` too, but every size from this
#' one on does. For a sensitivity, give one minus each rate, and read the result
#' as a number of events.
#'
#' @section From a pilot certificate:
#' For any metric, gap or difference, give a [certificate] of a single model on
#' new rows. The result is about how many rows or groups like the pilot's, in
#' all, would bring each of its limits to `bound`. It is an estimate, and a
#' message says so. It takes the pilot's estimate for the truth, so it is rough
#' where `bound` is close to that.
#'
#' The limit is treated as a test-set bound on as many rows as would make it so
#' wide. For a rate that is exact. For other limits, which have more slack on
#' few rows, the result tends to be too high. For a quantile or a threshold, it
#' is at least the pilot's size.
#'
#' @param error Numbers in \[0, 1): the true error that you expect. Or a
#'   certificate.
#' @param bound Numbers above `error` and below 1: the limit to certify. For a
#'   certificate, one number or one for each limit, in the metric's units.
#' @param delta Numbers in (0, 1): the chance that the limit is false. For a
#'   certificate it is one number, by default its own.
#' @param power Numbers in (0, 1): the chance of reaching `bound`.
#' @return A numeric vector of whole numbers. Arguments of length 1 recycle, and
#'   `NA` gives `NA`.
#' @examples
#' rows_needed(error = 0.03, bound = 0.05)
#' rows_needed(0, c(0.1, 0.01, 0.001))
#'
#' set.seed(1)
#' rows <- data.frame(x = rnorm(600))
#' rows$sick <- rows$x + rnorm(600) > 0
#' fit <- glm(sick ~ x, binomial, rows[1:300, ])
#' pilot <- certify(fit, newdata = rows[301:600, ], metric = "auc")
#' rows_needed(pilot, bound = 0.8)
#' @export
rows_needed <- function(error, bound, delta = 0.05, power = 0.8) {
  check_given(error)
  UseMethod("rows_needed")
}

#' @export
rows_needed.default <- function(error, bound, delta = 0.05, power = 0.8) {
  values <- recycle(
    error = check_numbers(error, 0, 1, open = c(FALSE, TRUE)),
    bound = check_numbers(bound, 0, 1, open = c(TRUE, TRUE)),
    delta = check_delta(delta, single = FALSE),
    power = check_numbers(power, 0, 1, open = c(TRUE, TRUE))
  )
  below <- which(values$bound <= values$error)[1]
  if (!is.na(below)) {
    expected <- paste0("above `error` (", values$error[below], ")")
    stop_argument("bound", expected, values$bound[below])
  }
  where_complete(values, function(x) unlist(.mapply(least_rows, x, list())))
}

# Chernoff's bound gives a size from which on all will do. If `errors` suffice
# for the power at a size, they do at any smaller one, so the search can jump
# down to the least size at which that many errors still reach the bound.
least_rows <- function(error, bound, delta, power) {
  middle <- (error + bound) / 2
  n <- ceiling(max(
    -log(delta) / kl_bernoulli(middle, bound),
    -log1p(-power) / kl_bernoulli(middle, error)
  ))
  check_limit(n, "planned_rows", "1 / (bound - error)")
  # The bound rounds up, so a tail of exactly delta does not reach it.
  delta <- delta * (1 - 1e-12)
  repeat {
    errors <- stats::qbinom(power, n, error)
    least <- errors + 1 +
      stats::qnbinom(delta, errors + 1, bound, lower.tail = FALSE)
    if (least > n) {
      return(n + 1)
    }
    n <- least - 1
  }
}

# The least rank k at which the k-th smallest of `n` independent values is at
# least their `share` quantile, except with chance `delta`. It is n + 1 if there
# is none.
quantile_rank <- function(n, share, delta) {
  least_rank(n, function(k) {
    stats::pbinom(k - 1, n, share, lower.tail = FALSE) <= delta
  })
}

# The least of 1 to `n` from which on `holds(k)`, or n + 1.
least_rank <- function(n, holds) bisect_from_zero(holds, n + 1, 1, snap = floor)

# The least `n` at which there is such a rank.
rows_for_quantile <- function(share, delta) {
  n <- max(1, ceiling(log(delta) / log(share)) - 1)
  n + sum(stats::pbinom(n + -1:0, n + 0:1, share, lower.tail = FALSE) > delta)
}
