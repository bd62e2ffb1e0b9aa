#include "votes/imported_tree.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "support/parallel.h"
#include "support/require.h"

namespace pacbayes {
namespace {

constexpr std::size_t block_rows = 2048;

constexpr const char* damaged = "The forest's trees are damaged.";

// `value` as an index in [first, end).
std::size_t as_index(double value, std::size_t first, std::size_t end) {
  require(value >= static_cast<double>(first) && value < static_cast<double>(end), damaged);
  return static_cast<std::size_t>(static_cast<std::int64_t>(value));
}

bool is_in_set(double code, double mask) {
  require(mask >= 0 && mask < 0x1p64, damaged);
  if (std::isnan(code)) code = 1;
  if (code < 1 || code > 64) return false;
  return ((static_cast<std::uint64_t>(mask) >> (static_cast<unsigned>(code) - 1)) & 1U) != 0;
}

double next_node(const ImportedTree& tree, std::size_t node, double value, bool is_set) {
  if (is_set) return is_in_set(value, tree.split[node]) ? tree.right[node] : tree.left[node];
  if (std::isnan(value) && tree.missing != nullptr && tree.missing[node] > 0) {
    return tree.missing[node];
  }
  // An index in place of a branch, which would be mispredicted half of the time.
  const std::array<double, 2> children{tree.left[node], tree.right[node]};
  return children[static_cast<std::size_t>(value > tree.split[node])];
}

}  // namespace

void find_leaves(const ImportedTree& tree, const double* x, std::size_t rows, std::size_t columns,
                 int* leaves, int threads, Monitor& monitor) {
  require(tree.nodes > 0, damaged);
  // All the rows of a block go down one step at a time, so that their waits for memory overlap.
  const auto route_block = [&](std::size_t block, std::size_t /*worker*/) {
    const std::size_t first = block * block_rows;
    std::size_t count = std::min(block_rows, rows - first);
    std::array<std::size_t, block_rows> moving{};
    std::iota(moving.begin(), moving.end(), first);
    std::fill_n(leaves + first, count, 1);
    if (tree.left[0] == 0) return;
    while (count > 0) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = moving[i];
        const std::size_t node = leaves[row] - 1;
        const std::size_t column = as_index(tree.column[node], 0, columns);
        const double child =
            next_node(tree, node, x[column * rows + row], tree.is_set[column] != 0);
        const std::size_t next = as_index(child, node + 1, tree.nodes);
        leaves[row] = static_cast<int>(next) + 1;
        moving[kept] = row;
        kept += static_cast<std::size_t>(tree.left[next] != 0);
      }
      count = kept;
    }
  };
  parallel_for((rows + block_rows - 1) / block_rows, threads, monitor, route_block);
}

}  // namespace pacbayes
