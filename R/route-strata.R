# The strata of new rows: see ?certify_data, and bound-strata.R.

# `of` is each row's stratum, and `sizes` the units in each. The strata are the
# column `name`, which `is_class` if it is the classes of the outcome. Where
# neither `totals` nor `shares` are known, the split is assumed to have had no
# strata.
new_strata <- function(of, sizes, name, is_class, totals = NULL, shares = NULL,
                       proviso = NULL, is_binned = FALSE) {
  as.list(environment())
}

# NULL for a split without strata.
read_strata <- function(adapter, request, judged, weighing) {
  asked <- request$strata %||% request$split$strata
  # Strata of rows would have cut through the groups.
  if (isFALSE(asked) || is.null(asked) && anyDuplicated(judged$groups) > 0) {
    return(NULL)
  }
  column <- strata_column(asked, adapter, request, judged)
  old <- training_strata(column, adapter, request)
  new <- seq_along(column$values)
  count <- function(breaks = request$split$breaks %||% 4, labels = 5) {
    of <- as_strata(vctrs::vec_c(column$values, old$values), breaks, labels)
    sizes <- count_units(of[new], judged$groups, weighing$counts)
    totals <- if (!is.null(old)) {
      groups <- training_groups(old$rows, judged, request)
      counts <- training_counts(old$rows, weighing$name)
      sizes + count_units(of[-new], groups, counts)
    }
    new_strata(
      of[new], sizes, column$name, column$is_class, totals,
      is_binned = attr(of, "is_binned")
    )
  }
  if (is.null(asked)) {
    guess_strata(count, is.numeric(column$values), request$split)
  } else {
    check_strata(count(), old$role, request$split)
  }
}

# The strata that a split may have had. caret bins even a few different numbers.
guess_strata <- function(count, is_numeric, split) {
  strata <- count()
  if (is.null(strata$totals) || isTRUE(split$may_hide_strata)) {
    return(strata)
  }
  others <- if (is_numeric) list(count(4, 0), count(10))
  Find(looks_stratified, c(list(strata), others)) %||%
    if (is_uneven(strata)) replace(strata, "totals", list(NULL))
}

# The `strata` that a split is said to have had. Its training rows had this
# `role`, and may have been resampled since, unless the `split` holds them.
check_strata <- function(strata, role, split) {
  if (identical(role, "split")) {
    return(if (!is_all_pooled(strata, split$pool)) strata)
  }
  is_sound <- !is.null(role) && !is_uneven(strata) &&
    (role == "given" || looks_stratified(strata))
  if (!is_sound) {
    stop_pacbayes(c(
      "The split was stratified on {.val {strata$name}}, so the limit needs that
       column of the training rows too.",
      i = "Give all those rows as {.arg data}, as they were before any
           oversampling or undersampling.",
      i = "For a test set with so many rows of each class, give
           {.arg prevalence} instead."
    ))
  }
  strata
}

# The `values` of the column that was `asked` for, or else of the outcome. If
# that column holds the classes, they are the values, and it has their `codes`.
strata_column <- function(asked, adapter, request, judged) {
  name <- truth_name(request$truth, adapter$response)
  truth <- unordered(judged$truth)
  if (is.null(asked)) {
    return(list(
      values = truth, name = name, is_class = is.factor(truth),
      is_outcome = TRUE
    ))
  }
  if (!is_column_name(asked, judged$rows)) {
    stop_argument("strata", "a column's name or `FALSE`", asked)
  }
  values <- strata_values(judged$rows, asked)
  is_class <- is.factor(truth) &&
    identical(match(values, values), match(truth, truth))
  list(
    values = if (is_class) truth else values, name = asked, is_class = is_class,
    codes = if (is_class) label_text(values),
    is_outcome = is_class && asked %in% c(name, deparse1(adapter$response))
  )
}

strata_values <- function(rows, name) {
  values <- plain_column(row_frame(rows, name)[[1]])
  if (is.numeric(values)) values else as_labels(values, name)
}

unordered <- function(x) if (is.ordered(x)) `class<-`(x, "factor") else x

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
