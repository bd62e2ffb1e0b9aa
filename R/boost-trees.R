# Trees, as pools and fits hold them: a list of vectors with one entry for each
# node, tree after tree, each node followed by its left and its right subtree.
#   tree          the tree's number
#   column        the predictor that a split reads, or NA in a leaf
#   threshold     values up to it go left; NA where a set of levels does
#   missing_left  whether missing values go left
#   label         the class that a leaf votes for
#   gain          the split's fall in Gini impurity
# One more field, `level_sets`, has the sets as bits (see src/voters/forest.h).

count_trees <- function(trees) trees$tree[length(trees$tree)]

# Refuses bridged training rows that no tree could be made from.
check_tree_data <- function(bridged) {
  if (sum(bridged$blueprint$columns$width) == 0) {
    stop_pacbayes("Trees need at least one predictor.")
  }
  if (!is.null(bridged$offset)) {
    stop_pacbayes("{.arg formula} must not have an offset.")
  }
}

# Refuses, before anything is allocated, to grow `count` trees on `rows` rows
# each if they could be too large. `arg` is the argument that gave the count.
check_growth <- function(bridged, count, depth, rows, arg) {
  columns <- bridged$blueprint$columns
  n <- length(bridged$response)
  levels <- lengths(columns$levels) * (columns$kind != "ordered")
  check_limit(max(levels), "levels", columns$name[which.max(levels)])
  bins <- sum(columns$width * (ifelse(levels > 0, levels, min(n, 255)) + 1))
  cells <- bins * nlevels(bridged$response) * 2 * depth
  check_limit(cells, "histogram", "data")
  check_limit(2 * min(2^depth, rows, n) * count, "nodes", arg)
  for (j in which(n >= 20 & levels > 0.9 * n)) {
    if (sum(tabulate(bridged$predictors[[j]]) == 1) > 0.9 * n) {
      warn_pacbayes(c(
        "Column {.val {columns$name[j]}} has a different label in nearly every
         row.",
        i = "Trees can memorise the rows by it and learn nothing else. Leave it
             out, or convert it if it holds numbers or dates."
      ))
    }
  }
}

# What every pool and fit records of the rows that made it. `added` is the
# record of any validation rows from elsewhere.
training_record <- function(bridged, added = NULL) {
  rows <- fingerprint_rows(bridged$predictors, bridged$response)
  if (!is.null(added)) rows <- join_fingerprints(rows, added$fingerprint)
  list(
    blueprint = bridged$blueprint, fingerprint = rows,
    n = sum(length(bridged$response), added$n),
    dropped = sum(bridged$dropped, added$dropped)
  )
}

# An integer matrix, rows by voters, of indices into the blueprint's classes:
# for all the voters of a pool or of a fit's pool, or for a fit's own trees.
voter_predictions <- function(object, newdata, threads = default_threads()) {
  x <- bridge_replay(object$blueprint, newdata)$predictors
  tree_labels(object, x, NULL, threads)
}

# The same for bridged predictors `x`, and the `chosen` voters or else all.
tree_labels <- function(object, x, chosen, threads = default_threads()) {
  trees <- fit_trees(object)
  size <- if (is.null(chosen)) count_trees(trees) else length(chosen)
  check_limit(as.double(nrow(x)) * size, "cells", "newdata")
  with_core(cpp_tree_labels(
    trees, length(object$blueprint$classes), x, nrow(x),
    chosen %||% seq_len(size), threads, progress_reporter("Predicting")
  ))
}

# Each voter's error rate on the rows of `data` that have a response.
voter_risks <- function(pool, data) {
  rows <- labelled_rows(pool$blueprint, data, NULL)
  with_core(cpp_tree_errors(
    pool$trees, length(pool$blueprint$classes), rows$predictors, rows$class,
    default_threads(), progress_reporter("Predicting")
  )) / length(rows$class)
}

# The rows of `data` as drop_unlabelled() gives them, with each label's index in
# the blueprint's classes (`class`), which is NA if training never saw it.
labelled_rows <- function(blueprint, data, truth) {
  x <- bridge_replay(blueprint, data, "data")$predictors
  check_has_rows(x, "data")
  truth <- bridge_truth(blueprint, data, truth, "data")
  rows <- drop_unlabelled(x, truth, blueprint$response_name)
  rows$class <- match_labels(rows$response, blueprint$classes)
  if (anyNA(rows$class)) {
    warn_pacbayes(c(
      "{.arg data} has labels that training never saw:
       {.val {unique(as.character(rows$response[is.na(rows$class)]))}}.",
      i = "They count as errors. The classes are {.val {blueprint$classes}}."
    ))
  }
  rows
}

#' @export
cast_ballots.pacbayes_cast_boost <- function(voters, newdata) { # nolint
  fit <- voters$fit
  new_ballots(voter_predictions(fit, newdata), fit$blueprint$classes)
}
