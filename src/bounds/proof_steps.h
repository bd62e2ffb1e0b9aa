#ifndef PACBAYES_BOUNDS_PROOF_STEPS_H
#define PACBAYES_BOUNDS_PROOF_STEPS_H

#include <vector>

#include "bounds/comparator.h"
#include "bounds/divergence.h"
#include "support/monitor.h"

namespace pacbayes {

// ln M(r) at each of the true risks; equal risks share one sum.
std::vector<double> log_moments(const std::vector<double>& true_risk, double n,
                                const Comparator& comparator, Theorem theorem, Monitor& monitor);

// One entry for each voter.
struct JudgedVoters {
  std::vector<double> risk;
  std::vector<double> true_risk;
  Weights posterior;
  Weights prior;
};

// The budget for D(q, p) after Jensen's inequality, the change of measure, Markov's inequality
// and the supremum. `log_markov` is ln E_prior M(true risk), which like `log_supremum` does not
// depend on the sample.
std::vector<double> proof_budgets(const JudgedVoters& voters, const Comparator& comparator,
                                  Theorem theorem, double log_markov, double log_supremum,
                                  double delta);

}  // namespace pacbayes

#endif
