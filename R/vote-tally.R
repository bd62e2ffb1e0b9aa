# A tally is the view of some votes that the bounds need: the voters in
# `support`, judged on independent units, which are rows or groups. It has each
# voter's `losses`, `counts` of valid units and `risks`. `kernel` names a
# popcount kernel; any other string gives the fastest.
new_tally <- function(votes, support = seq_len(votes$voters), kernel = "") {
  # A lost mask must not pass for a promise that every row is valid.
  if (!all(c("valid", "groups") %in% names(votes))) stop_damaged("valid")
  columns <- function(bits) {
    if (length(support) == votes$voters) bits else bits[, support, drop = FALSE]
  }
  tally <- list(
    errors = columns(votes$errors), valid = columns(votes[["valid"]]),
    rows = votes$n, units = votes$n, unit = "row", row_weights = NULL,
    kernel = kernel
  )
  if (!is.null(votes[["groups"]])) {
    tally$groups <- new_units(votes$groups)
    group <- tally$groups$group
    tally$unit <- "group"
    tally$units <- max(group)
    tally$row_weights <- 1 / tally$groups$size
    if (!is.null(tally$valid)) tally$valid <- mask_groups(tally$valid, group)
  }
  tally <- c(tally, with_core(cpp_tally_voters(tally)))
  tally$risks <- pmin(1, tally$losses / pmax(1, tally$counts))
  tally
}

# The mask of rows as one of groups. A mask that splits a group is refused:
# keeping only the whole groups would favour small ones, which may err at
# another rate.
mask_groups <- function(valid, groups) {
  group <- match(groups, unique(groups))
  mask <- with_core(cpp_mask_groups(valid, group, max(group)))
  if (is.null(mask)) {
    stop_pacbayes(c(
      "{.arg valid} must be the same on all the rows of a group.",
      i = "Draw the bags or folds by whole groups, as `cross_vote(groups = )`
           does."
    ))
  }
  mask
}

# Whether all voters are judged on the same units.
has_common_units <- function(tally) {
  valid <- tally$valid
  is.null(valid) ||
    (all(tally$counts == tally$counts[1]) && all(valid == valid[, 1]))
}

# The tandem `risk` at `weights`, and `n`, the fewest units that a pair shares.
# The matrix of the pairs' `rates` is made only on request.
tally_pairs <- function(tally, weights, keep_rates = FALSE,
                        threads = default_threads()) {
  progress <- progress_reporter("Tallying pairs of voters")
  pairs <- with_core(
    cpp_tally_pairs(tally, weights, keep_rates, threads, progress)
  )
  pairs$risk <- min(1, pairs$risk)
  pairs
}
