#ifndef PACBAYES_BOUNDS_THEOREM_H
#define PACBAYES_BOUNDS_THEOREM_H

#include <cmath>

namespace pacbayes {

// Which of the two general theorems is meant (Begin et al., AISTATS 2016): the KL one at
// alpha = 1, which uses lambda > 0, or the Renyi one at alpha in (1, Inf].
struct Theorem {
  double alpha;
  double lambda;

  bool is_kl() const { return alpha == 1; }

  // The Hoelder conjugate of alpha.
  double power() const { return std::isinf(alpha) ? 1 : alpha / (alpha - 1); }

  // ln exp(lambda D), or ln |D|^a: what is averaged over the prior and the sample.
  double log_weight(double comparison) const {
    return is_kl() ? lambda * comparison : power() * std::log(std::fabs(comparison));
  }

  // The budget for D(q, p) that follows from the logarithm of that average.
  double budget(double divergence, double log_moment) const {
    if (std::isinf(divergence)) return divergence;
    const double total = divergence + log_moment;
    return is_kl() ? total / lambda : std::exp(total / power());
  }
};

}  // namespace pacbayes

#endif
