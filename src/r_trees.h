#ifndef PACBAYES_R_TREES_H
#define PACBAYES_R_TREES_H

#include <vector>

#include "r_support.h"
#include "voters/forest.h"
#include "voters/predict.h"
#include "voters/table.h"

// Tables and trees, between R and the core. Each reader throws on what the core could not run.
namespace pacbayes::voters {

// A view of the bridge's predictors: a numeric matrix, or a data frame that may hold matrices.
Table read_table(SEXP predictors, int rows);

// 1-based classes as 0-based ones, with -1 for NA.
std::vector<int> read_truth(const Rcpp::IntegerVector& truth, const Table& table);

// The same for training, which needs rows, columns and a class for every row.
Labels read_labels(const Rcpp::IntegerVector& truth, int classes, const Table& table);

Forest read_forest(const Rcpp::List& trees, const Table& table, int classes);
Rcpp::List write_forest(const Forest& forest);

WeightedTrees read_vote(const Rcpp::IntegerVector& chosen, const Rcpp::NumericVector& weights,
                        const Forest& forest);

}  // namespace pacbayes::voters

#endif
