#include "r_trees.h"

#include <algorithm>

#include "support/require.h"

namespace pacbayes::voters {
namespace {

void add_columns(SEXP values, Table& table) {
  const std::size_t width = Rf_isMatrix(values) ? Rf_ncols(values) : 1;
  const int type = TYPEOF(values);
  require(type == REALSXP || type == INTSXP || type == LGLSXP,
          "A column is neither numeric nor a factor.");
  require(static_cast<std::size_t>(Rf_xlength(values)) == width * table.rows,
          "The columns differ in length.");
  for (std::size_t j = 0; j < width; ++j) {
    Column column;
    if (type == REALSXP) {
      column.doubles = REAL_RO(values) + j * table.rows;
    } else {
      column.integers = (type == INTSXP ? INTEGER_RO(values) : LOGICAL_RO(values)) + j * table.rows;
      if (Rf_isFactor(values) && !Rf_inherits(values, "ordered")) {
        column.levels = Rf_xlength(Rf_getAttrib(values, R_LevelsSymbol));
      }
    }
    table.columns.push_back(column);
  }
}

int zero_based(int index) { return index > 0 ? index - 1 : -1; }

}  // namespace

Table read_table(SEXP predictors, int rows) {
  Table table;
  table.rows = std::max(rows, 0);
  if (TYPEOF(predictors) != VECSXP) {
    add_columns(predictors, table);
    return table;
  }
  for (R_xlen_t j = 0; j < Rf_xlength(predictors); ++j) {
    add_columns(VECTOR_ELT(predictors, j), table);
  }
  return table;
}

std::vector<int> read_truth(const Rcpp::IntegerVector& truth, const Table& table) {
  require(static_cast<std::size_t>(truth.size()) == table.rows, "Each row needs one label.");
  std::vector<int> labels(table.rows);
  std::transform(truth.begin(), truth.end(), labels.begin(), zero_based);
  return labels;
}

Labels read_labels(const Rcpp::IntegerVector& truth, int classes, const Table& table) {
  require(table.rows > 0 && !table.columns.empty(), "There are no rows or no predictors.");
  Labels labels{read_truth(truth, table), static_cast<std::size_t>(classes)};
  const auto is_class = [classes](int label) { return label >= 0 && label < classes; };
  require(classes > 1 && std::all_of(labels.of_row.begin(), labels.of_row.end(), is_class),
          "A label is not one of the classes.");
  return labels;
}

Forest read_forest(const Rcpp::List& trees, const Table& table, int classes) {
  const char* damaged = "The object is damaged: its trees are not as made.";
  const Rcpp::IntegerVector column = trees["column"];
  const Rcpp::NumericVector threshold = trees["threshold"];
  const Rcpp::LogicalVector missing_left = trees["missing_left"];
  const Rcpp::IntegerVector label = trees["label"];
  const Rcpp::RawVector sets = trees["level_sets"];
  const R_xlen_t size = column.size();
  require(size > 0 && threshold.size() == size && missing_left.size() == size &&
              label.size() == size && classes > 0,
          damaged);
  Forest forest;
  forest.nodes.resize(size);
  for (R_xlen_t i = 0; i < size; ++i) {
    Node& node = forest.nodes[i];
    node.column = zero_based(column[i]);
    node.label = zero_based(label[i]);
    node.threshold = threshold[i];
    node.missing_left = missing_left[i] == TRUE;
  }
  forest.sets.assign(sets.begin(), sets.end());
  link_forest(forest, table, classes);
  return forest;
}

Rcpp::List write_forest(const Forest& forest) {
  const auto size = static_cast<R_xlen_t>(forest.nodes.size());
  Rcpp::IntegerVector tree(size);
  Rcpp::IntegerVector column(size);
  Rcpp::NumericVector threshold(size);
  Rcpp::LogicalVector missing_left(size);
  Rcpp::IntegerVector label(size);
  Rcpp::NumericVector gain(size);
  int trees = 0;
  int unfilled = 0;  // Places for a node that the tree in hand still has.
  for (R_xlen_t i = 0; i < size; ++i) {
    const Node& node = forest.nodes[i];
    if (unfilled == 0) {
      ++trees;
      unfilled = 1;
    }
    unfilled += node.is_leaf() ? -1 : 1;
    tree[i] = trees;
    column[i] = node.is_leaf() ? NA_INTEGER : node.column + 1;
    threshold[i] = node.is_leaf() || node.has_set() ? NA_REAL : node.threshold;
    missing_left[i] = node.is_leaf() ? NA_LOGICAL : static_cast<int>(node.missing_left);
    label[i] = node.is_leaf() ? node.label + 1 : NA_INTEGER;
    gain[i] = node.gain;
  }
  return Rcpp::List::create(
      Rcpp::Named("tree") = tree, Rcpp::Named("column") = column,
      Rcpp::Named("threshold") = threshold, Rcpp::Named("missing_left") = missing_left,
      Rcpp::Named("label") = label, Rcpp::Named("gain") = gain,
      Rcpp::Named("level_sets") = Rcpp::RawVector(forest.sets.begin(), forest.sets.end()));
}

WeightedTrees read_vote(const Rcpp::IntegerVector& chosen, const Rcpp::NumericVector& weights,
                        const Forest& forest) {
  const char* damaged = "The object is damaged: its rounds do not match its trees.";
  require(chosen.size() == weights.size(), damaged);
  WeightedTrees vote;
  vote.weights.assign(weights.begin(), weights.end());
  for (const int tree : chosen) {
    require(tree > 0 && static_cast<std::size_t>(tree) <= forest.roots.size(), damaged);
    vote.trees.push_back(tree - 1);
  }
  return vote;
}

}  // namespace pacbayes::voters
