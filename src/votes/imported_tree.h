#ifndef PACBAYES_VOTES_IMPORTED_TREE_H
#define PACBAYES_VOTES_IMPORTED_TREE_H

#include <cstddef>

#include "support/monitor.h"

namespace pacbayes {

// A view of one tree of another package, with an entry for each node. Nodes and columns count from
// 0. They are doubles because ranger stores them so, and its trees are then read without a copy.
struct ImportedTree {
  std::size_t nodes = 0;
  const double* column = nullptr;
  const double* left = nullptr;  // 0 at a leaf.
  const double* right = nullptr;
  const double* missing = nullptr;  // The child for a missing number. Null or 0 means the left one.
  // A value above this goes right. Where the column is a set, it is instead a bit mask of the level
  // codes that go right, and a missing code counts as the first.
  const double* split = nullptr;
  const int* is_set = nullptr;  // One per column.
};

// Writes the leaf that each row of `x` (rows by columns) reaches to `leaves`, counting from 1.
// Throws if a row meets an index out of range, or a child that does not come after its parent.
void find_leaves(const ImportedTree& tree, const double* x, std::size_t rows, std::size_t columns,
                 int* leaves, int threads, Monitor& monitor);

}  // namespace pacbayes

#endif
