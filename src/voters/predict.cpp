#include "voters/predict.h"

#include <algorithm>

#include "support/groups.h"
#include "support/parallel.h"
#include "voters/router.h"

namespace pacbayes::voters {
namespace {

// Calls work(router, step, worker) for each step in [0, steps), in order, on each block of rows.
template <typename Work>
void for_each_block(const Forest& forest, const Table& table, std::size_t steps, int threads,
                    Monitor& monitor, const Work& work) {
  const bool is_small = table.rows * steps < 200000;
  parallel_for(groups_of(Router::block_rows, table.rows), is_small ? 1 : threads, monitor,
               [&](std::size_t block, std::size_t worker) {
                 Router router(forest, table, block);
                 for (std::size_t step = 0; step < steps; ++step) {
                   work(router, step, worker);
                   if (worker == 0 && step % 1024 == 1023) monitor.tick();
                 }
               });
}

// The sum over all blocks of count(router, step, worker), for each step.
template <typename Count>
std::vector<double> sum_over_blocks(const Forest& forest, const Table& table, std::size_t steps,
                                    int threads, Monitor& monitor, const Count& count) {
  std::vector<std::vector<double>> parts(threads);
  for_each_block(forest, table, steps, threads, monitor,
                 [&](Router& router, std::size_t step, std::size_t worker) {
                   parts[worker].resize(steps);
                   parts[worker][step] += static_cast<double>(count(router, step, worker));
                 });
  std::vector<double> sums(steps);
  for (const std::vector<double>& part : parts) {
    for (std::size_t step = 0; step < part.size(); ++step) sums[step] += part[step];
  }
  return sums;
}

int calibrated_leader(const Calibration& calibration, const double* scores) {
  std::size_t leader = 0;
  double top = calibration.apply(scores[0], 0);
  for (std::size_t label = 1; label < calibration.shifts.size(); ++label) {
    const double score = calibration.apply(scores[label], label);
    if (score > top) {
      top = score;
      leader = label;
    }
  }
  return static_cast<int>(leader);
}

}  // namespace

void predict_trees(const Forest& forest, const std::vector<std::size_t>& trees, const Table& table,
                   int threads, Monitor& monitor, int* labels) {
  for_each_block(forest, table, trees.size(), threads, monitor,
                 [&](Router& router, std::size_t k, std::size_t) {
                   int* out = labels + k * table.rows + router.first();
                   router.run(trees[k], [out](Row row, int label) { out[row] = label + 1; });
                 });
}

std::vector<double> count_tree_errors(const Forest& forest, const Table& table,
                                      const std::vector<int>& truth, int threads,
                                      Monitor& monitor) {
  return sum_over_blocks(forest, table, forest.roots.size(), threads, monitor,
                         [&](Router& router, std::size_t tree, std::size_t) {
                           const int* own = &truth[router.first()];
                           std::size_t wrong = 0;
                           router.run(tree,
                                      [&](Row row, int label) { wrong += own[row] != label; });
                           return wrong;
                         });
}

void add_scores(const Forest& forest, const WeightedTrees& vote, const Table& table, int threads,
                Monitor& monitor, double* scores) {
  const std::size_t rows = table.rows;
  for_each_block(forest, table, vote.trees.size(), threads, monitor,
                 [&](Router& router, std::size_t round, std::size_t) {
                   double* out = scores + router.first();
                   const double weight = vote.weights[round];
                   router.run(vote.trees[round],
                              [=](Row row, int label) { out[label * rows + row] += weight; });
                 });
}

void calibrate_scores(const Calibration& calibration, std::size_t rows, double* scores) {
  for (std::size_t label = 0; label < calibration.shifts.size(); ++label) {
    double* column = scores + label * rows;
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = calibration.apply(column[row], label);
    }
  }
}

std::vector<double> count_vote_errors(const Forest& forest, const WeightedTrees& vote,
                                      const std::vector<Calibration>& calibrations,
                                      const Table& table, const std::vector<int>& truth,
                                      std::size_t classes, int threads, Monitor& monitor) {
  std::vector<std::vector<double>> scores(threads);
  std::vector<int> leaders(table.rows);
  const auto count = [&](Router& router, std::size_t round, std::size_t worker) {
    if (round == 0) scores[worker].assign(router.size() * classes, 0);
    std::size_t wrong = 0;
    router.run(vote.trees[round], [&](Row row, int label) {
      double* score = &scores[worker][row * classes];
      int& leader = leaders[router.first() + row];
      score[label] += vote.weights[round];
      if (!calibrations.empty()) {
        leader = calibrated_leader(calibrations[round], score);
      } else if (score[label] > score[leader] ||
                 (score[label] == score[leader] && label < leader)) {
        // Plain scores only rise, so only the class just voted for can take the lead.
        leader = label;
      }
      wrong += leader != truth[router.first() + row];
    });
    return wrong;
  };
  return sum_over_blocks(forest, table, vote.trees.size(), threads, monitor, count);
}

}  // namespace pacbayes::voters
