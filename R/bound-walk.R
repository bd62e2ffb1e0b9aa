# Which thresholds pass a test, where a lower one may pass after a higher one
# has failed. Thresholds are counted from the highest. Each walk goes down from
# its start and stops at the first failure, so only the first threshold that
# should fail can be passed wrongly. A walk that reaches the next start hands on
# its share of delta (Learn then Test; Angelopoulos and others, 2021).

# The last of `count` thresholds that is passed, or 0. Each start is known to
# lie between its `first` and `last` threshold, and does not depend on the
# tested rows. `holds(from, to, delta)` says that every test in that stretch
# passes.
walk_thresholds <- function(starts, count, holds, delta) {
  passed <- reached <- shares <- 0
  for (k in seq_len(nrow(starts))) {
    at <- starts$last[k]
    shares <- 1 + shares * (reached >= at - 1)
    own <- delta * shares / nrow(starts)
    if (holds(starts$first[k], at, own)) {
      passed <- max(passed, at)
      step <- 1
      while (step > 0 && passed < count) {
        to <- min(passed + step, count)
        is_passed <- holds(passed + 1, to, own)
        if (is_passed) passed <- to
        step <- if (is_passed) 2 * step else step %/% 2
      }
    }
    reached <- max(passed, starts$first[k] - 1)
  }
  passed
}

# How many of `n` rows should lie above each start, for a `risk` to be shown.
# The first has a little more than the fewest that could show it, and each
# further one twice as many: a risk that is just below its target needs them.
start_sizes <- function(n, risk, delta) {
  least <- 1.3 * log(delta / 3) / log1p(-risk)
  least * 2^seq(0, max(2, log2(n / max(least, 1))))
}
