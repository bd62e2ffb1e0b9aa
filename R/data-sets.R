# Comparing some rows with a whole set of training rows. A set is a trace that
# has its `rows`: see new_trace().

# The relations of the `judged` rows to a set, or none if they cannot be
# compared. They are compared by what the model reads and by their outcomes,
# if they have any, since other columns may differ for one case.
compare_set <- function(set, judged) {
  pair <- if (has_inputs(set, judged, any)) pair_rows(set$rows, judged$rows)
  if (is.null(pair)) {
    return(list())
  }
  inputs <- intersect(set$inputs, names(pair$new))
  columns <- if (length(inputs) > 0) inputs else names(pair$new)
  truths <- if (is.null(judged$truth)) {
    list()
  } else if (!is.null(set$truth)) {
    pair_columns(judged$truth, set$truth)
  }
  numbers <- if (!is.factor(judged$truth)) truths
  c(
    list(compare_pair(pair, columns, truths)),
    compare_measurements(pair, inputs, numbers, columns),
    if (!is.null(truths) && shares_identifiers(pair, columns, truths)) "shared"
  )
}

# Whether the set has all, or any, of the model's inputs that `judged` has.
has_inputs <- function(set, judged, quantifier = all) {
  read <- intersect(set$inputs, colnames(judged$rows))
  length(read) == 0 || quantifier(read %in% (colnames(set$rows) %||% read))
}

# Whether `x` holds at least 20 different numbers, not all whole, among 10,000
# of its values. Whole ones may be no more than the rows' positions.
is_measured <- function(x) {
  x <- unclass(x)
  x <- x[spaced_rows(length(x), 1e4)]
  has_fractions(x) && length(unique(x)) >= 20
}

compare_pair <- function(pair, columns, truths) {
  old <- fingerprint_rows(pair$old[columns], truths$old, Inf)
  compare_rows(old, pair$new[columns], truths$new)
}

# A second comparison, by all that was measured. That tells rows apart where the
# model's `inputs` do not, and finds rows that were labelled anew. Where it has
# only the columns `compared` already, a mere doubt adds nothing.
compare_measurements <- function(pair, inputs, numbers, compared) {
  measured <- names(Filter(is_measured, pair$new))
  hashes <- hash_rows(pair$new[measured], numbers$new)
  if (length(measured) == 0 || mean(duplicated(hashes)) >= 0.5) {
    return(list())
  }
  columns <- union(inputs, measured)
  relation <- compare_pair(pair, columns, numbers)
  if (is_seen(relation) || !setequal(columns, compared)) list(relation)
}

# Whether a further column identifies the cases, and shows some to be the same.
# It may only number the rows of each set, so the rows that share a value of it
# must all agree in their `columns` and `truths`, by more than chance.
shares_identifiers <- function(pair, columns, truths) {
  is_unique <- function(x) is.null(dim(x)) && !anyDuplicated(x)
  others <- Filter(is_unique, pair$old[setdiff(names(pair$old), columns)])
  if (length(others) == 0) {
    return(FALSE)
  }
  old <- hash_rows(pair$old[columns], truths$old)
  new <- hash_rows(pair$new[columns], truths$new)
  first <- match(old, old)
  chances <- tabulate(first)[first] / length(old)
  any(mapply(function(old_ids, new_ids) {
    at <- match(new_ids, old_ids)
    all(old[at] == new, na.rm = TRUE) && prod(chances[at], na.rm = TRUE) < 1e-8
  }, others, pair$new[names(others)]))
}
