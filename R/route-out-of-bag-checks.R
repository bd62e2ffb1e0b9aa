# What a forest's in-bag counts reveal of how they were drawn.

# Honest bags treat all rows alike, so each tree's counts are in random order.
# These tests give a false alarm less often than once in a million.
check_bags <- function(forest, truth) {
  rows <- forest$rows
  bags <- sum_bags(forest, truth)
  variance <- bags$variance
  if (variance <= 0 || rows < 2) {
    return(invisible())
  }
  sizes <- as.double(rowsum(rep(1, rows), truth))
  by_class <- bags$by_class
  class_variance <- variance * sizes * (rows - sizes) / (rows - 1)
  if (is_stratified(by_class, max(class_variance) / ncol(by_class))) {
    refuse_out_of_bag("its bags were drawn class by class")
  }
  totals <- bags$totals
  spread <- sum((totals - mean(totals))^2) / variance * (rows - 1) / rows
  by_row <- mean(totals) >= 2 &&
    stats::pchisq(spread, rows - 1, lower.tail = FALSE) < 1e-10
  excess <- rowSums(by_class) - sizes * mean(totals)
  if (by_row || any(class_variance >= 30 & excess^2 > 49 * class_variance)) {
    refuse_out_of_bag(
      "its bags favour some rows, as with case weights or `holdout`"
    )
  }
}

# Whether every bag has the same class counts, where honest bags would hardly.
# `variance` is that of an honest count, and `peak` the most chance that any one
# value of it has.
is_stratified <- function(by_class, variance) {
  peak <- if (variance >= 1) 0.5 / sqrt(variance) else 1 - variance / 2
  all(by_class == by_class[, 1]) && peak^(ncol(by_class) - 1) < 1e-7
}

# Each row's `totals` over the trees, the counts `by_class` (classes by trees),
# and the sum over the trees of the `variance` among the rows.
sum_bags <- function(forest, truth) {
  count <- length(forest$trees)
  class <- as.integer(droplevels(truth))
  by_class <- matrix(0, max(class), count)
  totals <- numeric(forest$rows)
  variance <- 0
  each_piece(count, forest$rows * count, "Reading bags", function(j) {
    bag <- quietly(forest$bag(j))
    if (length(bag) != forest$rows || !isTRUE(min(bag) >= 0)) {
      refuse_out_of_bag("its in-bag counts do not match its trees")
    }
    if (min(bag) > 0) refuse_out_of_bag("some trees were grown on all the rows")
    by_class[, j] <<- rowsum(bag, class)
    totals[] <<- totals + bag
    variance <<- variance + mean(bag^2) - mean(bag)^2
  })
  list(totals = totals, by_class = by_class, variance = variance)
}
