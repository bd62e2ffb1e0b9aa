# What the bounds that take numbers and give numbers have in common.

# Sample sizes: whole numbers from 1, or `NA`.
check_n <- function(n, arg = caller_arg(n)) {
  check_numbers(n, 1, limits$n, whole = TRUE, arg = arg)
}

check_finite_numbers <- function(x, arg = caller_arg(x)) {
  check_numbers(x, open = c(TRUE, TRUE), allow_na = FALSE, arg = arg)
}

# Applies `f` to the elements at which no vector in the list `values` is `NA`.
where_complete <- function(values, f) {
  is_complete <- !Reduce(`|`, lapply(values, is.na))
  result <- rep(NA_real_, length(is_complete))
  if (any(is_complete)) {
    result[is_complete] <- f(lapply(values, `[`, is_complete))
  }
  result
}

# Adds more than a short formula can lose to rounding.
round_up <- function(x) x * (1 + sign(x) * 16 * .Machine$double.eps)

# The least point in (0, top] from which on `holds()` is true, or `top`. The
# result may lie above it, by the `absolute` and `relative` tolerances together.
# `snap` moves each point that is tried.
bisect_from_zero <- function(holds, top, absolute = 0, relative = 0,
                             snap = identity) {
  ends <- c(0, top)
  while (diff(ends) > absolute + relative * ends[2]) {
    middle <- snap(mean(ends))
    ends[1 + holds(middle)] <- middle
  }
  ends[2]
}

# The ends of a loss's range.
check_range <- function(range) {
  ends <- check_finite_numbers(range)
  if (length(ends) != 2 || ends[1] >= ends[2] || !is.finite(diff(ends))) {
    expected <- "the lowest and then the highest value of the loss"
    stop_argument("range", expected, range)
  }
  ends
}

# Values within `range`, moved onto [0, 1].
scale_to_unit <- function(x, range) (x - range[1]) / diff(range)

# A bound for a loss rescaled to [0, 1], back on the loss's own `range`.
scale_back <- function(bound, range) {
  pmin(round_up(range[1] + round_up(bound * diff(range))), range[2])
}

# The same for a `limit` that is already rounded up, and so can stay as it is
# where nothing is rescaled.
limit_in_range <- function(limit, range) {
  if (identical(range, c(0, 1))) limit else scale_back(limit, range)
}
