#ifndef PACBAYES_VOTERS_PREDICT_H
#define PACBAYES_VOTERS_PREDICT_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "voters/calibration.h"
#include "voters/forest.h"
#include "voters/table.h"

namespace pacbayes::voters {

// In all of these the forest is linked for the table, and matrices are column-major.

// A weighted vote: in each round, one tree of a forest and its positive weight.
struct WeightedTrees {
  std::vector<std::size_t> trees;
  std::vector<double> weights;
};

// Fills a matrix of rows by the given `trees` with 1-based classes.
void predict_trees(const Forest& forest, const std::vector<std::size_t>& trees, const Table& table,
                   int threads, Monitor& monitor, int* labels);

// How many rows each tree gets wrong. `truth` is each row's 0-based class; any other value is
// always an error.
std::vector<double> count_tree_errors(const Forest& forest, const Table& table,
                                      const std::vector<int>& truth, int threads, Monitor& monitor);

// Adds to a rows-by-classes matrix the weight that votes for each class.
void add_scores(const Forest& forest, const WeightedTrees& vote, const Table& table, int threads,
                Monitor& monitor, double* scores);

// Calibrates a matrix of scores that has that many rows.
void calibrate_scores(const Calibration& calibration, std::size_t rows, double* scores);

// How many rows the vote gets wrong after each round. A tie goes to the first class. `calibrations`
// has one for each round, or is empty for the plain vote.
std::vector<double> count_vote_errors(const Forest& forest, const WeightedTrees& vote,
                                      const std::vector<Calibration>& calibrations,
                                      const Table& table, const std::vector<int>& truth,
                                      std::size_t classes, int threads, Monitor& monitor);

}  // namespace pacbayes::voters

#endif
