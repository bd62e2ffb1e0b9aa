# Counts and weights of new rows: see ?certify_data.

# The `counts` of the `judged` rows and the `name` of their column, or their
# weights as a `mass` of at most 1 and the `proviso` that says so.
read_weighing <- function(adapter, request, judged) {
  rows <- request$newdata
  given <- without_nulls(request[c("counts", "weights")])
  found <- frequency_column(rows)
  is_found <- length(given) == 0 && length(found) > 0
  if (is_found) {
    is_summed <- has_structure(adapter, "table") &&
      is.null(request$max_weight) && !found %in% colnames(request$data)
    given[[if (is_summed) "counts" else "weights"]] <- found
  }
  check_weighing(names(given), request)
  if (length(given) == 0) {
    return(list())
  }
  arg <- names(given)
  values <- plain_weights(given[[1]], rows, arg)[judged$kept %||% TRUE]
  name <- if (is_column_name(given[[1]], rows)) given[[1]]
  if (arg == "counts") {
    return(list(counts = check_counts(values, length(values)), name = name))
  }
  most <- request$max_weight
  cap <- if (is_found && is.null(most)) training_weight(adapter, request, name)
  weigh_rows(values, most, cap, name)
}

check_weighing <- function(given, request) {
  if (length(given) == 2) {
    refuse_arguments(request, "counts", "Rows that were sampled with `weights`
      are the independent cases. Multiply each weight by its count.")
  }
  if (!"weights" %in% given) {
    refuse_arguments(request, "max_weight", "It goes with `weights`.")
  }
  if (!is.null(request$split) && "counts" %in% request$given &&
    any(plain_weights(request$counts, request$newdata, "counts") != 1)) {
    refuse_arguments(request, "counts", "Whole rows were split, so they are the
      independent cases. Give the column as `weights`, with a `max_weight`.")
  }
}

frequency_column <- function(rows) {
  is_frequency <- function(x) inherits(x, "hardhat_frequency_weights")
  at <- if (is.data.frame(rows)) Position(is_frequency, rows, nomatch = 0)
  colnames(rows)[at]
}

plain_weights <- function(x, rows, arg) {
  x <- column_or_vector(x, rows, nrow(rows), arg)
  if (inherits(x, "hardhat_case_weights")) unclass(x) else plain_column(x)
}

# The largest weight in training, which the new rows had no part in.
training_weight <- function(adapter, request, name) {
  rows <- request$data %||% adapter$training_rows
  if (is_column_name(name, rows) && nrow(rows) > 0) {
    max(plain_weights(name, rows, "data"), na.rm = TRUE)
  }
}

# The weights `values` are either at `most` so much, or count up to a `cap`.
weigh_rows <- function(values, most, cap, name) {
  if (is.null(most %||% cap)) {
    stop_pacbayes(c(
      "{.arg max_weight} is missing: how large could a row's weight be?",
      i = "The largest in these rows will not do, since a sample may miss the
           heaviest rows. Take it from the design.",
      i = "For frequency weights, the training rows as {.arg data} will do.",
      i = "If the cases were sampled one by one, and only then summed up in
           rows, give the column as {.arg counts}."
    ))
  }
  top <- check_positive(most %||% cap, arg = "max_weight")
  values <- check_numbers(
    values, 0, most %||% .Machine$double.xmax,
    allow_na = FALSE, arg = "weights",
    hint = "`max_weight` must be at least every weight that could occur."
  )
  list(mass = pmin(values / top, 1), proviso = paste0(
    "with the rows weighted",
    if (!is.null(name)) paste(" by", quote_typed(name)),
    if (is.null(most)) paste(" up to", format_setting(cap))
  ))
}

# `what` has no limit for the weighted rows of this `sampling`.
refuse_weights <- function(sampling, what) {
  if (!is.null(sampling$units$mass)) {
    stop_pacbayes(c(
      "{what} has no limit for weighted rows.",
      i = "A model's own predictions have one for any mean or rate, such as the
           error, the sensitivity or the miss rate."
    ))
  }
}
