#include <stdexcept>

#include "r_support.h"
#include "votes/forest.h"

// `trees` is as R/forest-trees.R describes it.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix cpp_forest_leaves(const Rcpp::List& trees, const Rcpp::NumericMatrix& x,
                                      int threads, SEXP progress) {
  const Rcpp::IntegerVector roots = trees["roots"], column = trees["column"], left = trees["left"],
                            right = trees["right"], missing = trees["missing"];
  const Rcpp::NumericVector split = trees["split"];
  const Rcpp::LogicalVector is_set = trees["is_set"];
  const R_xlen_t nodes = column.size();
  if (left.size() != nodes || right.size() != nodes || missing.size() != nodes ||
      split.size() != nodes || is_set.size() != x.ncol()) {
    throw std::invalid_argument("The forest's trees are damaged.");
  }
  const pacbayes::Forest forest{static_cast<std::size_t>(nodes),
                                static_cast<std::size_t>(roots.size()),
                                roots.begin(),
                                column.begin(),
                                left.begin(),
                                right.begin(),
                                missing.begin(),
                                split.begin(),
                                is_set.begin()};
  Rcpp::IntegerMatrix leaves(x.nrow(), static_cast<int>(roots.size()));
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  pacbayes::find_leaves(forest, x.begin(), x.nrow(), x.ncol(), leaves.begin(), threads, monitor);
  return leaves;
}
