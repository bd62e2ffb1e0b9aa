#ifndef PACBAYES_VOTES_WEIGHTS_H
#define PACBAYES_VOTES_WEIGHTS_H

#include <cstddef>
#include <functional>
#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// Gives the empirical risk at some weights, and writes its derivative in each of them.
using RiskFunction = std::function<double(const double* weights, double* slopes)>;

// The weighted mean of `risks`.
RiskFunction linear_risk(std::vector<double> risks);

// The quadratic form of the symmetric matrix `rates`, which must outlive the result.
RiskFunction quadratic_risk(const double* rates, std::size_t voters);

// The bound kl_inverse_upper(risk(Q), (order * KL(Q || prior) + constant) / lambda), where the
// order is 1 for the Gibbs risk and 2 for the tandem risk.
struct WeightProblem {
  RiskFunction risk;
  std::vector<double> prior;      // Above zero, and summing to 1.
  std::vector<double> own_risks;  // Each voter's risk alone.
  double order = 1;
  double constant = 0;
  double lambda = 1;
};

// Weights at which no step lowers the bound, which is never above the prior's. The risk need not be
// convex, so this is the better of two local minima.
std::vector<double> learn_weights(const WeightProblem& problem, Monitor& monitor);

}  // namespace pacbayes

#endif
