# What the in-bag counts, rows by trees, reveal of how they were drawn.

# randomForest draws a bag again if it holds one class only.
check_redrawn_bags <- function(inbag, truth, call) {
  size <- sum(inbag[, 1])
  counts <- tabulate(truth)
  chance <- if (max(inbag) > 1) {
    sum((counts / length(truth))^size)
  } else {
    sum(stats::dhyper(size, counts, length(truth) - counts, size))
  }
  if (chance > 0.05) {
    refuse_out_of_bag(
      "its bags often hold one class only, and are then drawn again", call
    )
  }
}

# Honest bags treat all rows alike, so each tree's counts are in random order.
# The levels of these tests make a false alarm rarer than one in a million.
check_bags <- function(inbag, truth, call) {
  rows <- as.double(nrow(inbag))
  variance <- sum(colMeans(inbag^2) - colMeans(inbag)^2)
  if (variance <= 0 || rows < 2) {
    return(invisible())
  }
  sizes <- as.double(rowsum(rep(1, rows), truth))
  by_class <- rowsum(inbag, truth)
  class_variance <- variance * sizes * (rows - sizes) / (rows - 1)
  if (is_stratified(by_class, max(class_variance) / ncol(inbag))) {
    refuse_out_of_bag("its bags were drawn class by class", call)
  }
  totals <- rowSums(inbag)
  spread <- sum((totals - mean(totals))^2) / variance * (rows - 1) / rows
  by_row <- mean(totals) >= 2 &&
    stats::pchisq(spread, rows - 1, lower.tail = FALSE) < 1e-10
  excess <- rowSums(by_class) - sizes * mean(totals)
  if (by_row || any(class_variance >= 30 & excess^2 > 49 * class_variance)) {
    refuse_out_of_bag(
      "its bags favour some rows, as with case weights or `holdout`", call
    )
  }
}

# Whether every bag has the same class counts, against all odds. `variance` is
# that of one honest count, whose likeliest value has at most the chance `peak`.
is_stratified <- function(by_class, variance) {
  peak <- if (variance >= 1) 0.5 / sqrt(variance) else 1 - variance / 2
  all(by_class == by_class[, 1]) && peak^(ncol(by_class) - 1) < 1e-7
}
