#ifndef PACBAYES_VOTERS_OPEN_NODE_H
#define PACBAYES_VOTERS_OPEN_NODE_H

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <vector>

#include "voters/histogram.h"
#include "voters/screen.h"

namespace pacbayes::voters {

// Rows of one shard, which may be reordered in place.
struct RowRange {
  Row* rows = nullptr;
  std::size_t count = 0;
};

// A node that is yet to be split or made a leaf. Masses within `tolerance` of each other are ties.
struct OpenNode {
  explicit OpenNode(const BinnedTable& table)
      : ranges(table.shards.size()), totals(table.classes) {}

  std::size_t rows() const {
    std::size_t count = 0;
    for (const RowRange& range : ranges) count += range.count;
    return count;
  }

  Mass mass() const { return std::accumulate(totals.begin(), totals.end(), Mass{0}); }
  Mass heaviest() const { return *std::max_element(totals.begin(), totals.end()); }

  int majority_class(double tolerance) const {
    const auto is_tied = [&, most = heaviest()](Mass total) {
      return total > 0 && static_cast<double>(most - total) <= tolerance;
    };
    return static_cast<int>(std::find_if(totals.begin(), totals.end(), is_tied) - totals.begin());
  }

  bool merits_histogram(const BinnedTable& table) const {
    const std::size_t absent = std::count(totals.begin(), totals.end(), Mass{0});
    return table.merits_histogram(rows(), table.classes - absent);
  }

  std::vector<RowRange> ranges;  // Its rows in each shard.
  std::vector<Mass> totals;      // Its mass in each class.
  Histogram histogram;           // Kept up only for the classes that it has.
  Screening screening;
};

using Children = std::array<OpenNode, 2>;

}  // namespace pacbayes::voters

#endif
