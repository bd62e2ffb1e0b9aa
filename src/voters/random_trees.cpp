#include "voters/random_trees.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "support/parallel.h"
#include "voters/grower.h"

namespace pacbayes::voters {
namespace {

// One thread's means of growing trees on random rows. Between trees, all weights are 0.
class RandomGrower {
 public:
  RandomGrower(const BinnedTable& table, const RandomTreeSettings& settings, Monitor* monitor)
      : table_(table),
        settings_(settings),
        monitor_(monitor != nullptr ? *monitor : silent_),
        grower_(table, settings.depth, serial_, monitor_),
        sample_(table, std::min(settings.sample_size, table.rows), serial_) {}

  void grow(std::size_t tree, Forest& forest) {
    Random random(settings_.seed, tree);
    draw_rows(random);
    const double* weights = sample_.weights.data();
    std::fill(sample_.histogram.begin(), sample_.histogram.end(), 0);
    sample_.count(sample_.lists, [weights](std::size_t at) { return mass_of(weights[at]); });
    grower_.grow(sample_, forest, &random, settings_.mtry);
    for (const std::size_t at : drawn_) sample_.weights[at] = 0;
  }

 private:
  void draw_rows(Random& random) {
    const double weight = least_total_weight / static_cast<double>(settings_.sample_size);
    drawn_.clear();
    for (std::size_t draw = 1; draw <= settings_.sample_size; ++draw) {
      const std::size_t at = table_.position[random.index(table_.rows)];
      if (sample_.weights[at] == 0) drawn_.push_back(at);
      sample_.weights[at] += weight;
      if (draw % 65536 == 0) monitor_.tick();
    }
    std::sort(drawn_.begin(), drawn_.end());
    rows_.resize(drawn_.size());
    std::size_t next = 0;
    for (std::size_t index = 0; index < table_.shards.size(); ++index) {
      const Shard& shard = table_.shards[index];
      const std::size_t start = next;
      for (; next < drawn_.size() && drawn_[next] < shard.first + shard.size; ++next) {
        rows_[next] = static_cast<Row>(drawn_[next] - shard.first);
      }
      sample_.lists[index] = {rows_.data() + start, next - start};
    }
  }

  const BinnedTable& table_;
  const RandomTreeSettings& settings_;
  Monitor silent_;
  Monitor& monitor_;
  Team serial_{1};
  Grower grower_;
  Sample sample_;
  std::vector<std::size_t> drawn_;
  std::vector<Row> rows_;
};

}  // namespace

Forest grow_random_trees(const Table& table, const Labels& labels,
                         const RandomTreeSettings& settings, Monitor& monitor) {
  Monitor binning([&](double) { monitor.tick(); });
  const bool is_small =
      settings.trees * settings.sample_size < 10000 && table.rows * table.columns.size() < 50000;
  Team team(is_small ? 1 : settings.threads);
  const BinnedTable binned(table, labels, team, binning);
  std::vector<std::unique_ptr<RandomGrower>> growers(team.size());
  std::vector<Forest> trees(settings.trees);
  parallel_for(settings.trees, team, monitor, [&](std::size_t tree, std::size_t worker) {
    auto& own = growers[worker];
    if (!own) {
      own = std::make_unique<RandomGrower>(binned, settings, worker == 0 ? &monitor : nullptr);
    }
    own->grow(tree, trees[tree]);
  });
  Forest forest;
  for (const Forest& tree : trees) append(forest, tree);
  return forest;
}

}  // namespace pacbayes::voters
