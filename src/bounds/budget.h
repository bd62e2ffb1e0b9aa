#ifndef PACBAYES_BOUNDS_BUDGET_H
#define PACBAYES_BOUNDS_BUDGET_H

#include <algorithm>
#include <cmath>

#include "bounds/kl.h"

namespace pacbayes {

// What kl(q, p) stays below, for an empirical and a true risk: (divergence + constant) / lambda.
struct Budget {
  double constant = 0;
  double lambda = 1;

  // The upper bound on p.
  double invert(double risk, double divergence) const {
    const double budget = (std::max(divergence, 0.0) + constant) / lambda;
    return budget < 1e300 && risk < 1 ? kl_inverse_upper(std::max(risk, 0.0), budget) : 1;
  }
};

// The logarithm of that bound, and its derivatives in the risk and in the divergence.
struct LogBound {
  double value, per_risk, per_nat;
};

inline LogBound log_bound(const Budget& budget, double risk, double divergence) {
  const double q = std::clamp(risk, 1e-14, 1 - 1e-9);
  const double p = std::min(budget.invert(q, divergence), 1 - 1e-12);
  const double per_budget = (1 - p) / (p - q);
  return {std::log(p), per_budget * std::log(p * (1 - q) / (q * (1 - p))),
          per_budget / budget.lambda};
}

}  // namespace pacbayes

#endif
