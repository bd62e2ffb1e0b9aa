# The user's function `risk`, with its answers checked and watched. The list has
# three functions:
#
#   risks(draws, is_far)  the risk of each row: a number or Inf. A `NaN` is an
#                         error, but counts as Inf in rows that are far out
#   explore(draws)        the same, quietly, for rows that may all be far out
#   range()               the least and the largest finite risk so far
watch_loss <- function(risk) {
  seen <- c(Inf, -Inf)
  ask <- function(draws) {
    values <- with_context(
      risk(draws), "`risk` failed on a matrix of parameter vectors."
    )
    is_numbers <- is.numeric(values) || is.logical(values)
    if (!is_numbers || length(values) != nrow(draws)) {
      stop_pacbayes(c(
        "{.arg risk} must return one number for each of the {nrow(draws)} rows
         that it gets, not {describe(values)}.",
        i = "If `f` takes one parameter vector, use
             `function(theta) apply(theta, 1, f)`."
      ))
    }
    values <- as.double(values)
    finite <- values[is.finite(values)]
    seen <<- c(min(seen[1], finite), max(seen[2], finite))
    values
  }
  risks <- function(draws, is_far) {
    values <- ask(draws)
    if (anyNA(values)) values[is.na(values) & is_far] <- Inf
    bad <- which(is.na(values) | values == -Inf)[1]
    if (!is.na(bad)) {
      stop_pacbayes(c(
        "{.arg risk} must return numbers, but it gave {values[bad]} at
         ({toString(signif(draws[bad, ], 4), width = 60)}).",
        i = "Return `Inf` for parameters that are ruled out."
      ))
    }
    values
  }
  explore <- function(draws) {
    values <- suppressWarnings(ask(draws))
    replace(values, !is.finite(values), Inf)
  }
  list(risks = risks, explore = explore, range = function() seen)
}

# Whether `size` of the `sample`'s draws get other risks when asked about again,
# by enough to change their weights. It warns if so: the sampler keeps the lucky
# answers, which inflates the evidence.
is_random_risk <- function(loss, sample, lambda, size) {
  rows <- spaced_rows(nrow(sample$draws), size)
  again <- quietly(loss$explore(sample$draws[rows, , drop = FALSE]))
  changes <- lambda * abs(again - sample$risks[rows])
  is_random <- any(changes > 0.01, na.rm = TRUE)
  if (is_random) warn_pacbayes(random_risk_fault, "pacbayes_random_risk")
  is_random
}
