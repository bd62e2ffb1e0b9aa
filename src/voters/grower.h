#ifndef PACBAYES_VOTERS_GROWER_H
#define PACBAYES_VOTERS_GROWER_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include "support/monitor.h"
#include "support/random.h"
#include "voters/binned.h"
#include "voters/forest.h"
#include "voters/gain_bounds.h"
#include "voters/histogram.h"
#include "voters/screen.h"
#include "voters/split.h"
#include "voters/team.h"

namespace pacbayes::voters {

// Weighted rows to grow a tree on.
struct Sample {
  // For about `rows` rows of the table.
  Sample(const BinnedTable& table, std::size_t rows)
      : weights(table.rows),
        lists(table.shards.size()),
        histogram(table.merits_histogram(rows, table.classes) ? table.classes * table.slots : 0) {}

  std::vector<double> weights;  // By position.
  std::vector<RowList> lists;   // The rows that count, for each shard.
  Histogram histogram;          // Of mass_of() their weights, or empty if they merit none.
};

// Grows one tree after another, depth first. Its buffers are made the first time that a tree
// reaches their depth, and are then reused.
class Grower {
 public:
  Grower(const BinnedTable& table, int depth, Team& team, Monitor& monitor);

  // Appends a tree to the forest, unlinked. With `random`, each split is the best on `mtry`
  // columns drawn from those that vary in its node.
  void grow(const Sample& sample, Forest& forest, Random* random = nullptr, std::size_t mtry = 0);

  // For each shard, the rows that the last tree gets wrong.
  const std::vector<RowList>& mistakes() const { return mistakes_; }

  // Adds rows to a histogram of all classes, and calls mass(position) once for each even if the
  // histogram is empty.
  template <typename MassAt>
  void add_rows(const std::vector<RowList>& lists, Histogram& histogram, const MassAt& mass) {
    if (histogram.empty()) {
      pieces_.gather(table_, lists, mass);
      return;
    }
    for (std::size_t k = 0; k < table_.classes; ++k) targets_[k] = &histogram[k * table_.slots];
    const auto nothing = [](auto...) {};
    accumulator_.add(lists, targets_, mass, nothing, nothing);
  }

 private:
  struct Range {
    Row* rows = nullptr;
    std::size_t count = 0;
  };

  // A node that is being grown.
  struct Branch {
    std::size_t rows() const {
      std::size_t count = 0;
      for (const Range& range : ranges) count += range.count;
      return count;
    }

    std::vector<Range> ranges;  // Its rows in each shard.
    std::vector<Mass> totals;   // Its mass in each class.
    Histogram histogram;        // Kept up only for the classes that it has.
    Screening screening;
  };
  using Children = std::array<Branch, 2>;

  // Rows of one shard that a leaf gets wrong.
  struct Miss {
    std::size_t shard;
    Range range;
  };

  // A branch that is set aside, for one thread to grow.
  struct Offshoot {
    Branch branch;
    bool has_histogram = false;
    int depth = 0;
    Forest forest;
    std::vector<Miss> misses;
    std::exception_ptr failure;
  };

  // A place in the crown.
  struct Cursor {
    std::size_t node = 0;
    std::size_t set = 0;
  };

  // In these, `histogram` is the branch's, or null if it has none.
  void grow_branch(Branch& branch, const Mass* histogram, int depth);
  bool can_split(const Branch& branch, int depth) const;
  int heaviest_class(const Branch& branch) const;
  void add_leaf(const Branch& branch, int label);
  bool find_split(Branch& branch, const Mass* histogram);
  void add_split(const Children& children);
  void gather_rows(const Branch& branch);
  bool merits_histogram(const Branch& branch) const;
  void divide_totals(const Branch& branch, Children& children);
  void divide_rows(const Branch& branch, Children& children);
  void divide_histogram(const NodeMasses& node, Children& children, int depth);
  void join_equal_leaves(std::size_t index, std::size_t sets);
  void list_mistakes();
  bool suits_one_thread(const Branch& branch, int depth) const;
  void set_aside(Branch& branch, bool has_histogram, int depth);
  void grow_offshoots();
  void grow_offshoot(const Grower& parent, Offshoot& offshoot);
  void graft(Cursor& at);

  const BinnedTable& table_;
  int depth_;
  Team& team_;
  Monitor& monitor_;
  PanelKernel kernel_ = panel_kernels()[0];
  Accumulator accumulator_;
  Screen screen_;
  SplitSearch search_;

  // The tree in hand.
  const Sample* sample_ = nullptr;
  Forest* forest_ = nullptr;
  Random* random_ = nullptr;
  std::size_t mtry_ = 0;
  double total_ = 0;
  double tolerance_ = 0;
  std::vector<Miss> misses_;

  // Its large nodes, where the leaf with label -1 - i stands for offshoot i.
  Forest crown_;
  std::vector<Offshoot> offshoots_;
  std::size_t offshoot_count_ = 0;
  std::vector<std::unique_ptr<Grower>> loners_;  // For each worker.
  Team alone_{1};
  Monitor silent_;  // Safe to share: with no argument or listener, tick() writes nothing.

  Pieces pieces_;  // Of the node in hand.
  Branch root_;
  std::vector<Children> children_;  // Of the branch being grown at each depth.
  std::vector<Row> rows_;           // Each shard's rows, grouped by branch.
  std::vector<Row> wrong_rows_;
  std::vector<RowList> mistakes_;
  std::vector<std::vector<Row>> spare_;  // For each worker.
  std::vector<std::size_t> columns_;
  std::vector<std::uint8_t> goes_left_;
  std::vector<RowList> lists_;
  std::vector<Mass*> targets_;
  std::vector<std::ptrdiff_t> surplus_;  // Rows on the left less rows on the right, by class.
};

}  // namespace pacbayes::voters

#endif
