# Two sets of rows in one form, so that their hashes can be compared.

# `old` and `new` as data frames of their common columns, with equal types.
# Columns without names are matched by position.
pair_rows <- function(old, new) {
  sides <- list(old = row_values(old), new = row_values(new))
  is_single <- any(vapply(sides, function(x) isTRUE(attr(x, "single")), TRUE))
  names <- lapply(sides, colnames)
  if (has_names(names$old) && has_names(names$new)) {
    common <- intersect(names$new, names$old)
    sides <- lapply(sides, function(x) {
      x[, match(common, colnames(x)), drop = FALSE]
    })
  } else if (ncol(sides$old) != ncol(sides$new)) {
    return(NULL)
  }
  if (is_single) sides <- lapply(sides, single_precision)
  is_wide <- any(vapply(sides, isS4, TRUE)) && ncol(sides$new) > 500
  sides <- lapply(sides, if (is_wide) project_rows else row_frame)
  pairs <- without_nulls(Map(pair_columns, sides$new, sides$old))
  if (length(pairs) > 0) {
    lapply(c(old = "old", new = "new"), function(side) {
      new_data_frame(lapply(pairs, `[[`, side), nrow(sides[[side]]))
    })
  }
}

# A factor on one side may be numbers or strings on the other.
pair_columns <- function(new, old) {
  sides <- list(old = old, new = new)
  kinds <- vapply(sides, column_kind, "")
  if (any(kinds == "unusable") || NCOL(old) != NCOL(new)) {
    return(NULL)
  }
  if (inherits(old, "difftime") && inherits(new, "difftime")) {
    units(sides$new) <- units(old)
  }
  is_mixed <- sum(kinds %in% label_kinds) == 1
  lapply(sides, if (is_mixed) label_text else plain_column)
}

# One whole number for each row of a matrix too wide to be made dense. Different
# rows almost never get the same.
project_rows <- function(x) {
  weights <- (seq_len(ncol(x)) * (sqrt(5) - 1) / 2)^2 %% 1
  if (is.data.frame(x)) x <- data.matrix(x)
  data.frame(projection = round(2^40 * as.vector(x %*% sqrt(weights))))
}

# `x` as a table of 4-byte numbers holds it, where a missing value is absent.
single_precision <- function(x) {
  shorten <- function(values) {
    bytes <- writeBin(as.double(values), raw(), size = 4)
    replace(readBin(bytes, 0, length(values), size = 4), is.na(values), 0)
  }
  if (is.data.frame(x)) x <- data.matrix(x)
  if (isS4(x)) x@x <- shorten(x@x) else x[] <- shorten(x)
  x
}
