# A bound is about a function of one row. This tests whether a function is one,
# by asking it about the same rows in other company.

# Whether `answer(rows)` gives some row another value in another batch.
# `together` is its value for all the `rows`. A batch that it cannot answer
# proves nothing.
depends_on_batch <- function(answer, rows, together, singles = 6) {
  n <- nrow(rows)
  if (n < 2 || NROW(together) != n) {
    return(FALSE)
  }
  ask <- function(i) {
    values <- quietly(answer(if (is.null(i)) rows else slice_rows(rows, i)))
    if (NROW(values) == length(i %||% seq_len(n))) comparable(values)
  }
  together <- comparable(together)
  # Rows with like answers make a batch unlike the whole, and rows with unlike
  # answers cannot all keep them when each is alone.
  ranked <- order(together, stats::runif(n), method = "radix")
  size <- min(n %/% 2, 1000)
  batches <- c(
    list(sample.int(n, size), ranked[sample.int(size)]),
    as.list(ranked[spaced_rows(n, singles)])
  )
  for (batch in batches) {
    apart <- ask(batch)
    if (is.null(apart) && identical(batch, batches[[1]])) {
      batch <- sample.int(n)
      apart <- ask(batch)
    }
    if (differs_steadily(ask, batch, together, apart)) {
      return(TRUE)
    }
  }
  FALSE
}

# One string or number for each row.
comparable <- function(values) {
  if (NCOL(values) > 1) {
    values <- as.matrix(values) %*% sqrt(seq_len(ncol(values)))
  }
  if (is.numeric(values)) as.double(values) else as.character(values)
}

# A random model also differs from one call to the next. But then its answers
# in the whole and in the batch have one distribution, so 12 more of each fall
# on separate sides by a chance of one in choose(24, 12), or 2.7 million.
differs_steadily <- function(ask, batch, together, apart) {
  if (is.null(apart)) {
    return(FALSE)
  }
  whole <- together[batch]
  noise <- if (is.double(whole)) 1e-6 * mean(abs(together), na.rm = TRUE)
  odd <- which(answer_gap(whole, apart) > max(noise, 0, na.rm = TRUE))
  if (length(odd) == 0) {
    return(FALSE)
  }
  # How many more of the odd rows lie nearer to `whole` than to `apart`.
  lean <- function(values) {
    gaps <- lapply(list(whole, apart), function(x) answer_gap(values, x)[odd])
    sum(gaps[[1]] < gaps[[2]]) - sum(gaps[[1]] > gaps[[2]])
  }
  sides <- c(Inf, -Inf)
  for (round in 1:12) {
    sides[1] <- min(sides[1], lean(ask(NULL)[batch] %||% whole))
    sides[2] <- max(sides[2], lean(ask(batch) %||% apart))
    if (sides[1] <= sides[2]) {
      return(FALSE)
    }
  }
  TRUE
}

answer_gap <- function(a, b) {
  gap <- if (is.double(a) && is.double(b)) abs(a - b) else as.double(a != b)
  gap[is.na(gap)] <- 0
  replace(gap, is.na(a) != is.na(b), Inf)
}
