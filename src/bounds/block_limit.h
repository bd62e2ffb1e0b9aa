#ifndef PACBAYES_BOUNDS_BLOCK_LIMIT_H
#define PACBAYES_BOUNDS_BLOCK_LIMIT_H

#include <cstddef>
#include <functional>
#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// How the cases are dealt. It must not depend on their values.
struct DealPlan {
  std::size_t depth;  // Each block has at least so many cases of each class.
  std::size_t blocks;
  std::size_t deals;
  std::size_t rank;  // The limit is that of the deal with this rank, from 1 for the least.
};

// Makes a new deal, and gives each block's loss.
using NextDeal = std::function<std::vector<double>()>;

// An upper limit on the mean of the blocks' losses, rounded up. A deal's blocks are independent,
// and each one's loss is an average of means of `depth` independent terms in [0, 1], which all have
// the same mean. Needs delta in (0, 1).
double block_limit(const DealPlan& plan, const NextDeal& next_deal, double delta, Monitor& monitor);

}  // namespace pacbayes

#endif
