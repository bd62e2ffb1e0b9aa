# What the routes on new rows do with the result of read_strata().

# What is assumed of `strata` that bear on some of the `metrics`.
strata_assumption <- function(strata, metrics) {
  if (!is.null(strata$shares)) {
    return("The rows of each class are a random sample of it, and the prevalence
            was not read from them.")
  }
  if (all(lengths(lapply(metrics, bearing_strata, strata = strata)) == 0)) {
    return(NULL)
  }
  if (is.null(strata$totals)) {
    return("The split was not stratified. To allow for one that was, give
            `data` with the training outcomes as they were split.")
  }
  say("The split was random, or stratified on {quote_typed(strata$name)} alone,
       and new cases fall in no other strata.")
}

is_one_stratum <- function(subgroups, scored, request) {
  is_within <- function(rows) length(unique(scored$strata$of[rows])) == 1
  rlang::is_string(request$by) && identical(request$by, scored$strata$name) &&
    all(vapply(subgroups, is_within, TRUE))
}

# The strata that bear on a bound of voters or of draws, which has no proof for
# rows of uneven weight, nor for groups or other ratios within strata.
plain_strata <- function(sampling, metric) {
  strata <- known_strata(sampling$strata, metric)
  is_ratio <- isFALSE(strata$is_class) &&
    is.function(metric_entry(metric)$vote_rows)
  obstacle <- if (sampling$is_weighed) {
    "Rows with frequency weights can judge only the model as it is."
  } else if (is_ratio || !is.null(strata) && !is.null(sampling$units$group)) {
    "With these strata, only the model as it is has a limit."
  }
  if (!is.null(obstacle)) {
    hint <- "Leave out {.arg target}, {.arg posterior} and {.arg prior}."
    stop_pacbayes(c(obstacle, i = hint))
  }
  strata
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
