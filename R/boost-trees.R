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

# The name of the variable behind each column that the trees see.
tree_variables <- function(blueprint) {
  rep(blueprint$columns$name, blueprint$columns$width)
}

# Refuses bridged training rows that no tree could be made from.
check_tree_data <- function(bridged, call) {
  if (sum(bridged$blueprint$columns$width) == 0) {
    stop_pacbayes("Trees need at least one predictor.", call = call)
  }
  if (!is.null(bridged$offset)) {
    stop_pacbayes("{.arg formula} must not have an offset.", call = call)
  }
}

# Refuses, before anything is allocated, to grow `count` trees on `rows` rows
# each if they could be too large. `arg` is the argument that gave the count.
check_growth <- function(bridged, count, depth, rows, arg, call) {
  columns <- bridged$blueprint$columns
  n <- length(bridged$response)
  levels <- lengths(columns$levels) * (columns$kind != "ordered")
  check_limit(max(levels), "levels", columns$name[which.max(levels)], call)
  bins <- sum(columns$width * (ifelse(levels > 0, levels, min(n, 255)) + 1))
  cells <- bins * nlevels(bridged$response) * 2 * depth
  check_limit(cells, "histogram", "data", call)
  check_limit(2 * min(2^depth, rows, n) * count, "nodes", arg, call)
  for (j in which(n >= 20 & levels > 0.9 * n)) {
    warn_identifier(bridged$predictors[[j]], columns$name[j])
  }
}

warn_identifier <- function(x, name) {
  if (sum(tabulate(x) == 1) > 0.9 * length(x)) {
    warn_pacbayes(c(
      "Column {.val {name}} has a different label in nearly every row.",
      i = "Trees can memorise the rows by it and learn nothing else. Leave it
           out, or convert it if it holds numbers or dates."
    ))
  }
}

# What every pool and fit records of the rows that made it.
training_record <- function(bridged) {
  list(
    blueprint = bridged$blueprint,
    fingerprint = fingerprint_rows(bridged$predictors, bridged$response),
    n = length(bridged$response), dropped = bridged$dropped
  )
}

# An integer matrix, rows by voters, of indices into the blueprint's classes:
# for all the voters of a pool or of a fit's pool, or for a fit's own trees.
voter_predictions <- function(object, newdata, call = caller_env(),
                              threads = default_threads(call)) {
  x <- bridge_replay(object$blueprint, newdata, call = call)$predictors
  tree_labels(object, x, NULL, call, threads)
}

# The same for bridged predictors `x`, and the `chosen` voters or else all.
tree_labels <- function(object, x, chosen, call,
                        threads = default_threads(call)) {
  trees <- fit_trees(object)
  size <- if (is.null(chosen)) count_trees(trees) else length(chosen)
  check_limit(as.double(nrow(x)) * size, "cells", "newdata", call)
  progress <- progress_reporter("Predicting")
  with_core(cpp_tree_labels(
    trees, length(object$blueprint$classes), x, nrow(x),
    chosen %||% seq_len(size), threads, progress
  ), call)
}

# Each voter's error rate on the rows of `data` that have a response.
voter_risks <- function(pool, data, call = caller_env(),
                        threads = default_threads(call)) {
  trees <- pool$trees
  rows <- labelled_rows(pool$blueprint, data, NULL, call)
  progress <- progress_reporter("Predicting")
  with_core(cpp_tree_errors(
    trees, length(pool$blueprint$classes), rows$predictors, rows$class,
    threads, progress
  ), call) / length(rows$class)
}

# The rows of `data` that have a response: their `predictors`, their number in
# `data` (`row`), their `truth`, and its index in the blueprint's classes
# (`class`), which is NA for a label that training never saw.
labelled_rows <- function(blueprint, data, truth, call) {
  x <- bridge_replay(blueprint, data, "data", call)$predictors
  check_has_rows(x, "data", call)
  truth <- bridge_truth(blueprint, data, truth, "data", call)
  kept <- rows_with_response(truth, blueprint$response_name, call)
  if (!is.null(kept)) {
    x <- x[kept, , drop = FALSE]
    truth <- truth[kept]
  }
  class <- match_labels(truth, blueprint$classes)
  if (anyNA(class)) {
    warn_pacbayes(c(
      "{.arg data} has labels that training never saw:
       {.val {unique(as.character(truth[is.na(class)]))}}.",
      i = "They count as errors. The classes are {.val {blueprint$classes}}."
    ))
  }
  list(
    predictors = x, row = kept %||% seq_along(truth), truth = truth,
    class = class
  )
}

#' @export
cast_ballots.pacbayes_cast_boost <- function(voters, newdata, call) { # nolint
  fit <- voters$fit
  new_ballots(voter_predictions(fit, newdata, call), fit$blueprint$classes)
}
