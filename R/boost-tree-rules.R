#' How AdaBoost's trees are grown
#'
#' The exact rules by which [adaboost()] and [tree_voters()] split nodes, bin
#' columns and break ties. You need them only to reproduce a tree.
#'
#' @section Splits:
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
#' @section Bins:
#' A column with at most 255 distinct values has a bin for each, so its splits
#' are exact. Any other is cut into at most 255 bins, without regard to weights.
#' Going up its sorted values, a bin closes halfway to the next value once it,
#' or that value alone, holds at least `m / b` of them, where `m` values and `b`
#' bins were left when it opened. Above 20,000 rows, the values are the column's
#' first 256 distinct ones and those in the rows
#' `1 + floor(n * ((0:19999 * (sqrt(5) - 1) / 2) %% 1))`.
#'
#' @section Rounding:
#' Splits are found from exact integer sums of the row weights, each rounded to
#' \eqn{2^{-54}}{2^-54} of the total or finer. Impurities, errors and weights
#' that differ by at most `1e-12` of the total weight count as equal (between
#' the voters of a pool, `1e-12` of the lesser error). No row's weight falls
#' below about `1e-290` of the total, so every voter's weight is finite.
#'
#' @examples
#' # One stump, which cuts halfway between 2 and 4.
#' stump <- adaboost(c(1, 2, 4, 8), c("a", "a", "b", "b"), depth = 1)
#' predict(stump, c(3, 3.01))
#' @name adaboost_trees
NULL
