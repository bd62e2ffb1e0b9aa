#ifndef PACBAYES_VOTERS_FOREST_H
#define PACBAYES_VOTERS_FOREST_H

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/table.h"

namespace pacbayes::voters {

inline constexpr int deepest_tree = 30;

// A split sends a row left if its value is at most `threshold` or, where that is NaN, if its level
// is in the split's set.
struct Node {
  int column = -1;  // Negative in a leaf.
  int label = 0;    // The class that a leaf votes for.
  double threshold = 0;
  bool missing_left = false;
  double gain = 0;        // The fall in Gini impurity, as a share of all rows' weight.
  std::size_t right = 0;  // The right child. The left child is the next node.
  std::size_t set = 0;    // Where the set starts in Forest::sets.

  bool is_leaf() const { return column < 0; }
  bool has_set() const { return !is_leaf() && std::isnan(threshold); }
};

// Trees one after another, each in preorder. A set has a bit for each level code, least
// significant first, after bit 0 for missing values.
struct Forest {
  std::vector<Node> nodes;
  std::vector<std::size_t> roots;
  std::vector<std::uint8_t> sets;
};

inline std::size_t set_bytes(std::size_t levels) { return levels / 8 + 1; }

// For unlinked forests.
inline void append(Forest& forest, const Forest& more) {
  forest.nodes.insert(forest.nodes.end(), more.nodes.begin(), more.nodes.end());
  forest.sets.insert(forest.sets.end(), more.sets.begin(), more.sets.end());
}

// Works out `roots`, `right` and `set` from the order of the nodes. Throws unless the nodes are
// whole trees that can be run on `table` and vote for classes below `classes`.
void link_forest(Forest& forest, const Table& table, std::size_t classes);

}  // namespace pacbayes::voters

#endif
