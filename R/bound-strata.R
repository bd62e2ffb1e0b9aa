# Limits for rows that were picked by stratum. Given the strata of all the rows,
# those of the test set are independent, but their means differ.
#
# `strata` is a list. It has the test set's `sizes`, and either the population's
# `shares` or the `totals` of the random sample that was split.

# The upper limit for E a / E b. `units` is a data frame of `a`, `b`, `count`
# and `stratum`. `is_mean` says that `b` is 1 on every possible unit, and
# `is_zero_one` that no `a` or `b` could be anything but 0 or 1.
strata_limit <- function(units, strata, delta, is_mean, is_zero_one) {
  units <- units[units$count > 0, ]
  if (length(strata$sizes) == 2) {
    samples <- split(units, units$stratum)
    if (is.null(strata$shares)) {
      return(two_strata_limit(samples, strata$totals, delta))
    }
    return(two_sample_limit(samples, strata$shares, delta))
  }
  limit <- function(x, delta, is_upper) {
    mixed_mean_limit(x, units, strata, delta, is_zero_one, is_upper)
  }
  if (is_mean) {
    return(limit(units$a, delta, TRUE))
  }
  above <- limit(units$a, delta / 2, TRUE)
  rest <- limit(units$b - units$a, delta / 2, FALSE)
  min(1, round_up(above / (above + rest)))
}

# An upper or a lower limit on the population's mean of `x`.
mixed_mean_limit <- function(x, units, strata, delta, is_zero_one, is_upper) {
  flip <- function(x) if (is_upper) x else 1 - x
  if (is.null(strata$shares)) {
    limit <- if (is_zero_one) uneven_count_limit else uneven_mean_limit
    own <- limit(flip(x), units$count, own_share * delta)
    return(flip(remix_limit(own, strata, delta)))
  }
  tilts <- (strata$shares / strata$sizes * sum(strata$sizes))[units$stratum]
  most <- max(tilts, 1)
  own <- flip(uneven_mean_limit(flip(x * tilts / most), units$count, delta))
  min(1, most * own + is_upper * sum(strata$shares[strata$sizes == 0]))
}

# The share of delta for a limit at the test set's own mix of strata.
own_share <- 0.8

# The limit in the population, from such an `own` limit and the rest of `delta`.
# Either the loss is put where the test set may show too little of it, or what
# is no loss where it may show too much.
remix_limit <- function(own, strata, delta) {
  mix <- strata$sizes / sum(strata$sizes)
  spread <- function(amount, shares, is_most) {
    ranked <- order(shares / mix, decreasing = is_most)
    parts <- pmin((amount - cumsum(mix[ranked])) / mix[ranked] + 1, 1)
    sum(shares[ranked] * replace(pmax(parts, 0), mix[ranked] == 0, is_most))
  }
  shares <- population_shares(strata, delta)
  min(
    1, spread(own, shares$upper, TRUE) + 1e-12,
    1 - spread(1 - own, shares$lower, FALSE) + 1e-12
  )
}

# The `lower` and `upper` limits on the shares, which all hold together.
population_shares <- function(strata, delta) {
  if (!is.null(strata$shares)) {
    return(list(lower = strata$shares, upper = strata$shares))
  }
  n <- sum(strata$totals)
  each <- (1 - own_share) * delta / 2 / length(strata$totals)
  list(
    lower = 1 - share_limits(n - strata$totals, n, each),
    upper = share_limits(strata$totals, n, each)
  )
}

# The limit on the mean chance of independent errors `x`. One error or more from
# the mean, their tail is at most the binomial's (Hoeffding, 1956).
uneven_count_limit <- function(x, counts, delta) {
  errors <- sum(x * counts)
  n <- sum(counts)
  min(1, max(share_limits(errors, n, delta), round_up((errors + 1) / n)))
}

# The limit on the mean of the means of independent `x` in [0, 1].
uneven_mean_limit <- function(x, counts, delta) {
  product_limit(bet_gains(x, counts, limit_bets), sum(counts), delta)
}
