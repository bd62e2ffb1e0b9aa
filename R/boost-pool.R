#' Pools of voters
#'
#' A pool is a fixed set of simple classifiers for [adaboost()] to pick from.
#' A uniform prior over a pool is a valid PAC-Bayes prior for any rows that had
#' no part in making the pool, so a vote boosted on such rows can be certified
#' on those same rows.
#'
#' @section Stumps:
#' `stump_voters()` is for two classes. Each column gets the thresholds
#' `low + (high - low) * j / (thresholds + 1)` for `j` in `1:thresholds`. For
#' numbers, `low` and `high` are the range in `data`. A factor counts by its
#' level codes, from 1 to the number of declared levels, and a logical from 0
#' to 1. Each threshold gives two voters: one that votes for the first class at
#' or below it and for the second above it, and then its negation. Missing
#' values and unseen levels count as below every threshold.
#'
#' Duplicates are kept, so the pool always has `2 * thresholds` voters for each
#' column.
#'
#' @section Trees:
#' `tree_voters()` grows each tree on `sample_size` rows drawn from `data` with
#' replacement. Each split is the best on `mtry` columns, drawn at random from
#' those that vary in its node. As with stumps, a factor is cut on its level
#' codes, unless `subsets` is `TRUE`. Otherwise the trees are grown as
#' [adaboost_trees] describes, with bins from all of `data`. Call [set.seed()]
#' first to get the same pool again.
#'
#' @param formula A formula such as `class ~ .`.
#' @param data A data frame. See [adaboost()] for the columns it may have.
#' @param thresholds A whole number: how many thresholds each column gets.
#' @param size A whole number: how many trees to grow.
#' @param depth A whole number: the most splits from a tree's root to a leaf.
#' @param mtry A whole number: how many columns to try at each split. `NULL`
#'   is the square root of the number of columns, rounded down.
#' @param sample_size A whole number: how many rows to draw for each tree.
#' @param subsets `TRUE` to split factors into any two sets of levels, which
#'   makes each tree stronger, or `FALSE` to keep the levels in their order.
#' @param threads A whole number: the most threads to use. The result does not
#'   depend on it.
#' @param object A pool.
#' @param newdata A data frame with the pool's predictors.
#' @param ... Must be empty.
#' @return A list of class `pacbayes_pool`. Its fields include:
#'
#' * `size`: the number of voters.
#' * `kind`: `"stumps"` or `"trees"`.
#' * `n`, `dropped`: the rows used, and those dropped for a missing label.
#' * `uses_rows`: whether any voter depends on the rows of `data`. It is
#'   `FALSE` only for stumps whose formula names nothing but factor and logical
#'   columns, with a response that declares two classes. That trusts the levels
#'   to have been declared without looking at the rows.
#'
#' `predict()` gives a character matrix of labels, with a row for each row of
#' `newdata` and a column for each voter.
#' @references `r cite_sources("begin2016")`
#' @examples
#' stumps <- stump_voters(class ~ ., mushroom)
#' stumps
#' predict(stumps, mushroom[1:3, ])[, 1:4]
#'
#' # Make the pool from some rows and boost on others.
#' set.seed(1)
#' rows <- sample(nrow(mushroom), 1000)
#' trees <- tree_voters(class ~ ., mushroom[rows, ], size = 100, mtry = 2)
#' adaboost(class ~ ., mushroom[-rows, ], rounds = 20, voters = trees)
#' @export
stump_voters <- function(formula, data, thresholds = 10) {
  thresholds <- check_size(thresholds, "pool")
  bridged <- bridge_formula(formula, data, "classification")
  check_tree_data(bridged)
  blueprint <- bridged$blueprint
  if (length(blueprint$classes) != 2) {
    stop_pacbayes(c(
      "Stumps are for two classes, but {.val {blueprint$response_name}} has
       {length(blueprint$classes)}.",
      i = "Use `tree_voters()` for more."
    ))
  }
  size <- 2 * thresholds * sum(blueprint$columns$width)
  check_limit(size, "pool", "thresholds")
  ranges <- do.call(cbind, lapply(unname(bridged$predictors), column_ranges))
  share <- seq_len(thresholds) / (thresholds + 1)
  low <- rep(ranges[1, ], each = thresholds)
  high <- rep(ranges[2, ], each = thresholds)
  # Halving is exact, and keeps the width of any range finite.
  cuts <- 2 * (low / 2 + (high / 2 - low / 2) * share)
  cuts <- ifelse(cuts < high, pmax(cuts, low), low)
  trees <- stump_trees(rep(seq_len(ncol(ranges)), each = thresholds), cuts)
  new_pool(trees, "stumps", 1L, !is_declared(blueprint), bridged)
}

#' @rdname stump_voters
#' @export
tree_voters <- function(formula, data, size = 500, depth = 3, mtry = NULL,
                        sample_size = 100, subsets = FALSE,
                        threads = getOption("pacbayes.threads", 2)) {
  size <- check_size(size, "pool")
  depth <- check_size(depth, "depth")
  sample_size <- check_size(sample_size, "sample_size")
  check_flag(subsets)
  threads <- check_threads(threads)
  bridged <- bridge_formula(formula, data, "classification")
  check_tree_data(bridged)
  width <- sum(bridged$blueprint$columns$width)
  mtry <- check_count(mtry %||% floor(sqrt(width)), max = width, arg = "mtry")
  check_growth(bridged, size, depth, sample_size, "size")
  progress <- progress_reporter("Growing trees")
  trees <- with_core(cpp_random_trees(
    bridged$predictors, bridged$response, nlevels(bridged$response), size,
    depth, mtry, sample_size, subsets, draw_seed(), threads, progress
  ))
  new_pool(trees, "trees", depth, TRUE, bridged)
}

# The two ends that a stump's thresholds lie between, for each column of `x`.
column_ranges <- function(x) {
  if (is.matrix(x)) {
    return(vapply(
      seq_len(ncol(x)), function(j) column_ranges(as.double(x[, j])), c(0, 0)
    ))
  }
  if (is.factor(x)) {
    return(c(1, max(1, nlevels(x))))
  }
  if (is.logical(x) || all(is.na(x))) c(0, 1) else range(x, na.rm = TRUE)
}

# A stump and its negation for each pair of a column and a threshold.
stump_trees <- function(column, threshold) {
  at_splits <- function(x) as.vector(rbind(rep(x, each = 2), NA, NA))
  pairs <- length(column)
  list(
    tree = rep(seq_len(2 * pairs), each = 3),
    column = at_splits(column), threshold = at_splits(threshold),
    missing_left = at_splits(rep(TRUE, pairs)),
    label = rep(c(NA, 1L, 2L, NA, 2L, 1L), pairs),
    gain = rep(c(1, 0, 0), 2 * pairs), level_sets = raw()
  )
}

# Whether the classes and every column's range are known without any row. A
# call such as factor(x) finds its levels in the rows.
is_declared <- function(blueprint) {
  declared <- c("factor", "ordered", "logical")
  variables <- term_variables(blueprint$terms)
  all(
    c(blueprint$columns$kind, blueprint$response_kind) %in% declared,
    vapply(c(variables, blueprint$response), is.name, TRUE),
    length(blueprint$levels) == 2
  )
}

new_pool <- function(trees, kind, depth, uses_rows, bridged) {
  fields <- list(
    trees = trees, size = count_trees(trees), kind = kind, depth = depth,
    uses_rows = uses_rows
  )
  new_object(c(fields, training_record(bridged)), "pool")
}

#' @rdname stump_voters
#' @export
predict.pacbayes_pool <- function(object, newdata, ...,
                                  threads = getOption("pacbayes.threads", 2)) {
  check_dots(...)
  object <- upgrade(object, "pool")
  threads <- check_threads(threads)
  indices <- voter_predictions(object, newdata, threads)
  structure(object$blueprint$classes[indices], dim = dim(indices))
}

#' @export
print.pacbayes_pool <- function(x, ...) {
  x <- upgrade(x, "pool")
  cat(
    paste("A pool of", describe_pool(x)), describe_training(x),
    if (!x$uses_rows) "The voters come from declared levels, not from any row.",
    sep = "\n"
  )
  invisible(x)
}

describe_pool <- function(pool) {
  if (pool$kind == "stumps") {
    return(count_of(pool$size, "stump"))
  }
  paste(count_of(pool$size, "tree"), "of depth up to", pool$depth)
}

describe_training <- function(x) {
  classes <- x$blueprint$classes
  shown <- if (length(classes) > 6) c(classes[1:5], "...") else classes
  c(
    paste0(
      "Data: ", count_of(x$n, "row"), ", ",
      count_of(length(x$blueprint$columns$name), "predictor"),
      if (x$dropped > 0) {
        paste0(" (dropped ", count_of(x$dropped, "row"), " with no label)")
      }
    ),
    paste0("Classes (", length(classes), "): ", toString(shown))
  )
}
