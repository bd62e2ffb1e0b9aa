#ifndef PACBAYES_BOUNDS_GAMMA_SUM_H
#define PACBAYES_BOUNDS_GAMMA_SUM_H

#include <optional>
#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// `weight` times a sum of `count` independent unit exponentials. The count is whole and at least 1.
struct GammaTerm {
  double weight;
  double count;
};

// ln Pr(the sum of the independent terms > 0). The weights lie in [-1, 1], and the largest is at
// least 1e-17. The error is below 1e-11, apart from what a few roundings of each weight would do.
// Under -1000 the result is only an upper bound. So it is with a `mark`, for a caller that asks
// only whether it is below that: the work ends as soon as that is clear.
double log_positive_chance(const std::vector<GammaTerm>& terms, Monitor& monitor,
                           std::optional<double> mark = std::nullopt);

}  // namespace pacbayes

#endif
