#ifndef PACBAYES_VOTERS_SCREEN_H
#define PACBAYES_VOTERS_SCREEN_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "support/team.h"
#include "voters/gain_bounds.h"
#include "voters/histogram.h"
#include "voters/split.h"

namespace pacbayes::voters {

// A node, and what the screen finds in it.
struct Screening {
  // What one worker finds. A column's slots are spread over its whole panel, so the worker that has
  // the panel in its cache also reads the profile of its best column.
  struct alignas(64) Lead {
    double floor = 0;  // Without the splits that gain no more, the search makes the same choice.
    int column = -1;   // Whose profile this is, if any.
    Profile profile;
  };

  NodeMasses node;
  bool is_ahead = false;  // Whether it is screened already, and waits for its search.
  double error = 0;
  double margin = 0;
  std::vector<LaneGains, LineAllocator<LaneGains>> gains;  // No split of a column gains more.
  std::vector<Lead, LineAllocator<Lead>> leads;
};

// Rules out columns before the search for a split, which has to take them one by one and in order
// to break its ties. This takes them eight at a time and on any thread, and leaves the search a
// column or two.
class Screen {
 public:
  Screen(const BinnedTable& table, Team& team);

  // Screens a node: by run(), or by start() and then screen_panel() for each, as a team's worker.
  void run(Screening& found, double tolerance);
  void start(Screening& found, double tolerance) const;
  void screen_panel(Screening& found, std::size_t index, std::size_t worker);

  // Searches the columns that are left.
  void search(const Screening& found, double tolerance, SplitSearch& search) const;

 private:
  struct alignas(64) Worker {
    Worker(const BinnedTable& table, Monitor& silent);

    SplitSearch search;
    Histogram scratch;               // For one panel.
    std::vector<const Mass*> lines;  // By class.
  };

  PanelMasses read_panel(const NodeMasses& node, std::size_t index, unsigned coarseness,
                         Worker& worker) const;
  void search_columns(Screening& found, std::size_t index, std::size_t worker);

  const BinnedTable& table_;
  Team& team_;
  PanelKernel kernel_ = panel_kernels()[0];
  Monitor silent_;
  std::vector<Worker, LineAllocator<Worker>> workers_;
};

}  // namespace pacbayes::voters

#endif
