#ifndef PACBAYES_VOTERS_BUILDER_H
#define PACBAYES_VOTERS_BUILDER_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "support/random.h"
#include "voters/divider.h"
#include "voters/forest.h"

namespace pacbayes::voters {

// What all nodes of one tree share.
struct TreeInputs {
  const double* weights = nullptr;
  double total = 0;      // The mass of the root.
  double tolerance = 0;  // Gains and masses this close are ties.
  // If set, each split is the best on `mtry` columns drawn from those that vary in its node.
  Random* random = nullptr;
  std::size_t mtry = 0;
};

struct Subtree {
  // Rows of one shard that a leaf gets wrong.
  struct Mistakes {
    std::size_t shard;
    RowRange range;
  };

  Forest forest;  // Unlinked. A leaf with the label -1 - i stands for deferred node i.
  std::vector<Mistakes> mistakes;
};

// Nodes that are too small to share among threads, and are left for one thread each.
struct DeferredNodes {
  struct Task {
    OpenNode node;
    bool has_histogram = false;
    int depth = 0;
    Subtree built;
  };

  std::size_t most_rows = 0;  // Of a node that is deferred.
  std::size_t count = 0;      // Later tasks are kept for their memory.
  std::vector<Task> tasks;
};

// Makes a leaf of the split that ends the forest, if its children are leaves that agree. The split
// is node `index`, and its set starts at `sets`.
void join_equal_leaves(Forest& forest, std::size_t index, std::size_t sets);

// Builds the subtree below a node, depth first. Its buffers are made the first time that a tree
// reaches their depth, and are then reused.
class SubtreeBuilder {
 public:
  // `deferred` may be null.
  SubtreeBuilder(const BinnedTable& table, int most_depth, Team& team, Monitor& monitor,
                 DeferredNodes* deferred);

  // Here and below, `histogram` is the node's, or null if it has none.
  void build(const TreeInputs& tree, OpenNode& node, const Mass* histogram, int depth,
             Subtree& result);

 private:
  void expand(OpenNode& node, const Mass* histogram, int depth);
  void divide_histogram(const OpenNode& node, Children& children, int depth);
  bool can_split(const OpenNode& node, int depth) const;
  bool is_deferred(const OpenNode& node, int depth) const;
  bool find_split(OpenNode& node, const Mass* histogram);
  void add_leaf(const OpenNode& node, int label);
  void add_split(const Children& children);
  void defer(OpenNode& node, bool has_histogram, int depth);

  const BinnedTable& table_;
  Monitor& monitor_;
  DeferredNodes* deferred_;
  Screen screen_;
  SplitSearch search_;
  Divider divider_;
  std::vector<Children> children_;  // Of the node in hand at each depth.
  std::vector<std::size_t> columns_;
  TreeInputs tree_;
  Subtree* result_ = nullptr;
};

}  // namespace pacbayes::voters

#endif
