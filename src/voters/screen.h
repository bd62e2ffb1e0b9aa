#ifndef PACBAYES_VOTERS_SCREEN_H
#define PACBAYES_VOTERS_SCREEN_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "voters/gain_bounds.h"
#include "voters/histogram.h"
#include "voters/split.h"
#include "voters/team.h"

namespace pacbayes::voters {

// Rules out columns before the search for a split, which has to take them one by one and in order
// to break its ties. This takes them eight at a time and on any thread, and leaves the search a
// column or two.
class Screen {
 public:
  Screen(const BinnedTable& table, Team& team);

  // Returns a floor for the node's search: without the splits that gain no more than that, it
  // makes the same choice.
  double run(const NodeMasses& node, double tolerance);

  // No split of the column, in the last node, gains more.
  double most_gain(std::size_t column) const {
    return gains_[table_.columns[column].panel][table_.columns[column].lane];
  }

 private:
  struct alignas(64) Worker {
    Worker(const BinnedTable& table, Monitor& silent);

    SplitSearch search;
    Histogram scratch;               // For one panel.
    std::vector<const Mass*> lines;  // By class.
    double floor = 0;
  };

  void screen_panel(std::size_t index, Worker& worker);
  PanelMasses read_panel(std::size_t index, unsigned coarseness, Worker& worker) const;
  void search_columns(std::size_t index, Worker& worker);

  const BinnedTable& table_;
  Team& team_;
  GainKernel kernel_ = gain_kernels()[0];
  Monitor silent_;
  std::vector<Worker> workers_;
  std::vector<LaneGains, LineAllocator<LaneGains>> gains_;  // By panel.

  // The node in hand.
  const NodeMasses* node_ = nullptr;
  double error_ = 0;
  double margin_ = 0;
};

}  // namespace pacbayes::voters

#endif
