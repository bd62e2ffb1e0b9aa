#ifndef PACBAYES_VOTERS_SPLIT_H
#define PACBAYES_VOTERS_SPLIT_H

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/monitor.h"
#include "voters/binned.h"
#include "voters/node_masses.h"
#include "voters/profile.h"

namespace pacbayes::voters {

// The best split so far. The entries of the column's profile up to `last` go left: in their own
// order for numbers, and for a factor in order of their share of the class `sorted_by`.
struct Split {
  int column = -1;
  std::size_t last = 0;
  std::size_t sorted_by = 0;
  bool missing_left = false;
  double gain = 0;  // The fall in Gini impurity, times the node's mass.
};

// Finds the split of a node that lowers its weighted Gini impurity most. On columns of numbers it
// neither allocates nor ticks the monitor.
class SplitSearch {
 public:
  // For the table's columns that have at most `codes` codes.
  SplitSearch(const BinnedTable& table, std::size_t codes, Monitor& monitor);

  // Begins on a node, which has two classes or more. A split counts only if its gain is above
  // `floor`, and replaces an earlier one only if its gain is larger by more than `tolerance`.
  void start(const NodeMasses& node, double tolerance, double floor);

  // Returns whether the node's rows have more than one code in the column. `known` is the column's
  // profile, if it has been read already.
  bool try_column(std::size_t column, const Profile* known = nullptr);

  // The gain to beat. No split tried so far has more.
  double bar() const { return bar_; }

  const Split& best() const { return best_; }
  const Profile& best_profile() const { return best_profile_; }

  // Sets goes_left[code] for the best split, at each code that the node's rows have.
  void mark_left(std::vector<std::uint8_t>& goes_left);

 private:
  void try_cuts(Split split);
  void try_sets(Split split);
  void scan_two_classes(Split split);
  void scan_order(Split split);
  void sort_levels(const Profile& profile, std::size_t by);
  void accept(Split split, std::size_t last, double gain);

  const BinnedTable& table_;
  Monitor& monitor_;
  const NodeMasses* node_ = nullptr;
  Profile profile_;
  Profile best_profile_;
  std::vector<Mass> left_;                             // By class.
  std::vector<std::pair<double, std::size_t>> order_;  // A sort key for each entry.
  double purity_ = 0;  // The sum of squared class masses, over the total.
  double tolerance_ = 0;
  double bar_ = 0;
  Split best_;
};

}  // namespace pacbayes::voters

#endif
