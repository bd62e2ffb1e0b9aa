# What the counts of a split's strata show. `strata` has the test set's `sizes`
# and the `totals` of all the rows.

# The strata of the `values` of a column, as rsample and caret make them: its
# labels, or so many `breaks` between quantiles for more numbers than `labels`.
as_strata <- function(values, breaks, labels) {
  is_binned <- is.numeric(values) && length(unique(values)) > labels
  if (is_binned) {
    breaks <- max(1, min(breaks, length(values) %/% 20))
    cuts <- stats::quantile(values, seq_len(breaks - 1) / breaks, na.rm = TRUE)
    cuts <- setdiff(cuts, min(values, na.rm = TRUE))
    values <- findInterval(values, cuts, left.open = TRUE)
  }
  structure(addNA(as.factor(values), ifany = TRUE), is_binned = is_binned)
}

# Whether each stratum's size is within a row of one share of its total.
# rsample deals the rows of labels below a tenth into the others,
# which blurs those by a known amount.
looks_stratified <- function(strata) {
  sizes <- strata$sizes
  totals <- strata$totals
  is_even <- function(is_kept, slack) {
    sum(is_kept) > 1 && max(((sizes - slack) / totals)[is_kept]) <=
      min(((sizes + slack) / totals)[is_kept])
  }
  is_large <- totals >= 0.1 * sum(totals)
  share <- sum(sizes) / sum(totals)
  blur <- sqrt(sum(totals[!is_large]) * share * (1 - share) / sum(is_large))
  is_even(totals > 0, 1) || !strata$is_binned && is_even(is_large, 1 + 4 * blur)
}

# Whether a stratum's share in the test set is far from that in training.
is_uneven <- function(strata) {
  totals <- strata$totals
  tail <- function(x, is_low) {
    stats::phyper(x, totals, sum(totals) - totals, sum(strata$sizes), is_low)
  }
  min(tail(strata$sizes, TRUE), tail(strata$sizes - 1, FALSE)) <
    1e-6 / length(totals)
}

# Whether rsample surely found under two strata with the share `pool`, and so
# split at random.
is_all_pooled <- function(strata, pool) {
  least <- pool * sum(strata$totals)
  strata$is_class && sum(strata$totals > least - 4 * sqrt(least)) < 2
}
