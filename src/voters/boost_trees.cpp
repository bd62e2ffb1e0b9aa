#include <algorithm>
#include <cmath>
#include <numeric>

#include "voters/boost.h"
#include "voters/grower.h"

namespace pacbayes::voters {
namespace {

// Every training row with its current weight. A round changes the weights of its mistakes only,
// so the root's histogram is updated from those rows rather than counted again. The total then
// grows, and is scaled back when the histogram would overflow.
class BoostedRows {
 public:
  BoostedRows(const BinnedTable& table, const std::vector<double>& weights, const Grower& grower,
              Team& team)
      : table_(table),
        grower_(grower),
        team_(team),
        sample_(table, table.rows, team),
        all_rows_(std::min(table.rows, Shard::most_rows)),
        sums_(table.shards.size()) {
    std::iota(all_rows_.begin(), all_rows_.end(), Row{0});
    for (std::size_t shard = 0; shard < table.shards.size(); ++shard) {
      sample_.lists[shard] = {all_rows_.data(), table.shards[shard].size};
    }
    const double even = 1 / static_cast<double>(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
      sample_.weights[table.position[row]] = weights.empty() ? even : weights[row];
    }
    recount(least_total_weight);
  }

  const Sample& sample() const { return sample_; }

  // The weighted error of the grower's last tree.
  double error() { return weight_of(grower_.mistakes()) / total_; }

  void reweight(const Samme& samme) {
    const double factor = std::exp(samme.vote.weights.back());
    const double total = total_ * (1 + samme.errors.back() * (factor - 1));
    if (total < most_total_weight) {
      total_ = total;
      double* weights = sample_.weights.data();
      sample_.count(grower_.mistakes(), [=](std::size_t at) {
        const Mass before = mass_of(weights[at]);
        weights[at] *= factor;
        return mass_of(weights[at]) - before;
      });
      return;
    }
    // A minus sign marks the mistakes, so that one pass can tell them from the other rows.
    const double wrong = samme.wrong_factor();
    const double right = samme.right_factor();
    team_.run(sums_.size(), 3 * table_.rows, [&](std::size_t shard, std::size_t) {
      const RowList mistakes = grower_.mistakes()[shard];
      double* weights = &sample_.weights[table_.shards[shard].first];
      for (std::size_t i = 0; i < mistakes.count; ++i) weights[mistakes.rows[i]] *= -1;
      const double factors[] = {right, -wrong};
      for (std::size_t i = 0; i < table_.shards[shard].size; ++i) {
        weights[i] *= factors[weights[i] < 0 ? 1 : 0];
      }
    });
    recount(least_total_weight / total_);
  }

 private:
  // Scales all weights, and counts their histogram afresh.
  void recount(double scale) {
    double* weights = sample_.weights.data();
    std::fill(sample_.histogram.begin(), sample_.histogram.end(), 0);
    sample_.count(sample_.lists, [=](std::size_t at) {
      weights[at] = std::max(weights[at] * scale, least_weight_share * least_total_weight);
      return mass_of(weights[at]);
    });
    total_ = weight_of(sample_.lists);
  }

  // Summed by shard and then in order, so the rounding does not depend on the threads.
  double weight_of(const std::vector<RowList>& lists) {
    team_.run(sums_.size(), table_.rows, [&](std::size_t shard, std::size_t) {
      const RowList list = lists[shard];
      const double* weights = &sample_.weights[table_.shards[shard].first];
      double sum = 0;
      for (std::size_t i = 0; i < list.count; ++i) sum += weights[list.rows[i]];
      sums_[shard] = sum;
    });
    return std::accumulate(sums_.begin(), sums_.end(), 0.0);
  }

  const BinnedTable& table_;
  const Grower& grower_;
  Team& team_;
  Sample sample_;
  std::vector<Row> all_rows_;
  std::vector<double> sums_;
  double total_ = 0;
};

}  // namespace

Samme boost_trees(const Table& table, const Labels& labels, const std::vector<double>& weights,
                  int depth, const BoostSettings& settings, Team& team, Monitor& monitor,
                  Forest& forest) {
  Monitor binning([&](double) { monitor.tick(); });
  const BinnedTable binned(table, labels, team, binning);
  Grower grower(binned, depth, team, monitor);
  BoostedRows rows(binned, weights, grower, team);
  Samme samme(labels.classes, settings);
  for (std::size_t round = 0; round < settings.rounds; ++round) {
    monitor.tick(static_cast<double>(round) / static_cast<double>(settings.rounds));
    if (round > 0) rows.reweight(samme);
    const std::size_t nodes = forest.nodes.size();
    const std::size_t sets = forest.sets.size();
    grower.grow(rows.sample(), forest);
    if (samme.add(round, rows.error())) continue;
    if (samme.stop == Samme::Stop::chance) {
      forest.nodes.resize(nodes);
      forest.sets.resize(sets);
    }
    break;
  }
  return samme;
}

}  // namespace pacbayes::voters
