#include "voters/validation.h"

#include <utility>

#include "support/groups.h"
#include "voters/router.h"

namespace pacbayes::voters {

Validation::Validation(Table table, const Labels& labels, const std::vector<double>& weights,
                       std::size_t patience, Team& team, Monitor& monitor)
    : table_(std::move(table)),
      classes_(labels.classes),
      patience_(patience),
      team_(team),
      calibrator_(labels, weights, team, monitor),
      scores_(table_.rows * classes_) {}

bool Validation::add_picked(const Forest& pool, std::size_t tree, double weight) {
  team_.run(groups_of(Router::block_rows, table_.rows), 8 * table_.rows,
            [&](std::size_t block, std::size_t) {
              Router router(pool, table_, block);
              double* scores = &scores_[router.first() * classes_];
              router.run(tree,
                         [&](Row row, int label) { scores[row * classes_ + label] += weight; });
            });
  total_ += weight;
  calibrations.push_back(calibrator_.fit(scores_, total_));
  const double loss = calibrator_.log_loss();
  // A round that only repeats the vote differs by rounding, which is no improvement. Rows that are
  // all right cannot tell two votes apart, and the longer one tends to do better on others.
  const bool is_best = patience_ == 0 || best.empty() || calibrator_.is_flawless() ||
                       loss < log_losses[best.back() - 1] - 1e-9;
  log_losses.push_back(loss);
  best.push_back(is_best ? log_losses.size() : best.back());
  if (is_best) kept_ = seen_;
  return is_best || best.size() - best.back() < patience_;
}

bool Validation::add_grown(const Forest& forest, double weight) {
  Forest last;
  last.nodes.assign(forest.nodes.data() + seen_.nodes, forest.nodes.data() + forest.nodes.size());
  last.sets.assign(forest.sets.data() + seen_.sets, forest.sets.data() + forest.sets.size());
  link_forest(last, table_, classes_);
  seen_ = {forest.nodes.size(), forest.sets.size()};
  return add_picked(last, 0, weight);
}

void Validation::keep_best(Samme& samme, Forest& grown) {
  const std::size_t rounds = best.empty() ? 0 : best.back();
  samme.vote.trees.resize(rounds);
  samme.vote.weights.resize(rounds);
  samme.errors.resize(rounds);
  grown.nodes.resize(kept_.nodes);
  grown.sets.resize(kept_.sets);
  calibrations.resize(rounds);
  best.resize(rounds);
}

}  // namespace pacbayes::voters
