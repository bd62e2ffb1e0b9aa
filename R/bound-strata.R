# Limits for rows that were picked by stratum. Given the strata of all the rows,
# those of the test set are independent, but their means differ.
#
# `strata` is a list. It has the test set's `sizes`, and either the population's
# `shares` or the `totals` of the random sample that was split.

# The upper limit for E a / E b. `units` is a data frame of `a`, `b`, `count`
# and `stratum`. `is_mean` says that `b` is 1 on every possible unit, and
# `is_zero_one` that no `a` or `b` could be anything but 0 or 1.
strata_limit <- function(units, strata, delta, is_mean, is_zero_one) {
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
  min(1, round_up(above / (above + limit(units$b - units$a, delta / 2, FALSE))))
}

# An upper or a lower limit on the population's mean of `x`.
mixed_mean_limit <- function(x, units, strata, delta, is_zero_one, is_upper) {
  own_limit <- function(x, delta, is_zero_one) {
    if (!is_upper) x <- 1 - x
    limit <- if (is_zero_one) {
      uneven_count_limit(sum(x * units$count), sum(units$count), delta)
    } else {
      uneven_mean_limit(x, units$count, delta)
    }
    if (is_upper) limit else 1 - limit
  }
  if (is.null(strata$shares)) {
    own <- own_limit(x, own_share * delta, is_zero_one)
    return(remix_limit(own, strata, delta, is_upper))
  }
  is_absent <- strata$sizes == 0
  tilts <- (strata$shares / strata$sizes * sum(strata$sizes))[units$stratum]
  most <- max(tilts, 1)
  limit <- most * own_limit(x * tilts / most, delta, FALSE)
  if (is_upper) min(1, round_up(limit + sum(strata$shares[is_absent]))) else limit
}

# The share of delta for a limit at the test set's own mix of strata.
own_share <- 0.8

# The limit in the population, from such an `own` limit and the rest of `delta`.
# The loss is put where the test set shows least of it, or for a lower limit
# most.
remix_limit <- function(own, strata, delta, is_upper = TRUE) {
  shares <- population_shares(strata, delta, is_upper)
  mix <- strata$sizes / sum(strata$sizes)
  ranked <- order(shares / mix, decreasing = is_upper)
  mix <- mix[ranked]
  losses <- pmin(pmax(own - cumsum(mix) + mix, 0) / mix, 1)
  limit <- sum(shares[ranked] * replace(losses, mix == 0, is_upper))
  if (is_upper) min(1, limit * (1 + 1e-12)) else limit * (1 - 1e-12)
}

# Upper or lower limits on the shares, which hold together.
population_shares <- function(strata, delta, is_upper = TRUE) {
  totals <- strata$totals
  each <- (1 - own_share) * delta / length(totals)
  strata$shares %||% if (is_upper) {
    share_limits(totals, sum(totals), each)
  } else {
    1 - share_limits(sum(totals) - totals, sum(totals), each)
  }
}

# The limit on the mean chance of `n` independent errors. One error or more from
# the mean, their tail is at most the binomial's (Hoeffding, 1956).
uneven_count_limit <- function(errors, n, delta) {
  min(1, max(share_limits(errors, n, delta), round_up((errors + 1) / n)))
}

# The limit on the mean of the means of independent `x` in [0, 1]. Each product
# of (1 + u x) / (1 + u m) has a mean of at most 1, and so has their average.
uneven_mean_limit <- function(x, counts, delta) {
  bets <- expm1(-2^(-10:3))
  gains <- vapply(bets, function(bet) sum(counts * log1p(bet * x)), 0)
  ends <- c(0, 1)
  while (diff(ends) > 1e-9 * ends[2]) {
    logs <- gains - sum(counts) * log1p(bets * mean(ends))
    holds <- mean(exp(logs + log(delta))) > 1 + 1e-6
    ends[1 + holds] <- mean(ends)
  }
  ends[2]
}
