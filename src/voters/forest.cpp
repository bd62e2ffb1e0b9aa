#include "voters/forest.h"

#include "support/require.h"

namespace pacbayes::voters {
namespace {

constexpr const char* damaged = "The object is damaged: its trees are not as made.";

// Links the subtree that starts at `index`, and returns the index that follows it.
std::size_t link_subtree(std::vector<Node>& nodes, std::size_t index, int depth) {
  require(index < nodes.size() && depth <= deepest_tree, damaged);
  if (nodes[index].is_leaf()) return index + 1;
  nodes[index].right = link_subtree(nodes, index + 1, depth + 1);
  return link_subtree(nodes, nodes[index].right, depth + 1);
}

}  // namespace

void link_forest(Forest& forest, const Table& table, std::size_t classes) {
  std::size_t bytes = 0;
  for (Node& node : forest.nodes) {
    require(node.is_leaf() ? static_cast<std::size_t>(node.label) < classes
                           : static_cast<std::size_t>(node.column) < table.columns.size(),
            damaged);
    if (!node.has_set()) continue;
    const std::size_t levels = table.columns[node.column].levels;
    require(levels > 0, damaged);
    node.set = bytes;
    bytes += set_bytes(levels);
  }
  require(bytes == forest.sets.size(), damaged);
  forest.roots.clear();
  for (std::size_t index = 0; index < forest.nodes.size();) {
    forest.roots.push_back(index);
    index = link_subtree(forest.nodes, index, 0);
  }
}

}  // namespace pacbayes::voters
