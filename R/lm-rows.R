# Bridged rows of a regression.

# `rows` has `predictors`, `response` and `offset`, as the bridge gives them.
# Leaves out those that are incomplete, and adds their count to `dropped`.
complete_rows <- function(rows) {
  rows$offset <- check_offset(rows$offset, length(rows$response))
  parts <- rows[c("predictors", "response", "offset")]
  parts <- parts[vapply(parts, anyNA, TRUE)]
  if (length(parts) == 0) {
    return(rows)
  }
  is_complete <- Reduce(`&`, lapply(parts, stats::complete.cases))
  if (!any(is_complete)) {
    is_empty <- function(x) all(is.na(x))
    empty <- names(Filter(is_empty, as.data.frame(rows$predictors)))
    stop_pacbayes(c(
      "Every row has a missing value.",
      i = if (length(empty) > 0) "There are no values in {.val {empty}}."
    ))
  }
  inform_pacbayes(
    "Dropped {sum(!is_complete)} row{?s} with missing values, which leaves
     {sum(is_complete)}."
  )
  keep_rows(rows, is_complete)
}

keep_rows <- function(rows, is_kept) {
  if (all(is_kept)) {
    return(rows)
  }
  rows$dropped <- rows$dropped + sum(!is_kept)
  index <- which(is_kept)
  rows$predictors <- rows$predictors[index, , drop = FALSE]
  rows$response <- rows$response[index]
  rows$offset <- rows$offset[index]
  rows
}

check_offset <- function(offset, size) {
  if (is.null(offset)) {
    return(NULL)
  }
  if (length(offset) != size || any(is.infinite(offset))) {
    stop_pacbayes("The offset must be one finite number per row.")
  }
  as.double(offset)
}
