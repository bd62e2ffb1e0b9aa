# Predictions that a database has rounded. A `run` that `is_rounded` has two
# rows for each cell of the grid, one for each end, and the first has the count.

other_end <- function(x) seq_along(x) + c(1L, -1L)

# For each row, the larger `x` of its cell's ends.
worse_end <- function(x, run) {
  if (run$is_rounded) pmax(x, x[other_end(x)]) else x
}

# The `scores` with both rows of a cell at the end that is worse for the claim,
# and with the `slack` by which the other's loss is less. In a ratio, a row that
# is not counted lies between a wrong and a right one. An event is worse at a
# lower rank.
worse_scores <- function(scores, is_ranked) {
  harm <- if (is_ranked) {
    scores$loss * (2 * as.integer(scores$class) - 3)
  } else if (is.null(scores[["counted"]])) {
    scores$loss
  } else {
    scores$counted * (2 * scores$loss - 1)
  }
  other <- other_end(harm)
  if (!is_ranked) scores$slack <- abs(scores$loss - scores$loss[other])
  slice_rows(scores, ifelse(harm[other] > harm, other, seq_along(harm)))
}
