# Tests by products, for values x in [0, 1] whose means given the past may
# differ in any way. For a bet u >= -1, the product of (1 + u x) / (1 + u mean)
# is a martingale, so Ville's inequality covers every look at it.

limit_bets <- expm1(-2^(-10:3))
alarm_bets <- expm1(2^seq(-6, 2, 0.5))

# For each of the `bets`, the log of the product's numerator.
bet_gains <- function(x, counts, bets) {
  vapply(bets, function(u) sum_over(log1p(u * x), counts), 0)
}

# The upper limit on the mean of the means of `n` values. By concavity, that
# mean can stand for each of them. `gains` are those of `limit_bets`, or lower.
product_limit <- function(gains, n, delta) {
  is_rejected <- function(level) {
    logs <- gains - n * log1p(limit_bets * level)
    mean(exp(logs + log(delta))) > 1 + 1e-6
  }
  bisect_from_zero(is_rejected, 1, relative = 1e-9)
}

# The `logs` of a sum of products after batch `k`, which has `n` values with
# these `gains` of `alarm_bets`. A product starts at each batch with the weight
# 1 / (k (k + 1)), so a late rise is not held back by the good batches before
# it.
step_alarm <- function(logs, k, gains, n, level) {
  fresh <- -log(k) - log(k + 1)
  pmax(logs, fresh) + log1p(exp(-abs(logs - fresh))) +
    gains - n * log1p(alarm_bets * level)
}

# While no mean is above the level, this is ever true with chance at most
# `delta`. The products that are still to start weigh 1 / (k + 1).
is_alarming <- function(logs, k, delta) {
  mean(exp(logs + log(delta))) + delta / (k + 1) >= 1 + 1e-6
}
