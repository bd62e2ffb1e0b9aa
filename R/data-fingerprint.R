# A fingerprint records a set of rows, in any order, in a few kilobytes: their
# number, a checksum with and without the response, and the rows with the
# smallest hashes as a sample that any other set of rows can be compared with.
fingerprint_size <- 512L

# `predictors` is a matrix, data frame or NULL and `response` a vector or NULL,
# as the bridge gives them. Factors count by label. With `size = Inf`, the
# fingerprint holds every row's hash.
fingerprint_rows <- function(predictors, response, size = fingerprint_size) {
  rows <- NROW(response %||% predictors)
  columns <- hashed_columns(predictors, response)
  with_core(cpp_fingerprint(columns, rows, min(size, rows)))
}

hash_rows <- function(predictors, response) {
  columns <- hashed_columns(predictors, response)
  with_core(cpp_hash_rows(columns, NROW(response %||% predictors)))
}

hashed_columns <- function(predictors, response) {
  columns <- if (is.list(predictors)) predictors else list(predictors)
  columns <- c(unclass(columns), list(response))
  map_special(columns, function(x) {
    if (is.character(x)) factor(x, unique(x)) else x
  })
}

# The columns of `rows` named in `inputs` (NULL for all) that can be hashed.
hashable_columns <- function(rows, inputs = NULL) {
  if (!is.null(inputs)) inputs <- intersect(inputs, colnames(rows))
  columns <- map_special(as.list(row_frame(rows, inputs)), function(x) {
    if (is.atomic(x) && column_kind(x) != "unusable") plain_column(x)
  })
  new_data_frame(columns, nrow(rows))
}

# The list `columns` with `f` applied to all but its bare vectors of numbers,
# and without those for which it gives NULL.
map_special <- function(columns, f) {
  at <- cpp_special_columns(columns)
  columns[at] <- lapply(columns[at], f)
  columns[at[vapply(columns[at], is.null, TRUE)]] <- NULL
  columns
}

# The fingerprint of the rows of two fingerprints together.
join_fingerprints <- function(a, b) {
  hashes <- c(a$hashes, b$hashes)
  kept <- utils::head(sort(unique(hashes)), fingerprint_size)
  counts <- rowsum(c(a$counts, b$counts), rank(hashes, ties.method = "min"))
  list(
    n = a$n + b$n, checksum = (a$checksum + b$checksum) %% 2^52,
    input_checksum = (a$input_checksum + b$input_checksum) %% 2^52,
    hashes = kept, counts = counts[seq_along(kept)]
  )
}

same_fingerprint <- function(a, b) a$n == b$n && a$checksum == b$checksum

# The columns of `rows` that are among the `inputs`, or all if none is. A wide
# sparse matrix gives none.
input_columns <- function(rows, inputs) {
  if (isS4(row_values(rows)) && ncol(rows) > 500) {
    return(new_data_frame(n = nrow(rows)))
  }
  hashable_columns(rows, if (any(inputs %in% colnames(rows))) inputs)
}

# Whether each row has a value in all of its `input_columns()`.
is_complete_row <- function(rows, inputs) {
  stats::complete.cases(input_columns(rows, inputs))
}

# One number from a grid of the cells of any `rows`.
hash_sample <- function(rows) {
  rows <- row_values(some_rows(rows, 200))
  if (isS4(rows)) rows <- rows[, spaced_rows(ncol(rows), 2000), drop = FALSE]
  fingerprint_rows(hashable_columns(rows), seq_len(nrow(rows)))$checksum
}
