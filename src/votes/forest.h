#ifndef PACBAYES_VOTES_FOREST_H
#define PACBAYES_VOTES_FOREST_H

#include <cstddef>

#include "support/monitor.h"

namespace pacbayes {

// A view of another package's trees, with all their nodes in one table. Indices count from 1.
struct Forest {
  std::size_t nodes = 0;
  std::size_t trees = 0;
  const int* roots = nullptr;
  const int* column = nullptr;  // 0 at a leaf.
  const int* left = nullptr;
  const int* right = nullptr;
  const int* missing = nullptr;  // The child for a missing number.
  // A value above this goes right. Where the column is a set, it is instead a bit mask of the level
  // codes that go right, and a missing code counts as the first.
  const double* split = nullptr;
  const int* is_set = nullptr;  // One per column.
};

// Writes the leaf that each row of `x` (rows by columns) reaches in each tree to `leaves` (rows by
// trees). Throws unless all indices are in range and children come after their parents.
void find_leaves(const Forest& forest, const double* x, std::size_t rows, std::size_t columns,
                 int* leaves, int threads, Monitor& monitor);

}  // namespace pacbayes

#endif
