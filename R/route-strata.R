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
  of <- as_strata(
    vctrs::vec_c(column$values, old$values), request$split$breaks %||% 4
  )
  is_new <- seq_along(of) <= length(column$values)
  sizes <- count_units(of[is_new], judged$groups, weighing$counts)
  totals <- if (!is.null(old)) {
    sizes + count_units(
      of[!is_new], training_groups(old$rows, judged),
      training_counts(old$rows, weighing$name)
    )
  }
  if (!is.null(asked) || is.null(old) || looks_stratified(sizes, totals)) {
    new_strata(
      of[is_new], sizes, column$name, column$is_class, totals,
      is_guess = is.null(asked)
    )
  }
}

# The `values` of the column that was `asked` for, or else of the outcome.
strata_column <- function(asked, adapter, request, judged) {
  name <- truth_name(request$truth, adapter$response)
  truth <- judged$truth
  if (is.ordered(truth)) class(truth) <- "factor"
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
  if (is_same) outcome else list(values = values, name = asked, is_class = FALSE)
}

strata_values <- function(rows, name) {
  values <- plain_column(row_frame(rows, name)[[1]])
  if (is.numeric(values)) values else as_labels(values, name)
}

# The training `rows` that have an outcome, and their `values` of the `column`.
# It is NULL unless all of them are known, since a split looks at them all.
training_strata <- function(column, adapter, request) {
  seen <- request_seen(adapter, request)
  is_whole <- length(model_field(adapter$object, "na.action")) == 0
  sets <- c(traces_of(seen, "given"), if (is_whole) traces_of(seen, "training"))
  for (set in sets) {
    if (set$role == "given") set$rows <- request$data
    values <- if (isTRUE(column$is_outcome)) {
      trace_outcomes(set)
    } else if (is_column_name(column$name, set$rows)) {
      strata_values(set$rows, column$name)
    }
    if (length(values) >= max(1, seen$n) && are_alike(values, column$values)) {
      kept <- if (anyNA(set$truth)) which(!is.na(set$truth))
      if (is.ordered(values)) class(values) <- "factor"
      set <- list(rows = set$rows, values = values)
      return(if (is.null(kept)) set else lapply(set, slice_rows, kept))
    }
  }
}

are_alike <- function(a, b) {
  is.numeric(a) && is.numeric(b) || any(levels(a) %in% levels(b))
}

training_groups <- function(rows, judged) {
  if (is.null(judged$groups)) {
    return(NULL)
  }
  if (!is_column_name(judged$group_name, rows)) {
    stop_pacbayes("With strata, {.arg groups} must name a column of {.arg data}.")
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
  sizes <- if (is.null(counts)) table(of) else tapply(counts, of, sum, default = 0)
  stats::setNames(as.double(sizes), levels(of))
}

# The classes as strata, at the shares that the user states.
stated_strata <- function(name, request, judged, weighing) {
  is_mixed <- !is.null(judged$groups %||% weighing$mass) ||
    is.character(request$strata)
  if (is_mixed || !is.factor(judged$truth)) {
    refuse_arguments(request, "prevalence", "It is for classes whose rows are
      each a plain random sample, without groups, weights or other strata. If
      the chance of each row is known, `weights` alone can say it all.")
  }
  shares <- check_prevalence(request$prevalence, judged$truth)
  of <- factor(as.character(judged$truth), names(shares))
  parts <- sprintf(
    "%s%% are %s", vapply(100 * signif(shares, 10), format_setting, ""),
    quote_typed(names(shares))
  )
  new_strata(
    of, count_units(of, NULL, weighing$counts), name, TRUE,
    shares = shares / sum(shares),
    proviso = paste("in a population where", toString(parts))
  )
}

# A share for each class, of which the last may be left out.
check_prevalence <- function(prevalence, truth) {
  shares <- check_numbers(prevalence, 0, 1, allow_na = FALSE)
  names(shares) <- names(prevalence)
  classes <- union(levels(droplevels(truth)), intersect(names(shares), levels(truth)))
  lacking <- setdiff(classes, names(shares))
  if (length(lacking) == 1) shares[lacking] <- max(0, 1 - sum(shares))
  is_sound <- are_class_names(names(prevalence)) && length(shares) > 1 &&
    setequal(names(shares), classes) && abs(sum(shares) - 1) < 1e-6
  if (!is_sound) {
    stop_pacbayes(c(
      "{.arg prevalence} must give each class's share by name, and sum to 1.",
      i = "The classes are {.val {classes}}."
    ))
  }
  shares
}

# What is assumed of `strata` that bear on some of the `metrics`.
strata_assumption <- function(strata, metrics) {
  bearing <- lapply(metrics, bearing_strata, strata = strata)
  if (length(without_nulls(bearing)) == 0 || !is.null(strata$shares)) {
    return(if (!is.null(strata$shares)) {
      "The rows of each class are a random sample of it, and the prevalence was
       not read from them."
    })
  }
  if (is.null(strata$totals)) {
    return("The split was not stratified. `data =`, with the training outcomes,
            would allow for one that was.")
  }
  say("The split was random, or stratified on {quote_typed(strata$name)} alone,
       and new cases fall in no other strata.")
}

# What `find(delta)` finds for new_limit(), where its bounds also hold for
# independent rows whose means differ, as those by a convex comparator do
# (Hoeffding, 1956). They are then about the test set's own mix of the `strata`.
find_in_strata <- function(find, strata, delta) {
  if (is.null(strata$totals)) {
    return(find(delta))
  }
  found <- find(own_share * delta)
  own <- found$candidates
  is_count <- names(own) == "test_set"
  own[is_count] <- pmax(own[is_count], found$risk + 1 / found$n, na.rm = TRUE)
  found$candidates <- pmax(own, vapply(own, remix_limit, 0, strata, delta))
  replace(found, "delta", list(c(found$delta, (1 - own_share) * delta)))
}

is_one_stratum <- function(subgroups, scored, request) {
  is_within <- function(rows) length(unique(scored$strata$of[rows])) == 1
  rlang::is_string(request$by) && identical(request$by, scored$strata$name) &&
    all(vapply(subgroups, is_within, TRUE))
}
