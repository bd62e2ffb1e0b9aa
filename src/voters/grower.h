#ifndef PACBAYES_VOTERS_GROWER_H
#define PACBAYES_VOTERS_GROWER_H

#include <cstddef>
#include <deque>
#include <vector>

#include "voters/builder.h"
#include "voters/sample.h"

namespace pacbayes::voters {

// Grows one tree after another. The team shares the work of each large node, and then each thread
// takes whole subtrees below them.
class Grower {
 public:
  Grower(const BinnedTable& table, int depth, Team& team, Monitor& monitor);

  // Appends a tree to the forest, unlinked. For `random` and `mtry`, see TreeInputs.
  void grow(const Sample& sample, Forest& forest, Random* random = nullptr, std::size_t mtry = 0);

  // For each shard, the rows that the last tree gets wrong.
  const std::vector<RowList>& mistakes() const { return mistakes_; }

 private:
  void open_root(const Sample& sample);
  void build_deferred(const TreeInputs& tree);
  void splice(std::size_t& node, std::size_t& set, Forest& forest) const;
  void list_mistakes();

  const BinnedTable& table_;
  int depth_;
  Team& team_;
  DeferredNodes deferred_;
  SubtreeBuilder shared_builder_;
  Team serial_{1};
  Monitor silent_;  // Safe to share: with no argument or listener, tick() writes nothing.
  std::deque<SubtreeBuilder> serial_builders_;  // For each worker.
  OpenNode root_;
  Subtree top_;
  std::vector<Row> rows_;  // Each shard's rows, grouped by node.
  std::vector<Row> wrong_rows_;
  std::vector<RowList> mistakes_;
};

}  // namespace pacbayes::voters

#endif
