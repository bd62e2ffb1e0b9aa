#include "votes/forest.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "support/parallel.h"

namespace pacbayes {
namespace {

constexpr std::size_t block_rows = 2048;

bool is_sound(const Forest& forest, std::size_t columns) {
  const auto is_after = [&](int child, std::size_t parent) {
    return child > 0 && static_cast<std::size_t>(child) > parent &&
           static_cast<std::size_t>(child) <= forest.nodes;
  };
  for (std::size_t tree = 0; tree < forest.trees; ++tree) {
    if (!is_after(forest.roots[tree], 0)) return false;
  }
  for (std::size_t node = 0; node < forest.nodes; ++node) {
    const int column = forest.column[node];
    if (column == 0) continue;
    if (column < 0 || static_cast<std::size_t>(column) > columns) return false;
    for (const int* children : {forest.left, forest.right, forest.missing}) {
      if (!is_after(children[node], node + 1)) return false;
    }
    const double split = forest.split[node];
    if (forest.is_set[column - 1] != 0 && !(split >= 0 && split < 0x1p64)) return false;
  }
  return true;
}

bool is_in_set(double code, double mask) {
  if (std::isnan(code)) code = 1;
  if (code < 1 || code > 64) return false;
  return ((static_cast<std::uint64_t>(mask) >> (static_cast<unsigned>(code) - 1)) & 1U) != 0;
}

int find_leaf(const Forest& forest, int node, const double* row, std::size_t stride) {
  for (int at = node - 1; forest.column[at] != 0; at = node - 1) {
    const std::size_t column = forest.column[at] - 1;
    const double value = row[column * stride];
    if (forest.is_set[column] != 0) {
      node = is_in_set(value, forest.split[at]) ? forest.right[at] : forest.left[at];
    } else if (std::isnan(value)) {
      node = forest.missing[at];
    } else {
      node = value <= forest.split[at] ? forest.left[at] : forest.right[at];
    }
  }
  return node;
}

}  // namespace

void find_leaves(const Forest& forest, const double* x, std::size_t rows, std::size_t columns,
                 int* leaves, int threads, Monitor& monitor) {
  if (!is_sound(forest, columns)) throw std::invalid_argument("The forest's trees are damaged.");
  const std::size_t blocks = (rows + block_rows - 1) / block_rows;
  const auto route_block = [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t tree = task % forest.trees;
    const std::size_t first = task / forest.trees * block_rows;
    for (std::size_t row = first; row < std::min(rows, first + block_rows); ++row) {
      leaves[tree * rows + row] = find_leaf(forest, forest.roots[tree], x + row, rows);
    }
  };
  const bool is_small = rows * forest.trees < 20000;
  parallel_for(blocks * forest.trees, is_small ? 1 : threads, monitor, route_block);
}

}  // namespace pacbayes
