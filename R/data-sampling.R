# How some rows were sampled, if not plainly at random.

# The `units` of rows are NULL, or a data frame with some of these columns:
#   group, size   the number of the row's group, and the cases in that group
#   mass          what the row's loss is multiplied by
#   count         how many independent cases it stands for
#   stratum       a factor, and the `tilt` that a stated prevalence gives it
new_units <- function(groups = NULL, counts = NULL, mass = NULL) {
  units <- list(mass = mass, count = counts)
  if (!is.null(groups)) {
    group <- match(groups, unique(groups))
    cases <- counts %||% rep(1, length(group))
    units <- list(
      group = group, size = pmax(as.vector(rowsum(cases, group)), 1)[group],
      mass = if (is.null(counts)) mass else (mass %||% 1) * counts
    )
  }
  if (length(without_nulls(units)) > 0) new_data_frame(without_nulls(units))
}

# The `tilt` of rows in the strata `of`, or NULL without a stated prevalence.
stratum_tilts <- function(strata, of) {
  if (!is.null(strata$shares)) (strata$shares / pmax(strata$sizes, 1))[of]
}

unit_name <- function(units) if (is.null(units$group)) "row" else "group"

# The number of groups, or else of cases, in rows with `units` and a `truth`.
count_independent <- function(rows) {
  units <- rows$units
  as.double(max(units$group %||% sum(units$count %||% length(rows$truth))))
}

# The mean of `x` in each of the `units`. Rows that are left out count as 0.
unit_means <- function(x, units) {
  if (!is.null(units$mass)) x <- x * units$mass
  if (is.null(units$group)) {
    return(x)
  }
  sums <- rowsum(as.double(x), units$group, reorder = FALSE)
  as.vector(sums) / units$size[!duplicated(units$group)]
}

# What each of `n` rows weighs in an estimate.
row_weights <- function(units, n) {
  parts <- units[intersect(c("mass", "count", "tilt"), names(units))]
  Reduce(`*`, parts, rep(1, n)) / (units$size %||% 1)
}

# The mean of the values of `x` that are not `NA`.
mean_over_groups <- function(x, units) {
  stats::weighted.mean(x, row_weights(units, length(x)), na.rm = TRUE)
}

# The value at each `rank` in `x`, whose elements occur `counts` times, or `NA`.
ranked_value <- function(x, counts, rank, decreasing = FALSE) {
  sorted <- order(x, decreasing = decreasing)
  ends <- if (is.null(counts)) seq_along(x) else cumsum(counts[sorted])
  unname(x[sorted[findInterval(rank - 1, ends) + 1]])
}
