#ifndef PACBAYES_VOTERS_DIVIDER_H
#define PACBAYES_VOTERS_DIVIDER_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/open_node.h"

namespace pacbayes::voters {

// Hands a node's masses, rows and histogram down to its children, in that order and as far as they
// are needed. `weights` are those of the Sample.
class Divider {
 public:
  Divider(const BinnedTable& table, Team& team);

  // The node's rows with their masses, until the next call of this or of divide_histogram().
  const Pieces& gather(const OpenNode& node, const double* weights);

  void divide_totals(const OpenNode& node, SplitSearch& search, Children& children);
  void divide_rows(const OpenNode& node, const BinnedColumn& column, Children& children);
  // Also screens the children that are marked for it.
  void divide_histogram(const NodeMasses& node, const double* weights, Screen& screen,
                        Children& children);

  bool goes_left(std::size_t code) const { return goes_left_[code] != 0; }

 private:
  const BinnedTable& table_;
  Team& team_;
  PanelKernel kernel_ = panel_kernels()[0];
  Accumulator accumulator_;
  std::vector<std::uint8_t> goes_left_;
  std::vector<std::vector<Row>> spare_;  // For each worker.
  std::vector<RowList> lists_;
  std::vector<Mass*> targets_;
  std::vector<std::ptrdiff_t> surplus_;  // Rows on the left less rows on the right, by class.
};

}  // namespace pacbayes::voters

#endif
