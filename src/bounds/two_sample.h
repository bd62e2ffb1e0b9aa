#ifndef PACBAYES_BOUNDS_TWO_SAMPLE_H
#define PACBAYES_BOUNDS_TWO_SAMPLE_H

#include <array>
#include <vector>

#include "bounds/ratio_limit.h"
#include "support/monitor.h"

namespace pacbayes {

// Independent units from one population, and the `weight` of each in the joint test. That is best
// the population's share over the number of units, and must not depend on their values.
struct UnitSample {
  std::vector<RatioUnit> units;
  double weight;
};

// A population that has this `share` from the first sample's and the rest from the second's, and
// the `delta` at which the joint test judges it.
struct Mixture {
  double share;
  double delta;
};

// An upper limit for E a / E b in each of the `mixtures`, from two independent samples. For one of
// them, or for a share between two of them, it fails with chance at most its delta plus twice
// `own_delta`, at which each sample is also tested alone. It lies about a hundredth of its width
// above the largest ratio that the tests leave. A sample may be empty. Each delta is in (0, 1).
double two_sample_limit(std::array<UnitSample, 2> samples, const std::vector<Mixture>& mixtures,
                        double own_delta, Monitor& monitor);

}  // namespace pacbayes

#endif
