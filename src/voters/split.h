#ifndef PACBAYES_VOTERS_SPLIT_H
#define PACBAYES_VOTERS_SPLIT_H

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/monitor.h"
#include "voters/binned.h"
#include "voters/histogram.h"

namespace pacbayes::voters {

// The best split so far. Bins up to `last` go left: in their own order for numbers, and for a
// factor in order of their share of the class `sorted_by`.
struct Split {
  int column = -1;
  std::size_t last = 0;
  std::size_t sorted_by = 0;
  bool missing_left = false;
  double gain = 0;  // The fall in Gini impurity, times the node's mass.
};

// Finds the split of a node that lowers its weighted Gini impurity most.
class SplitSearch {
 public:
  SplitSearch(const BinnedTable& table, Monitor& monitor);

  // Begins on a node, which has two classes or more. `totals` is its mass in each class. A split
  // replaces an earlier one only if its gain is larger by more than `tolerance`.
  void start(const Histogram& histogram, const std::vector<Mass>& totals, double tolerance);

  void try_column(std::size_t column);

  // Whether the node's rows fall in more than one bin of the column, missing values included.
  bool varies(std::size_t column) const;

  const Split& best() const { return best_; }

  // Sets goes_left[code] for the best split, at each code that the node's rows have.
  void mark_left(std::vector<std::uint8_t>& goes_left);

  // The node's mass in a slot, over all classes.
  Mass mass_in(std::size_t slot) const {
    Mass mass = 0;
    for (const Class& own : present_) mass += own.masses[slot];
    return mass;
  }

 private:
  struct Class {
    const Mass* masses;
    Mass total;
    Mass left;
  };

  void scan_two_classes(Split split);
  void scan_order(Split split);
  void sort_levels(const BinnedColumn& column, std::size_t by);
  void accept(Split split, std::size_t last, double gain);

  const BinnedTable& table_;
  Monitor& monitor_;
  std::vector<Class> present_;                         // The classes that the node has.
  std::vector<std::pair<double, std::size_t>> order_;  // A sort key and a code for each bin.
  Mass total_ = 0;
  double purity_ = 0;  // The sum of squared class masses, over the total.
  double tolerance_ = 0;
  double bar_ = 0;  // The gain to beat.
  Split best_;
};

}  // namespace pacbayes::voters

#endif
