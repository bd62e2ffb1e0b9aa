#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "r_trees.h"
#include "support/require.h"
#include "voters/boost.h"
#include "voters/gain_bounds.h"
#include "voters/random_trees.h"
#include "voters/validation.h"

using namespace pacbayes;
using namespace pacbayes::voters;

namespace {

Rcpp::List write_rounds(const Samme& samme, SEXP trees) {
  Rcpp::IntegerVector chosen(samme.vote.trees.begin(), samme.vote.trees.end());
  for (int& tree : chosen) ++tree;
  const char* const reasons[] = {"rounds", "perfect", "chance", "validation"};
  return Rcpp::List::create(Rcpp::Named("trees") = trees, Rcpp::Named("chosen") = chosen,
                            Rcpp::Named("weights") = samme.vote.weights,
                            Rcpp::Named("errors") = samme.errors,
                            Rcpp::Named("stopped") = reasons[static_cast<int>(samme.stop)]);
}

Rcpp::List write_validation(const Validation& validation, int classes) {
  const auto rounds = static_cast<int>(validation.calibrations.size());
  Rcpp::NumericVector scale(rounds);
  Rcpp::NumericMatrix shift(rounds, classes);
  for (int round = 0; round < rounds; ++round) {
    scale[round] = validation.calibrations[round].scale;
    for (int k = 0; k < classes; ++k) shift(round, k) = validation.calibrations[round].shifts[k];
  }
  return Rcpp::List::create(
      Rcpp::Named("log_loss") = validation.log_losses,
      Rcpp::Named("best") = Rcpp::IntegerVector(validation.best.begin(), validation.best.end()),
      Rcpp::Named("scale") = scale, Rcpp::Named("shift") = shift);
}

// Those of the first `rounds` rounds, from a fit's `validation`, or none if that is NULL.
std::vector<Calibration> read_calibrations(SEXP validation, int rounds, int classes) {
  if (Rf_isNull(validation)) return {};
  const Rcpp::List fields(validation);
  const Rcpp::NumericVector scale = fields["scale"];
  const Rcpp::NumericMatrix shift = fields["shift"];
  const auto is_finite = [](double x) { return std::isfinite(x); };
  if (rounds < 1 || scale.size() < rounds || shift.nrow() < rounds || shift.ncol() != classes ||
      !std::all_of(scale.begin(), scale.end(), is_finite) ||
      !std::all_of(shift.begin(), shift.end(), is_finite)) {
    throw std::invalid_argument("The object is damaged: its calibration is not as made.");
  }
  std::vector<Calibration> calibrations(rounds);
  for (int round = 0; round < rounds; ++round) {
    calibrations[round].scale = scale[round];
    for (int k = 0; k < classes; ++k) calibrations[round].shifts.push_back(shift(round, k));
  }
  return calibrations;
}

struct WeightedRows {
  Table table;
  Labels labels;
  std::vector<double> weights;
};

// A list of predictors `x`, classes `y`, and `weights` that are empty for equal ones.
WeightedRows read_rows(const Rcpp::List& rows, int classes) {
  const Rcpp::IntegerVector truth = rows["y"];
  const Table table = read_table(rows["x"], static_cast<int>(truth.size()));
  const auto weights = Rcpp::as<std::vector<double>>(rows["weights"]);
  if (!weights.empty() && weights.size() != table.rows) {
    throw std::invalid_argument("Each row needs one weight.");
  }
  return {table, read_labels(truth, classes, table), weights};
}

}  // namespace

// Grows trees of that depth where `pool` is NULL. For `boosted`, and for `held_out` unless it is
// NULL, see read_rows(). Gives the `rounds` and the `validation`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_boost(const Rcpp::List& boosted, SEXP held_out, int classes, SEXP pool, int depth,
                     int rounds, double learning_rate, int patience, int threads, SEXP progress) {
  const WeightedRows rows = read_rows(boosted, classes);
  const bool grows = Rf_isNull(pool);
  const Forest picked = grows ? Forest() : read_forest(pool, rows.table, classes);
  Forest grown;
  Monitor monitor = r_monitor(progress);
  BoostSettings settings{static_cast<std::size_t>(rounds), learning_rate, nullptr};
  // A thread needs about 40,000 cells to itself before it gains more than it costs.
  const std::size_t width = grows ? std::max(rows.table.columns.size(), rows.labels.classes) : 40;
  Team team(std::min<std::size_t>(threads, rows.table.rows * width / 40000));
  std::unique_ptr<Validation> validation;
  if (!Rf_isNull(held_out)) {
    const WeightedRows held = read_rows(held_out, classes);
    // Throws unless the pool can be run on these rows too.
    if (!grows) read_forest(pool, held.table, classes);
    validation = std::make_unique<Validation>(held.table, held.labels, held.weights, patience, team,
                                              monitor);
    settings.wants_more = [&](std::size_t tree, double weight) {
      return grows ? validation->add_grown(grown, weight)
                   : validation->add_picked(picked, tree, weight);
    };
  }
  Samme samme =
      grows ? boost_trees(rows.table, rows.labels, rows.weights, depth, settings, team, monitor,
                          grown)
            : boost_pool(picked, rows.table, rows.labels, rows.weights, settings, team, monitor);
  Rcpp::RObject judged;
  if (validation) {
    validation->keep_best(samme, grown);
    judged = write_validation(*validation, classes);
  }
  Rcpp::RObject trees;
  if (grows) trees = write_forest(grown);
  return Rcpp::List::create(Rcpp::Named("rounds") = write_rounds(samme, trees),
                            Rcpp::Named("validation") = judged);
}

// `votes` has a column for each of the `rows` of read_rows(), which sums to 1.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_calibrate(const Rcpp::List& rows, const Rcpp::NumericMatrix& votes) {
  const WeightedRows held = read_rows(rows, votes.nrow());
  require(static_cast<std::size_t>(votes.ncol()) == held.table.rows, "Each row needs one vote.");
  Monitor monitor = r_monitor();
  Team serial(1);
  const Calibration found =
      Calibrator(held.labels, held.weights, serial, monitor).fit({votes.begin(), votes.end()}, 1);
  return Rcpp::List::create(Rcpp::Named("scale") = found.scale,
                            Rcpp::Named("shift") = found.shifts);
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
  for (const PanelKernel& kernel : panel_kernels()) {
    gains[kernel.name] = kernel.gains(
        {lines.data(), totals.data(), classes, size / Panel::most_lanes, has_missing, is_coarse});
  }
  return Rcpp::List::create(Rcpp::Named("gains") = gains,
                            Rcpp::Named("error") = gain_error(total, classes));
}

// For tests: whole - part, by each kernel that this processor can run.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_subtract_masses(const Rcpp::NumericVector& whole, const Rcpp::NumericVector& part) {
  require(whole.size() == part.size() && whole.size() % 2 == 0, "The masses must come in pairs.");
  const std::vector<Mass> from(whole.begin(), whole.end());
  const std::vector<Mass> taken(part.begin(), part.end());
  Rcpp::List rests;
  for (const PanelKernel& kernel : panel_kernels()) {
    std::vector<Mass> rest(from.size());
    kernel.subtract(from.data(), taken.data(), rest.size(), rest.data());
    rests[kernel.name] = std::vector<double>(rest.begin(), rest.end());
  }
  return rests;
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
                                     const Rcpp::NumericVector& weights, SEXP validation,
                                     SEXP predictors, int rows, int threads, SEXP progress) {
  const Table table = read_table(predictors, rows);
  const Forest forest = read_forest(trees, table, classes);
  Rcpp::NumericMatrix scores(rows, classes);
  Monitor monitor = r_monitor(progress);
  add_scores(forest, read_vote(chosen, weights, forest), table, threads, monitor, scores.begin());
  const auto calibrations = read_calibrations(validation, static_cast<int>(chosen.size()), classes);
  if (!calibrations.empty()) calibrate_scores(calibrations.back(), table.rows, scores.begin());
  return scores;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_boost_errors(const Rcpp::List& trees, int classes,
                                     const Rcpp::IntegerVector& chosen,
                                     const Rcpp::NumericVector& weights, SEXP validation,
                                     SEXP predictors, const Rcpp::IntegerVector& truth, int threads,
                                     SEXP progress) {
  const Table table = read_table(predictors, static_cast<int>(truth.size()));
  const Forest forest = read_forest(trees, table, classes);
  Monitor monitor = r_monitor(progress);
  const auto calibrations = read_calibrations(validation, static_cast<int>(chosen.size()), classes);
  return count_vote_errors(forest, read_vote(chosen, weights, forest), calibrations, table,
                           read_truth(truth, table), classes, threads, monitor);
}
