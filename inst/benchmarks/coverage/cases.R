# The settings of the coverage study, and its finite populations. A sample is
# drawn from a population with replacement, so a true risk is a mean over the
# population's rows, and exact.

coverage_cases <- local({
  case <- function(n = 200, delta = 0.05, signal = TRUE, voters = 100) {
    list(n = n, delta = delta, signal = signal, voters = voters)
  }
  list(
    signal = case(), noise = case(signal = FALSE),
    useless = case(signal = FALSE, voters = 10000), small = case(n = 20),
    lax = case(delta = 0.5)
  )
})

# Four predictors and a class, which is a coin toss unless there is a signal.
class_population <- function(case, size = 1000) {
  rows <- as.data.frame(matrix(stats::rnorm(4 * size), size))
  score <- stats::rnorm(size, sd = 0.3) + case$signal * (rows$V1 + rows$V2 / 2)
  rows$class <- factor(ifelse(score > 0, "a", "b"))
  rows
}

# Rows by voters. With a signal, voters are wrong on 5% to 50% of the rows, and
# tend to be wrong together; without one they toss coins. All are wrong on the
# first three rows, so that no vote has a true risk of 0.
voter_population <- function(case, size = 300) {
  truth <- stats::rbinom(size, 1, 0.5)
  rates <- if (case$signal) stats::runif(case$voters, 0.05, 0.5) else 0.5
  shared <- case$signal * 0.5
  luck <- sqrt(shared) * stats::rnorm(size) +
    sqrt(1 - shared) * matrix(stats::rnorm(size * case$voters), size)
  errors <- luck < rep(stats::qnorm(rates), each = size)
  errors[1:3, ] <- TRUE
  list(truth = truth, errors = errors + 0, predictions = abs(truth - errors))
}

# A list of groups, each of one to eight near copies of one row.
group_population <- function(case) {
  centres <- class_population(case, 500)
  group <- rep(seq_len(500), sample.int(8, 500, replace = TRUE))
  rows <- centres[group, ]
  rows[1:4] <- rows[1:4] + stats::rnorm(4 * length(group), sd = 0.01)
  list(rows = rows, members = split(seq_along(group), group))
}

# Cauchy noise, which has neither a variance nor a mean.
regression_population <- function(case, size = 1000, columns = 3) {
  x <- matrix(stats::rnorm(columns * size), size)
  y <- case$signal * (1 + 2 * x[, 1]) + 0.3 * stats::rcauchy(size)
  data.frame(x, y)
}

draw_indices <- function(size, n) sample.int(size, n, replace = TRUE)

draw_rows <- function(rows, n) rows[draw_indices(nrow(rows), n), ]

# How often each row of the population is in a sample, as a share of it.
draw_shares <- function(size, n) tabulate(draw_indices(size, n), size) / n
