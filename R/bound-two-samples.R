# Upper limits for E a / E b in a mixture of two populations. Each of the two
# `samples` is a list of `a`, `b` and `count`, as in ratio_limit(). A twentieth
# of delta goes to the samples' own limits, and the rest to their joint test.

# Where the `shares` of the mixture are known.
two_sample_limit <- function(samples, shares, delta) {
  sizes <- vapply(samples, function(sample) sum(sample$count), 0)
  with_core(cpp_two_sample_limit(
    samples[[1]], samples[[2]], shares / pmax(sizes, 1), shares[[1]],
    0.95 * delta, delta / 40
  ))
}

# Where they are known by the `totals` of a larger sample, whose labels decided
# how many of each became ours. A share is judged at a higher level the less it
# fits those labels, by the normal score of its exact p-value. At the true share
# that level depends on the labels alone, and its mean is at most delta.
two_strata_limit <- function(samples, totals, delta) {
  size <- sum(samples[[1]]$count, samples[[2]]$count)
  levels <- score_levels(size / sum(totals), 0.95 * delta)
  tails <- stats::pnorm(-seq_along(levels) / 4)
  shares <- c(
    1 - share_limits(totals[[2]], sum(totals), tails),
    share_limits(totals[[1]], sum(totals), tails)
  )
  with_core(cpp_two_sample_limit(
    samples[[1]], samples[[2]], c(1, 1), shares, rep(levels, 2), delta / 40
  ))
}

# The level for each quarter of a score from 0 up, beyond which it is 1. A test
# set with this `fraction` of the rows loses least to these.
score_levels <- function(fraction, delta) {
  scores <- seq(0, stats::qnorm(delta / 2000, lower.tail = FALSE), 1 / 4)
  levels_at <- function(z) {
    stats::pnorm(-sqrt(z^2 - fraction * scores[fraction * scores^2 < z^2]^2))
  }
  is_within_delta <- function(z) {
    levels <- levels_at(z)
    beyond <- 2 * stats::pnorm(-seq(0, length(levels)) / 4)
    sum(-diff(beyond) * levels) + min(beyond) <= delta
  }
  levels_at(bisect_from_zero(is_within_delta, 50, 1e-6))
}

# Exact upper limits on the shares that gave these `counts` out of `n`.
share_limits <- function(counts, n, delta) {
  binomial_limit(vctrs::vec_recycle_common(
    errors = unname(counts), n = n, delta = delta
  ))
}
