# A fingerprint records a set of rows, in any order, in a few kilobytes: their
# number, a checksum, and the rows with the smallest hashes as a sample that any
# other set of rows can be compared with.
fingerprint_size <- 512L

# `predictors` is a matrix, data frame or NULL and `response` a vector or NULL,
# as the bridge gives them. Factors count by label.
fingerprint_rows <- function(predictors, response, size = fingerprint_size,
                             ceiling = Inf) {
  columns <- if (is.list(predictors)) predictors else list(predictors)
  columns <- Filter(Negate(is.null), c(unclass(columns), list(response)))
  is_text <- vapply(columns, is.character, TRUE)
  columns[is_text] <- lapply(columns[is_text], factor)
  rows <- if (is.null(response)) NROW(predictors) else NROW(response)
  with_core(cpp_fingerprint(columns, rows, size, ceiling))
}

is_fingerprint <- function(x) {
  is.list(x) && all(
    is_number(x[["n"]]), is_number(x[["checksum"]]),
    is.double(x[["hashes"]]), is.double(x[["counts"]]),
    length(x[["hashes"]]) == length(x[["counts"]])
  ) && is_finite_doubles(c(x$n, x$hashes, x$counts)) && all(x$counts >= 1)
}

# The fingerprint of the rows of two fingerprints together.
join_fingerprints <- function(a, b) {
  hashes <- c(a$hashes, b$hashes)
  kept <- utils::head(sort(unique(hashes)), fingerprint_size)
  counts <- rowsum(c(a$counts, b$counts), rank(hashes, ties.method = "min"))
  list(
    n = a$n + b$n, checksum = (a$checksum + b$checksum) %% 2^52,
    hashes = kept, counts = counts[seq_along(kept)]
  )
}

same_fingerprint <- function(a, b) a$n == b$n && a$checksum == b$checksum

# How some rows relate to those behind `fingerprint`: "same", "shared" (many
# more of them are equal than chance explains) or "unrelated".
compare_rows <- function(fingerprint, predictors, response) {
  if (!is_fingerprint(fingerprint)) stop_damaged("fingerprint")
  is_sample <- sum(fingerprint$counts) < fingerprint$n
  other <- fingerprint_rows(
    predictors, response,
    size = .Machine$integer.max,
    ceiling = if (is_sample) max(fingerprint$hashes, 0) else Inf
  )
  if (same_fingerprint(fingerprint, other)) {
    return("same")
  }
  if (shares_rows(fingerprint, other$hashes)) "shared" else "unrelated"
}

# An honest new row equals an old one about as often as an old row equals
# another old one. Fisher's test compares the two rates, at a level that leaves
# room for equal rows coming in pairs.
shares_rows <- function(fingerprint, hashes) {
  known <- sum(hashes %in% fingerprint$hashes)
  old <- sum(fingerprint$counts)
  repeated <- old - sum(fingerprint$counts == 1)
  chance <- stats::phyper(
    known - 1, length(hashes), old, known + repeated,
    lower.tail = FALSE
  )
  chance < 1e-8
}
