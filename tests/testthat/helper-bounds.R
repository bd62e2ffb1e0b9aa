# Slow, plain versions of the bound engine, straight from the definitions.

plain_comparators <- list(
  kl = function(q, p) {
    ifelse(q == 0, 0, q * log(q / p)) +
      ifelse(q == 1, 0, (1 - q) * log((1 - q) / (1 - p)))
  },
  quadratic = function(q, p) 2 * (q - p)^2,
  linear = function(q, p) p - q,
  catoni = function(q, p) -log(1 - p * (1 - exp(-1))) - q,
  hellinger = function(q, p) {
    (sqrt(q) - sqrt(p))^2 + (sqrt(1 - q) - sqrt(1 - p))^2
  }
)

# The comparator that a row of a reference table names.
row_comparator <- function(row) {
  type <- row$comparator
  if (type == "hellinger") type <- plain_comparators$hellinger
  comparator(type, one_sided = isTRUE(row$one_sided))
}

plain_log_moment <- function(r, n, fun, alpha, lambda) {
  value <- fun(0:n / n, rep(r, n + 1))
  power <- 1 / (1 - 1 / alpha)
  weight <- if (alpha == 1) lambda * value else power * log(abs(value))
  terms <- stats::dbinom(0:n, n, r, log = TRUE) + weight
  max(terms) + log(sum(exp(terms - max(terms))))
}

# A dense grid, with several points between any two counts, and then a climb
# from each of its highest peaks.
plain_supremum <- function(n, fun, alpha, lambda) {
  at <- function(x) plain_log_moment(stats::plogis(x), n, fun, alpha, lambda)
  even <- stats::qlogis(seq_len(6 * n + 50) / (6 * n + 51))
  x <- sort(c(seq(-28, 28, 0.25), even))
  y <- vapply(x, at, 0)
  peaks <- which(diff(sign(diff(y))) < 0) + 1
  tops <- vapply(utils::head(peaks[order(-y[peaks])], 6), function(i) {
    stats::optimize(at, x[i + c(-1, 1)], maximum = TRUE, tol = 1e-9)$objective
  }, 0)
  max(y, tops, na.rm = TRUE)
}

random_weights <- function(size) prop.table(stats::rexp(size)^2)

# The largest chance, over all true rates, that a limit is below that rate.
# `bounds` has the limit for each of 0 to n errors. With several independent
# `voters` of that rate, it is the limit for the one that errs least. The chance
# falls as the rate grows, but for a jump at each bound.
worst_failure <- function(bounds, voters = 1) {
  n <- length(bounds) - 1
  max(vapply(pmin(bounds + 1e-12, 1), function(rate) {
    least <- -expm1(voters * pbinom(0:n, n, rate, FALSE, log.p = TRUE))
    sum(diff(c(0, least))[bounds < rate])
  }, 0))
}
