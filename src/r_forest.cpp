#include "r_support.h"
#include "support/require.h"
#include "votes/imported_tree.h"

// `tree` is as R/vote-forest.R describes it.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_tree_leaves(const Rcpp::List& tree, const Rcpp::LogicalVector& is_set,
                                    const Rcpp::NumericMatrix& x, int threads) {
  const Rcpp::NumericVector column = tree["column"], left = tree["left"], right = tree["right"],
                            missing = tree["missing"], split = tree["split"];
  const R_xlen_t nodes = column.size();
  pacbayes::require(left.size() == nodes && right.size() == nodes && split.size() == nodes &&
                        is_set.size() == x.ncol(),
                    "The forest's trees are damaged.");
  const pacbayes::ImportedTree view{static_cast<std::size_t>(nodes),
                                    column.begin(),
                                    left.begin(),
                                    right.begin(),
                                    missing.size() == nodes ? missing.begin() : nullptr,
                                    split.begin(),
                                    is_set.begin()};
  Rcpp::IntegerVector leaves(x.nrow());
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::find_leaves(view, x.begin(), x.nrow(), x.ncol(), leaves.begin(), threads, monitor);
  return leaves;
}
