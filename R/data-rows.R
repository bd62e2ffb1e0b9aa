# Rows as a user hands them to someone else's model: a data frame, a matrix, a
# sparse matrix, or a table of a class that has methods for the generics here.

check_rows <- function(rows, arg = caller_arg(rows)) {
  check_given(rows, arg)
  UseMethod("check_rows")
}

#' @export
check_rows.default <- function(rows, arg = caller_arg(rows)) {
  if (inherits(rows, "Matrix")) rows else check_data(rows, TRUE, arg)
}

slice_rows <- function(rows, i) UseMethod("slice_rows")

#' @export
slice_rows.default <- function(rows, i) {
  if (isS4(rows)) rows[i, , drop = FALSE] else vctrs::vec_slice(rows, i)
}

some_rows <- function(rows, most) {
  slice_rows(rows, spaced_rows(nrow(rows), most))
}

# The rows as a data frame or a dense or sparse matrix.
row_values <- function(rows) UseMethod("row_values")

#' @export
row_values.default <- function(rows) rows

# The named `columns` of any rows, or all of them, as a plain data frame.
row_frame <- function(rows, columns = NULL) {
  rows <- row_values(rows)
  if (!is.null(columns)) {
    rows <- rows[, match(columns, colnames(rows)), drop = FALSE]
  }
  check_data(if (isS4(rows)) as.matrix(rows) else rows)
}

is_column_name <- function(x, rows) rlang::is_string(x) && x %in% colnames(rows)

# `x`, which is the name of a column of `rows` or a vector of `size` values, as
# such a vector. `rows` may be NULL.
column_or_vector <- function(x, rows, size, arg) {
  if (is_column_name(x, rows)) x <- row_frame(rows, x)[[1]]
  if (!is.atomic(x) || length(x) != size) {
    is_name <- rlang::is_string(x) && length(colnames(rows)) > 0
    stop_pacbayes(c(
      paste0(
        "{.arg {arg}} must be ", if (!is.null(rows)) "a column's name or ",
        "one value for each of {size} rows, not {describe(x)}."
      ),
      i = if (is_name) "{column_hint(x, colnames(rows))}"
    ))
  }
  x
}

# Cuts `1:rows` into runs of about a million cells, at `width` cells a row.
row_chunks <- function(rows, width) {
  size <- max(1024, 2^20 %/% width)
  lapply(seq(1, max(rows, 1), by = size), function(first) {
    seq.int(first, length.out = min(size, rows - first + 1))
  })
}

# The list of `visit(part, i)` over such runs `i` of the `rows`, so that the
# cells of all the rows are never in memory at once. `name` is for progress.
map_chunks <- function(rows, width, name, visit) {
  chunks <- row_chunks(NROW(rows), width)
  results <- vector("list", length(chunks))
  each_piece(length(chunks), as.double(NROW(rows)) * width, name, function(k) {
    part <- if (length(chunks) > 1) slice_rows(rows, chunks[[k]]) else rows
    results[[k]] <<- visit(part, chunks[[k]])
  })
  results
}
