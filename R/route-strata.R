# The strata of new rows: see ?certify_sampling, and bound-strata.R.

# `of` is each row's stratum, and `sizes` the units in each. The strata are the
# column `name`, which `is_class` if it is the classes of the outcome. With
# `is_guess`, the split merely looks stratified. Where neither `totals` nor
# `shares` are known, the split is assumed to have had no strata.
new_strata <- function(of, sizes, name, is_class, totals = NULL, shares = NULL,
                       is_guess = FALSE, proviso = NULL) {
  as.list(environment())
}

# NULL for a split without strata.
read_strata <- function(adapter, request, judged, weighing) {
  asked <- request$strata %||% request$split$strata
  # Strata of rows would have cut through the groups.
  if (isFALSE(asked) || is.null(asked) && !is.null(judged$groups)) {
    return(NULL)
  }
  column <- strata_column(asked, adapter, request, judged)
  old <- training_strata(column, adapter, request)
  if (is.null(old) && !is.null(asked)) {
    stop_pacbayes(c(
      "The split was stratified on {.val {asked}}, so the limit needs that
       column of the training rows too.",
      i = "Give all those rows as {.arg data}."
    ))
  }
  strata <- count_strata(column, old, judged, weighing, request$split$breaks)
  is_guess <- is.null(asked) && !is.null(old)
  if (!is_guess || looks_stratified(strata$sizes, strata$totals)) {
    replace(strata, "is_guess", is_guess)
  }
}

# The strata of a `column` in the `judged` rows and in any `old` ones.
count_strata <- function(column, old, judged, weighing, breaks) {
  of <- as_strata(vctrs::vec_c(column$values, old$values), breaks %||% 4)
  is_new <- seq_along(of) <= length(column$values)
  sizes <- count_units(of[is_new], judged$groups, weighing$counts)
  totals <- if (!is.null(old)) {
    sizes + count_units(
      of[!is_new], training_groups(old$rows, judged),
      training_counts(old$rows, weighing$name)
    )
  }
  new_strata(of[is_new], sizes, column$name, column$is_class, totals)
}

# The `values` of the column that was `asked` for, or else of the outcome.
strata_column <- function(asked, adapter, request, judged) {
  name <- truth_name(request$truth, adapter$response)
  truth <- unordered(judged$truth)
  outcome <- list(
    values = truth, name = name, is_class = is.factor(truth), is_outcome = TRUE
  )
  if (is.null(asked)) {
    return(outcome)
  }
  if (!is_column_name(asked, judged$rows)) {
    stop_argument("strata", "a column's name or `FALSE`", asked)
  }
  values <- strata_values(judged$rows, asked)
  is_named <- asked %in% c(name, variable_names(adapter$response))
  is_same <- is_named && is.factor(truth) &&
    identical(match(values, values), match(truth, truth))
  other <- list(values = values, name = asked, is_class = FALSE)
  if (is_same) outcome else other
}

strata_values <- function(rows, name) {
  values <- plain_column(row_frame(rows, name)[[1]])
  if (is.numeric(values)) values else as_labels(values, name)
}

# The training `rows` that have an outcome, and their `values` of the `column`.
# It is NULL unless all of them are known, since a split looks at them all.
training_strata <- function(column, adapter, request) {
  seen <- request_seen(adapter, request)
  engine <- engine_of(adapter)
  omitted <- model_field(engine$object, "na.action")
  # Behind steps that drop or add rows, `n` is 0.
  is_whole <- !identical(seen$n, 0) && length(engine$outcomes) > 0
  sets <- c(
    lapply(traces_of(seen, "given"), replace, "rows", list(request$data)),
    traces_of(seen, "training"),
    if (is_whole) list(new_trace(truth = as_labels(engine$outcomes, "y")))
  )
  for (set in sets) {
    values <- strata_in(set, column)
    if (length(values) >= max(1, seen$n + length(omitted))) {
      own <- list(rows = set$rows, values = values)
      is_kept <- !is.na(set$truth)
      return(if (all(is_kept)) own else lapply(own, slice_rows, is_kept))
    }
  }
}

# A training `set`'s values of the `column`, if it has them in the same coding.
strata_in <- function(set, column) {
  values <- if (isTRUE(column$is_outcome)) {
    unordered(trace_outcomes(set))
  } else if (is_column_name(column$name, set$rows)) {
    strata_values(set$rows, column$name)
  }
  is_alike <- is.numeric(values) && is.numeric(column$values) ||
    any(levels(values) %in% levels(column$values))
  if (is_alike) values
}

unordered <- function(x) if (is.ordered(x)) `class<-`(x, "factor") else x

training_groups <- function(rows, judged) {
  if (is.null(judged$groups)) {
    return(NULL)
  }
  if (!is_column_name(judged$group_name, rows)) {
    stop_pacbayes("With strata, {.arg groups} must be a column of {.arg data}.")
  }
  read_groups(judged$group_name, rows)
}

training_counts <- function(rows, name) {
  if (is_column_name(name, rows)) {
    check_counts(plain_weights(name, rows, "counts"), nrow(rows))
  }
}

# The independent units in each stratum, by name.
count_units <- function(of, groups, counts) {
  if (!is.null(groups)) {
    if (any(of != of[match(groups, groups)])) {
      stop_pacbayes(c(
        "A group has rows in several strata, which no limit allows for.",
        i = "Split whole groups, with strata of groups or with none."
      ))
    }
    counts <- as.double(!duplicated(groups))
  }
  sizes <- if (!is.null(counts)) tapply(counts, of, sum, default = 0)
  stats::setNames(as.double(sizes %||% tabulate(of, nlevels(of))), levels(of))
}
