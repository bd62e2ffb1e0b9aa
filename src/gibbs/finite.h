#ifndef PACBAYES_GIBBS_FINITE_H
#define PACBAYES_GIBBS_FINITE_H

#include <vector>

namespace pacbayes {

struct FinitePosterior {
  std::vector<double> weights;  // They sum to 1, or are all 0 where log_evidence is -infinity.
  double log_evidence = 0;
  double risk = 0;
  double divergence = 0;
};

// Weights proportional to prior exp(-lambda risk). The prior sums to 1 and has the length of
// `risk`; lambda is finite and not negative. A risk may be +infinity, which gives no weight.
FinitePosterior finite_posterior(const std::vector<double>& risk, const std::vector<double>& prior,
                                 double lambda);

}  // namespace pacbayes

#endif
