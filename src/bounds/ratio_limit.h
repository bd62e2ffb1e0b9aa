#ifndef PACBAYES_BOUNDS_RATIO_LIMIT_H
#define PACBAYES_BOUNDS_RATIO_LIMIT_H

#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// `count` independent units, each with 0 <= a <= b <= 1. The count is whole.
struct RatioUnit {
  double a;
  double b;
  double count;
};

// Sorts the units, merges equal ones, and drops those with a count of 0.
void merge_units(std::vector<RatioUnit>& units);

// Gaffke's upper limit for E a / E b, rounded up: the m at which
//   Pr(sum E_i (a_i - m b_i) + E_0 (1 - m) > 0) = delta
// for independent unit exponentials E. The order of the units does not change a bit of it.
// Needs delta in (0, 1).
double ratio_limit(std::vector<RatioUnit> units, double delta, Monitor& monitor);

}  // namespace pacbayes

#endif
