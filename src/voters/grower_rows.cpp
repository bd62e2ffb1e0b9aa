// Hands a node's masses, rows and histogram down to its children, by the search's best split.
#include <algorithm>

#include "voters/grower.h"

namespace pacbayes::voters {

void Grower::divide_totals(const Branch& branch, const Histogram& histogram, Children& children) {
  const BinnedColumn& column = table_.columns[search_.best().column];
  for (std::size_t label = 0; label < table_.classes; ++label) {
    Mass left = 0;
    if (branch.totals[label] > 0) {
      const Mass* masses = &histogram[label * table_.slots + column.slot];
      for (std::size_t code = 0; code < goes_left_.size(); ++code) {
        left += masses[code] * goes_left_[code];
      }
    }
    children[0].totals[label] = left;
    children[1].totals[label] = branch.totals[label] - left;
  }
}

void Grower::divide_rows(const Branch& branch, Children& children) {
  const BinnedColumn& column = table_.columns[search_.best().column];
  std::size_t rows = 0;
  for (const Range& range : branch.ranges) rows += range.count;
  team_.run(table_.shards.size(), 3 * rows, [&](std::size_t shard, std::size_t worker) {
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
// split parts the classes, so this reads far fewer rows than the smaller child has.
void Grower::divide_histogram(const Branch& branch, const Histogram& histogram,
                              Children& children) {
  const std::size_t slots = table_.slots;
  for (Branch& child : children) child.histogram.resize(histogram.size());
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
    if (branch.totals[label] > 0) std::fill_n(targets_[label], slots, 0);
  }
  const double* weights = sample_->weights.data();
  accumulator_.add(lists_, targets_, [weights](std::size_t at) { return mass_of(weights[at]); });
  for (std::size_t label = 0; label < table_.classes; ++label) {
    if (branch.totals[label] == 0) continue;
    subtract_masses(&histogram[label * slots], targets_[label], slots,
                    &children[1 - lesser(label)].histogram[label * slots]);
  }
}

}  // namespace pacbayes::voters
