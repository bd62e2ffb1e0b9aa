#' AdaBoost
#'
#' Fits a weighted vote of small decision trees, for two classes or many. Each
#' round grows a tree, or picks one from a pool, with most regard for the rows
#' that earlier rounds got wrong.
#'
#' @section Data:
#' Give `formula` and `data`, or else `x` and `y`; `adaboost(x, y)` works
#' without the names. Predictors may be numbers, dates, logicals, factors or
#' strings, and may be missing but not infinite. Labels may be a factor,
#' strings, logicals or whole numbers. Rows without a label are dropped, with a
#' message.
#'
#' @section Algorithm:
#' This is SAMME, which for two classes is the classic AdaBoost. With \eqn{K}
#' classes, a voter of weighted error \eqn{e} gets the weight
#' \deqn{w = \eta \left(\ln\frac{1 - e}{e} + \ln(K - 1)\right),}{
#'   w = eta (ln((1 - e) / e) + ln(K - 1)),}
#' where \eqn{\eta}{eta} is `learning_rate`, and the weights of the rows that it
#' gets wrong are multiplied by \eqn{\exp(w)}{exp(w)}. Nothing is random.
#'
#' Boosting stops early at a voter with \eqn{e \ge 1 - 1/K}{e >= 1 - 1/K}, which
#' is left out; in the first round that is an error. It also stops at a voter
#' with \eqn{e = 0}. That one gets the weight for odds \eqn{(1 - e) / e} of
#' `1e10`, plus all earlier weights, so that it decides the vote.
#'
#' Over a pool, each round picks the voter of least weighted error, and the
#' first of them in a tie.
#'
#' @section Trees:
#' A node is split if it is less than `depth` splits from the root, holds more
#' than one class and has a column that varies. The split is the one that most
#' lowers the weighted Gini impurity \eqn{W - \sum_k W_k^2 / W}{
#' W - sum(W_k^2) / W}, summed over both sides, where \eqn{W_k} is a side's
#' weight in class \eqn{k} and \eqn{W} their sum. It is made even if it lowers
#' nothing. A leaf votes for its heaviest class, and two leaves of one split
#' that vote alike are merged.
#'
#' * **Numbers**, dates, logicals and ordered factors are cut halfway between
#'   two bins that are neighbours among the node's rows. Values at or below the
#'   cut go left. If the node has missing values, all cuts are tried with them
#'   on the right, then the missing against all the rest, then all cuts with
#'   them on the left.
#' * **Factors** and strings are split into two sets of levels, with "missing"
#'   as one more level, after the last. The node's levels are sorted by their
#'   share of one class, smallest first and equal shares in level order, and
#'   each leading run is tried as the left side. With two classes in the node
#'   this is done for the first, which finds the best of all subsets. With more
#'   it is done for each in turn.
#' * **What a node never saw**: missing values go to its heavier side (left in a
#'   tie), and levels that it never saw go where missing values do.
#' * **Ties** go to the first column, then to the first split in the order
#'   above, from the lowest cut up. In a leaf they go to the first class.
#'
#' A column with at most 255 distinct values has a bin for each, so its splits
#' are exact. Any other is cut into at most 255 bins, without regard to weights.
#' Going up its sorted values, a bin closes halfway to the next value once it,
#' or that value alone, holds at least `m / b` of them, where `m` values and `b`
#' bins were left when it opened. Above 20,000 rows, the values are the column's
#' first 256 distinct ones and those in the rows
#' `1 + floor(n * ((0:19999 * (sqrt(5) - 1) / 2) %% 1))`.
#'
#' @section Accuracy:
#' Splits are found from exact integer sums of the row weights, each rounded to
#' \eqn{2^{-54}}{2^-54} of the total or finer. Impurities, errors and weights
#' that differ by at most `1e-12` of the total weight count as equal (between
#' the voters of a pool, `1e-12` of the lesser error). No row's weight falls
#' below about `1e-290` of the total, so every voter's weight is finite.
#'
#' @param formula A formula such as `class ~ .`.
#' @param data A data frame.
#' @param rounds A whole number: the most rounds to run.
#' @param depth A whole number: the most splits from a tree's root to a leaf.
#'   1 gives stumps. Many classes need deeper trees.
#' @param learning_rate A number from `1e-6` to 100 that multiplies every
#'   voter's weight. Below 1 it learns more slowly; from 2 up it overshoots and
#'   fits badly.
#' @param voters `NULL` to grow trees, or a pool from [stump_voters()] or
#'   [tree_voters()] to pick from. The predictors and classes are then the
#'   pool's, and `depth` is unused.
#' @param weights `NULL`, or a non-negative number for each row: the weights
#'   that the first round starts from. It may name a column of `data`, as in
#'   [lm()]. Rows of weight 0 have no effect on the trees, and a class that has
#'   no other rows is left out.
#' @param ... Must be empty.
#' @param x A matrix or a data frame of predictors, or a vector for just one.
#' @param y A vector with the label of each row of `x`.
#' @param threads A whole number: the most threads to use. Small data use one.
#'   The result does not depend on it.
#' @return A list of class `pacbayes_adaboost`, which holds the trees but not
#'   the data. Its fields include:
#'
#' * `posterior`: the voters' weights, scaled to sum to 1. There is one for each
#'   round, or for each voter of the pool, summed over the rounds that chose it.
#' * `chosen`, `weights`, `errors`: each round's voter, its weight \eqn{w} and
#'   its weighted error \eqn{e}.
#' * `rounds`: how many rounds were kept.
#' * `stopped`: why there were no more: `"rounds"`, `"perfect"` or `"chance"`.
#' * `voters`: the pool, or `NULL`.
#' * `n`, `dropped`: the rows used, and those dropped for a missing label.
#' @source Zhu, Zou, Rosset and Hastie (2009), Multi-class AdaBoost, *Statistics
#'   and Its Interface* 2, 349-360.
#' @seealso [predict.pacbayes_adaboost()], [boost_errors()],
#'   [tidy.pacbayes_adaboost()] and `vignette("boost-your-data")`.
#' @examples
#' train <- seq(1, 150, by = 2)
#' fit <- adaboost(Species ~ ., iris[train, ], rounds = 30, depth = 2)
#' fit
#' table(predict(fit, iris[-train, ]), iris$Species[-train])
#'
#' adaboost(as.matrix(mtcars[c("wt", "hp")]), mtcars$am, depth = 1)
#' @export
adaboost <- function(formula, data, rounds = 100, depth = 3, learning_rate = 1,
                     voters = NULL, weights = NULL, ..., x, y,
                     threads = getOption("pacbayes.threads", 2)) {
  call <- rlang::current_env()
  check_dots(...)
  settings <- list(
    max_rounds = check_size(rounds, "rounds"),
    depth = check_size(depth, "depth"),
    learning_rate = check_number(learning_rate, 1e-6, 100)
  )
  threads <- check_threads(threads)
  if (!is.null(voters)) {
    voters <- upgrade(voters, "pool")
    settings$depth <- voters$depth
  }
  given <- c(!missing(formula), !missing(x), !missing(data), !missing(y))
  check_interface(given, call)
  first <- if (given[1]) formula else x
  second <- if (given[3]) data else y
  is_xy <- given[2] || is_predictors(first, second)
  bridged <- bridge_boosting(first, second, is_xy, voters, call)
  weights <- case_weights(
    rlang::enquo(weights), if (!is_xy) second, bridged, call
  )
  if (is.null(voters)) {
    bridged <- drop_weightless_classes(bridged, weights, call)
    check_tree_data(bridged, call)
    check_growth(bridged, rounds, depth, Inf, "rounds", call)
  }
  boosted <- run_boosting(bridged, weights, voters, settings, threads, call)
  new_adaboost(boosted, voters, settings, bridged)
}

# `given` says which of `formula`, `x`, `data` and `y` came.
check_interface <- function(given, call) {
  if (given[1] == given[2] || given[3] == given[4]) {
    stop_pacbayes(
      "Give either {.arg formula} and {.arg data}, or {.arg x} and {.arg y}.",
      call = call
    )
  }
}

# Whether the first two arguments, given without names, are `x` and `y`.
is_predictors <- function(first, second) {
  !is.language(first) && (!is.null(dim(first)) || is.null(dim(second)))
}

bridge_boosting <- function(first, second, is_xy, voters, call) {
  if (is_xy && inherits(second, "formula")) {
    stop_pacbayes("{.arg formula} must come before {.arg data}.", call = call)
  }
  if (!is.null(voters)) {
    return(bridge_pool(voters, first, second, is_xy, call))
  }
  bridge <- if (is_xy) bridge_xy else bridge_formula
  bridge(first, second, "classification", call)
}

# The weights of the rows that have a label, summing to 1, or NULL.
case_weights <- function(quosure, data, bridged, call) {
  if (rlang::quo_is_null(quosure)) {
    return(NULL)
  }
  columns <- if (is.data.frame(data)) as.list(data)
  columns <- columns[intersect(names(columns), variable_names(quosure))]
  weights <- with_context(
    rlang::eval_tidy(quosure, columns), "`weights` could not be found.", call
  )
  if (is.null(weights)) {
    return(NULL)
  }
  size <- length(bridged$response) + bridged$dropped
  if (length(weights) == size && is.atomic(weights) && bridged$dropped > 0) {
    weights <- weights[bridged$kept]
    size <- length(weights)
  }
  if (is.atomic(weights)) weights <- plain_column(weights)
  check_weights(weights, size, "weights", call)
}

# SAMME's weights depend on the number of classes, so a class whose rows all
# have weight 0 must not count as one. Its rows stay, to be recognised later.
drop_weightless_classes <- function(bridged, weights, call) {
  y <- bridged$response[weights > 0]
  if (!is.null(weights) && any(tabulate(y, nlevels(y)) == 0)) {
    name <- bridged$blueprint$response_name
    bridged$blueprint$classes <- levels(
      suppressWarnings(check_classes(y, "factor", name, call))
    )
  }
  bridged
}

run_boosting <- function(bridged, weights, voters, settings, threads, call) {
  x <- bridged$predictors
  y <- bridged$response
  if (any(weights == 0)) {
    x <- x[weights > 0, , drop = FALSE]
    y <- factor(y[weights > 0], bridged$blueprint$classes)
    weights <- weights[weights > 0]
  }
  progress <- progress_reporter("Boosting")
  boosted <- with_core(cpp_boost(
    x, y, nlevels(y), as.double(weights), voters$trees, settings$depth,
    settings$max_rounds, settings$learning_rate, threads, progress
  ), call)
  if (length(boosted$chosen) == 0) {
    stop_pacbayes(
      c(
        "No voter does better than chance in the first round, so there is
         nothing to boost.",
        i = if (is.null(voters)) {
          "Try a larger {.arg depth}, or predictors that say more of the class."
        } else {
          "Try another pool as {.arg voters}."
        }
      ),
      call = call
    )
  }
  boosted
}
