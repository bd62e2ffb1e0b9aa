#' @export
model_adapter.randomForest <- function(object, ...) { # nolint
  is_classifier <- object$type == "classification"
  inputs <- rownames(object$importance)
  way <- predict_ways(object)
  import <- function(labels) import_breiman(object)
  adapter_fields(
    class = if (is_classifier) way(type = "response"),
    prob = if (is_classifier) way(type = "prob", then = unclass),
    numeric = if (!is_classifier) way(type = "response"),
    levels = if (is_classifier) as.character(object$classes),
    is_ordered = is.ordered(object$y), outcomes = if (is_classifier) object$y,
    find_response = function(rows, home) {
      confirm_response(object, NULL, inputs, rows, home)
    },
    fields = c(
      forest_fields(if (is_classifier) import, length(object$y)),
      formula_fields(object[["terms"]], columns = inputs)
    )
  )
}

package_learners$randomForest <- list(response = "factor", is_strict = TRUE)

import_breiman <- function(object) {
  check_has_trees(object, "keep.forest")
  forest <- object$forest
  classes <- as.character(object$classes)
  is_set <- unname(forest$ncat > 1)
  cutoff <- if (diff(range(forest$cutoff)) > 0) as.double(forest$cutoff)
  trees <- vector("list", length(forest$ndbigtree))
  cells <- as.double(length(object$y)) * length(trees)
  each_piece(length(trees), cells, "Reading trees", function(j) {
    trees[[j]] <<- breiman_tree(forest, j, is_set)
  })
  c(breiman_bag_fields(object, cutoff), list(
    package = "randomForest", trees = trees, is_set = is_set,
    values = seq_along(classes), classes = classes, levels = classes,
    inputs = rownames(object$importance),
    codings = lapply(
      unname(forest$xlevels), function(x) if (is.character(x)) x
    ),
    rows = as.double(length(object$y)), cutoff = cutoff,
    routes_missing = FALSE, routes_unseen = FALSE,
    own_classes = function(trees, rows) {
      part <- some_breiman_trees(object, trees)
      match_labels(predict(part, rows, type = "response"), classes)
    }
  ))
}

breiman_tree <- function(forest, j, is_set) {
  nodes <- seq_len(forest$ndbigtree[j])
  is_leaf <- forest$nodestatus[nodes, j] == -1
  column <- pmax(as.integer(forest$bestvar[nodes, j]), 1L)
  # Its bit masks name the levels that go left, and ours those that go right.
  child <- function(side) {
    at <- cbind(nodes, ifelse(is_set[column], 3 - side, side), j)
    replace(as.integer(forest$treemap[at]) - 1L, is_leaf, 0L)
  }
  list(
    column = column - 1L, left = child(1), right = child(2),
    missing = numeric(),
    split = replace(
      forest$xbestsplit[nodes, j], is_leaf, forest$nodepred[nodes[is_leaf], j]
    )
  )
}

some_breiman_trees <- function(object, trees) {
  forest <- object$forest
  for (name in c("nodestatus", "bestvar", "nodepred", "xbestsplit")) {
    forest[[name]] <- forest[[name]][, trees, drop = FALSE]
  }
  forest$treemap <- forest$treemap[, , trees, drop = FALSE]
  forest$ndbigtree <- forest$ndbigtree[trees]
  object$ntree <- forest$ntree <- length(trees)
  object$forest <- forest
  object
}
