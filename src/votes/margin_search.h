#ifndef PACBAYES_VOTES_MARGIN_SEARCH_H
#define PACBAYES_VOTES_MARGIN_SEARCH_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "votes/margin.h"

namespace pacbayes {

// A vote that grows: each round gives one voter some more weight, which is above zero.
struct Round {
  std::size_t voter;
  double weight;
};

// Weights with a low margin bound. The search starts from the best of the `boosted` rounds, which
// may be none, from greedy selection and from the voters that err least. Its result is no worse
// than the vote of all those rounds, nor than the best voter alone.
std::vector<double> learn_margin_weights(const MarginProblem& problem,
                                         const std::vector<Round>& boosted, Monitor& monitor);

}  // namespace pacbayes

#endif
