#ifndef PACBAYES_VOTERS_GROWER_H
#define PACBAYES_VOTERS_GROWER_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/monitor.h"
#include "support/random.h"
#include "voters/binned.h"
#include "voters/forest.h"
#include "voters/histogram.h"
#include "voters/split.h"
#include "voters/team.h"

namespace pacbayes::voters {

// Weighted rows to grow a tree on.
struct Sample {
  explicit Sample(const BinnedTable& table)
      : weights(table.rows), lists(table.shards.size()), histogram(table.classes * table.slots) {}

  std::vector<double> weights;  // By position.
  std::vector<RowList> lists;   // The rows that count, for each shard.
  Histogram histogram;          // Of mass_of() their weights.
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

  // Adds rows to a histogram of all classes; see Accumulator::add().
  template <typename MassAt>
  void add_rows(const std::vector<RowList>& lists, Histogram& histogram, const MassAt& mass) {
    for (std::size_t k = 0; k < table_.classes; ++k) targets_[k] = &histogram[k * table_.slots];
    accumulator_.add(lists, targets_, mass);
  }

 private:
  struct Range {
    Row* rows = nullptr;
    std::size_t count = 0;
  };

  // A node that is being grown.
  struct Branch {
    std::vector<Range> ranges;  // Its rows in each shard.
    std::vector<Mass> totals;   // Its mass in each class.
    Histogram histogram;        // Kept up only for the classes that it has.
  };
  using Children = std::array<Branch, 2>;

  void grow_branch(const Branch& branch, const Histogram& histogram, int depth);
  bool can_split(const Branch& branch, int depth) const;
  int heaviest_class(const Branch& branch) const;
  void add_leaf(const Branch& branch, int label);
  bool find_split(const Branch& branch, const Histogram& histogram);
  void divide_totals(const Branch& branch, const Histogram& histogram, Children& children);
  void add_split(const Children& children);
  void divide_rows(const Branch& branch, Children& children);
  void divide_histogram(const Branch& branch, const Histogram& histogram, Children& children);

  const BinnedTable& table_;
  int depth_;
  Team& team_;
  Monitor& monitor_;
  Accumulator accumulator_;
  SplitSearch search_;

  // The tree in hand.
  const Sample* sample_ = nullptr;
  Forest* forest_ = nullptr;
  Random* random_ = nullptr;
  std::size_t mtry_ = 0;
  double total_ = 0;
  double tolerance_ = 0;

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
