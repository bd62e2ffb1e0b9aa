#ifndef PACBAYES_VOTERS_ROUTER_H
#define PACBAYES_VOTERS_ROUTER_H

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <numeric>

#include "voters/forest.h"
#include "voters/partition.h"
#include "voters/table.h"

namespace pacbayes::voters {

// Sends one block of a table's rows down trees, a node at a time, so that each test is a tight
// loop over one column. The forest must be linked for the table.
class Router {
 public:
  static constexpr std::size_t block_rows = 1024;

  Router(const Forest& forest, const Table& table, std::size_t block)
      : forest_(forest),
        table_(table),
        first_(block * block_rows),
        size_(std::min(block_rows, table.rows - first_)) {
    std::iota(all_.begin(), all_.end(), Row{0});
  }

  std::size_t first() const { return first_; }
  std::size_t size() const { return size_; }

  // Calls vote(row, label) once for each row, counted from the start of the block.
  template <typename Vote>
  void run(std::size_t tree, const Vote& vote) {
    std::copy_n(all_.begin(), size_, rows_.begin());
    descend(forest_.roots[tree], rows_.data(), size_, vote);
  }

 private:
  template <typename Vote>
  void descend(std::size_t index, Row* rows, std::size_t count, const Vote& vote) {
    if (count == 0) return;
    const Node& node = forest_.nodes[index];
    if (node.is_leaf()) {
      const int label = node.label;
      for (std::size_t i = 0; i < count; ++i) vote(rows[i], label);
      return;
    }
    const std::size_t left = split(node, rows, count);
    descend(index + 1, rows, left, vote);
    descend(node.right, rows + left, count - left, vote);
  }

  std::size_t split(const Node& node, Row* rows, std::size_t count) {
    const Column& column = table_.columns[node.column];
    const double threshold = node.threshold;
    const auto by = [&](auto test) { return partition_rows(rows, count, spare_.data(), test); };
    if (column.doubles != nullptr) {
      const double* x = column.doubles + first_;
      if (node.missing_left) return by([=](Row row) { return !(x[row] > threshold); });
      return by([=](Row row) { return x[row] <= threshold; });
    }
    const int* x = column.integers + first_;
    if (node.has_set()) {
      const std::uint8_t* set = &forest_.sets[node.set];
      const std::size_t levels = column.levels;
      return by([=](Row row) {
        const auto code = static_cast<std::size_t>(x[row]);
        const std::size_t bit = code <= levels ? code : 0;
        return (set[bit / 8] >> (bit % 8)) & 1U;
      });
    }
    const bool missing_left = node.missing_left;
    return by([=](Row row) { return x[row] == INT_MIN ? missing_left : x[row] <= threshold; });
  }

  const Forest& forest_;
  const Table& table_;
  std::size_t first_;
  std::size_t size_;
  std::array<Row, block_rows> all_{};
  std::array<Row, block_rows> rows_{};
  std::array<Row, block_rows> spare_{};
};

}  // namespace pacbayes::voters

#endif
