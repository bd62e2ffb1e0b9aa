# Which strata bear on a metric, and its rows in them: see read_strata().

# Those of the `strata` among which a metric mixes rows, or NULL. Given the
# classes, the rows of one class are a random sample of it. Classes that are
# `unknown` to the model count in either rate.
bearing_strata <- function(strata, metric) {
  if (!isTRUE(strata$is_class)) {
    return(strata)
  }
  entry <- metric_entry(metric)
  classes <- names(strata$sizes)
  if (is.function(entry$vote_rows)) {
    is_event <- classes == find_event(metric, classes)
    is_unknown <- classes %in% strata$unknown & !is_event
    return(some_strata(strata, entry$vote_rows(is_event) | is_unknown))
  }
  is_pooled <- length(classes) > 2 && !is.null(metric$event)
  if (entry$mixes_classes || is_pooled) strata
}

known_strata <- function(strata, metric) {
  if (!is.null(strata$totals %||% strata$shares)) bearing_strata(strata, metric)
}

# The strata that `is_kept` marks, which hold just the rows that are counted.
some_strata <- function(strata, is_kept) {
  if (sum(is_kept) > 1) {
    fields <- c("sizes", "totals", "shares")
    strata[fields] <- lapply(strata[fields], `[`, is_kept)
    if (!is.null(strata$shares)) strata$shares <- proportions(strata$shares)
    replace(strata, "is_restricted", TRUE)
  }
}

# For strata_limit(). The units that a subgroup leaves out are in no
# denominator.
stratum_units <- function(a, b, units, strata) {
  names <- names(strata$sizes)
  of <- units$stratum[!duplicated(units$group %||% seq_along(a))]
  own <- data.frame(
    a, b,
    count = units$count %||% 1,
    stratum = factor(match(as.character(of), names), seq_along(names))
  )
  own <- own[!is.na(own$stratum), ]
  rest <- strata$sizes - tapply(own$count, own$stratum, sum, default = 0)
  rbind(own, data.frame(
    a = 0, b = 0, count = as.vector(rest), stratum = levels(own$stratum)
  )[rest > 0, ])
}

# Whether every possible unit of the `strata` is wholly in the denominator.
is_whole_mean <- function(scores, units, strata) {
  is.null(units$mass) && !isTRUE(strata$is_partial) &&
    (is.null(scores[["counted"]]) || isTRUE(strata$is_restricted))
}
