// Hands a node's masses, rows and histogram down to its children, by the search's best split.
#include <algorithm>

#include "voters/grower.h"

namespace pacbayes::voters {

void Grower::gather_rows(const Branch& branch) {
  for (std::size_t shard = 0; shard < lists_.size(); ++shard) {
    lists_[shard] = {branch.ranges[shard].rows, branch.ranges[shard].count};
  }
  const double* weights = sample_->weights.data();
  pieces_.gather(table_, lists_, [weights](std::size_t at) { return mass_of(weights[at]); });
}

bool Grower::merits_histogram(const Branch& branch) const {
  const std::size_t absent = std::count(branch.totals.begin(), branch.totals.end(), Mass{0});
  return table_.merits_histogram(branch.rows(), table_.classes - absent);
}

void Grower::divide_totals(const Branch& branch, Children& children) {
  const Profile& profile = search_.best_profile();
  const NodeMasses& node = branch.screening.node;
  std::fill(children[0].totals.begin(), children[0].totals.end(), 0);
  for (std::size_t k = 0; k < node.labels.size(); ++k) {
    Mass left = 0;
    for (std::size_t entry = 0; entry < profile.size(); ++entry) {
      left += profile.masses(entry)[k] * goes_left_[profile.code(entry)];
    }
    children[0].totals[node.labels[k]] = left;
  }
  for (std::size_t label = 0; label < table_.classes; ++label) {
    children[1].totals[label] = branch.totals[label] - children[0].totals[label];
  }
}

void Grower::divide_rows(const Branch& branch, Children& children) {
  const BinnedColumn& column = table_.columns[search_.best().column];
  team_.run(table_.shards.size(), 3 * branch.rows(), [&](std::size_t shard, std::size_t worker) {
    const Range range = branch.ranges[shard];
    const std::size_t label = table_.shards[shard].label;
    std::size_t left = children[0].totals[label] == 0 ? 0 : range.count;
    if (left > 0 && children[1].totals[label] > 0) {
      const auto goes_left = [words = table_.words(column.panel) + table_.shards[shard].first,
                              side = goes_left_.data(), shift = column.shift, mask = column.mask](
                                 Row row) { return side[(words[row] >> shift) & mask]; };
      left = partition_rows(range.rows, range.count, spare_[worker].data(), goes_left);
    }
    children[0].ranges[shard] = {range.rows, left};
    children[1].ranges[shard] = {range.rows + left, range.count - left};
  });
}

// Each class is counted on the side where it has fewer rows, and subtracted for the other. A good
// split parts the classes, so this reads far fewer rows than the smaller child has. The children,
// which are at `depth`, are screened in the same pass, while each panel is in the cache.
void Grower::divide_histogram(const NodeMasses& node, Children& children, int depth) {
  const std::size_t slots = table_.slots;
  for (Branch& child : children) child.histogram.resize(table_.classes * slots);
  std::fill(surplus_.begin(), surplus_.end(), 0);
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    surplus_[table_.shards[shard].label] +=
        static_cast<std::ptrdiff_t>(children[0].ranges[shard].count) -
        static_cast<std::ptrdiff_t>(children[1].ranges[shard].count);
  }
  const auto lesser = [&](std::size_t label) -> std::size_t { return surplus_[label] > 0 ? 1 : 0; };
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    const Range range = children[lesser(table_.shards[shard].label)].ranges[shard];
    lists_[shard] = {range.rows, range.count};
  }
  for (std::size_t label = 0; label < table_.classes; ++label) {
    targets_[label] = &children[lesser(label)].histogram[label * slots];
  }
  const double* weights = sample_->weights.data();
  for (Branch& child : children) {
    if (random_ != nullptr || !can_split(child, depth) || suits_one_thread(child, depth)) continue;
    child.screening.is_ahead = true;
    child.screening.node.describe(child.totals, child.rows(), child.histogram.data(), pieces_);
    screen_.start(child.screening, tolerance_);
  }
  const auto clear = [&](std::size_t index) {
    const Panel& panel = table_.panels[index];
    for (const std::size_t label : node.labels) {
      std::fill_n(targets_[label] + panel.slot, panel.size(), 0);
    }
  };
  const auto finish = [&](std::size_t index, std::size_t worker) {
    const Panel& panel = table_.panels[index];
    for (const std::size_t label : node.labels) {
      const std::size_t at = label * slots + panel.slot;
      kernel_.subtract(node.histogram + at, targets_[label] + panel.slot, panel.size(),
                       &children[1 - lesser(label)].histogram[at]);
    }
    for (Branch& child : children) {
      if (child.screening.is_ahead) screen_.screen_panel(child.screening, index, worker);
    }
  };
  const auto mass = [weights](std::size_t at) { return mass_of(weights[at]); };
  accumulator_.add(lists_, targets_, mass, clear, finish);
}

}  // namespace pacbayes::voters
