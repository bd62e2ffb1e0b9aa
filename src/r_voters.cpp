#include <stdexcept>

#include "r_trees.h"
#include "voters/boost.h"
#include "voters/gain_bounds.h"
#include "voters/random_trees.h"

using namespace pacbayes;
using namespace pacbayes::voters;

namespace {

Rcpp::List write_rounds(const Samme& samme, SEXP trees) {
  Rcpp::IntegerVector chosen(samme.vote.trees.begin(), samme.vote.trees.end());
  for (int& tree : chosen) ++tree;
  const char* const reasons[] = {"rounds", "perfect", "chance"};
  return Rcpp::List::create(Rcpp::Named("trees") = trees, Rcpp::Named("chosen") = chosen,
                            Rcpp::Named("weights") = samme.vote.weights,
                            Rcpp::Named("errors") = samme.errors,
                            Rcpp::Named("stopped") = reasons[static_cast<int>(samme.stop)]);
}

}  // namespace

// Grows trees of that depth where `pool` is NULL. `weights` is empty for equal ones.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_boost(SEXP predictors, const Rcpp::IntegerVector& truth, int classes,
                     const std::vector<double>& weights, SEXP pool, int depth, int rounds,
                     double learning_rate, int threads, SEXP progress) {
  const Table table = read_table(predictors, static_cast<int>(truth.size()));
  const Labels labels = read_labels(truth, classes, table);
  if (!weights.empty() && weights.size() != table.rows) {
    throw std::invalid_argument("Each row needs one weight.");
  }
  const BoostSettings settings{static_cast<std::size_t>(rounds), learning_rate, threads};
  Monitor monitor = r_monitor(progress);
  if (!Rf_isNull(pool)) {
    const Forest forest = read_forest(pool, table, classes);
    return write_rounds(boost_pool(forest, table, labels, weights, settings, monitor), R_NilValue);
  }
  Forest forest;
  const Samme samme = boost_trees(table, labels, weights, depth, settings, monitor, forest);
  return write_rounds(samme, write_forest(forest));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_random_trees(SEXP predictors, const Rcpp::IntegerVector& truth, int classes,
                            int size, int depth, int mtry, int sample_size, bool subsets,
                            double seed, int threads, SEXP progress) {
  Table table = read_table(predictors, static_cast<int>(truth.size()));
  if (!subsets) {
    for (Column& column : table.columns) column.levels = 0;
  }
  RandomTreeSettings settings;
  settings.trees = size;
  settings.depth = depth;
  settings.mtry = mtry;
  settings.sample_size = sample_size;
  settings.seed = static_cast<std::uint64_t>(seed);
  settings.threads = threads;
  Monitor monitor = r_monitor(progress);
  return write_forest(
      grow_random_trees(table, read_labels(truth, classes, table), settings, monitor));
}

// For tests: the gains by each kernel that this processor can run, and their allowed error.
// `masses` has a column of lines for each class, and every lane sums to that class's total.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_lane_gains(const Rcpp::NumericMatrix& masses, bool has_missing, bool is_coarse) {
  const std::vector<Mass> whole(masses.begin(), masses.end());
  const std::size_t size = masses.nrow();
  const std::size_t classes = masses.ncol();
  if (size % (2 * Panel::most_lanes) != 0 || classes < 2 || classes > PanelMasses::most_classes) {
    throw std::invalid_argument("The masses are not those of a panel.");
  }
  std::vector<const Mass*> lines;
  std::vector<Mass> totals(classes);
  Mass total = 0;
  for (std::size_t k = 0; k < classes; ++k) {
    lines.push_back(whole.data() + k * size);
    for (std::size_t at = 0; at < size; at += Panel::most_lanes) totals[k] += lines[k][at];
    total += totals[k];
  }
  Rcpp::List gains;
  for (const GainKernel& kernel : gain_kernels()) {
    gains[kernel.name] = kernel.run(
        {lines.data(), totals.data(), classes, size / Panel::most_lanes, has_missing, is_coarse});
  }
  return Rcpp::List::create(Rcpp::Named("gains") = gains,
                            Rcpp::Named("error") = gain_error(total, classes));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix cpp_tree_labels(const Rcpp::List& trees, int classes, SEXP predictors, int rows,
                                    const std::vector<int>& chosen, int threads, SEXP progress) {
  const Table table = read_table(predictors, rows);
  const Forest forest = read_forest(trees, table, classes);
  std::vector<std::size_t> run;
  for (const int tree : chosen) {
    run.push_back(static_cast<std::size_t>(tree) - 1);
    if (run.back() >= forest.roots.size()) {
      throw std::invalid_argument("The object is damaged: it miscounts its trees.");
    }
  }
  Rcpp::IntegerMatrix labels = Rcpp::no_init(rows, static_cast<int>(run.size()));
  Monitor monitor = r_monitor(progress);
  predict_trees(forest, run, table, threads, monitor, labels.begin());
  return labels;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_tree_errors(const Rcpp::List& trees, int classes, SEXP predictors,
                                    const Rcpp::IntegerVector& truth, int threads, SEXP progress) {
  const Table table = read_table(predictors, static_cast<int>(truth.size()));
  Monitor monitor = r_monitor(progress);
  return count_tree_errors(read_forest(trees, table, classes), table, read_truth(truth, table),
                           threads, monitor);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_boost_scores(const Rcpp::List& trees, int classes,
                                     const Rcpp::IntegerVector& chosen,
                                     const Rcpp::NumericVector& weights, SEXP predictors, int rows,
                                     int threads, SEXP progress) {
  const Table table = read_table(predictors, rows);
  const Forest forest = read_forest(trees, table, classes);
  Rcpp::NumericMatrix scores(rows, classes);
  Monitor monitor = r_monitor(progress);
  add_scores(forest, read_vote(chosen, weights, forest), table, threads, monitor, scores.begin());
  return scores;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_boost_errors(const Rcpp::List& trees, int classes,
                                     const Rcpp::IntegerVector& chosen,
                                     const Rcpp::NumericVector& weights, SEXP predictors,
                                     const Rcpp::IntegerVector& truth, int threads, SEXP progress) {
  const Table table = read_table(predictors, static_cast<int>(truth.size()));
  const Forest forest = read_forest(trees, table, classes);
  Monitor monitor = r_monitor(progress);
  return count_vote_errors(forest, read_vote(chosen, weights, forest), table,
                           read_truth(truth, table), classes, threads, monitor);
}
