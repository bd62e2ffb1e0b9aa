#ifndef PACBAYES_BOUNDS_KL_H
#define PACBAYES_BOUNDS_KL_H

#include <cmath>

namespace pacbayes {

// A number in [0, 1] with its distance from 1, so that both ends keep full precision.
struct Share {
  double value;
  double complement;

  static Share of(double value) { return {value, 1 - value}; }
};

// A share with its logarithms, which stay finite where the share itself underflows.
struct Rate : Share {
  double log_value;
  double log_complement;

  static Rate of(double value) { return {Share::of(value), std::log(value), std::log1p(-value)}; }
  static Rate of_logit(double logit);
};

// p - q, from whichever end is nearer.
inline double excess(const Share& q, const Share& p) {
  return q.value > 0.5 ? q.complement - p.complement : p.value - q.value;
}

// x ln(x / m) + m - x, which is never negative. `gap` is m - x and `log_m` is ln(m).
double deviance(double x, double m, double gap, double log_m);

// The KL divergence between two coins, to a relative error near 1e-14.
double kl_bernoulli(const Share& q, const Rate& p);
double kl_bernoulli(double q, double p);

// The largest and the smallest p with kl(q, p) <= budget, rounded away from q.
// Needs q in [0, 1] and budget >= 0.
double kl_inverse_upper(double q, double budget);
double kl_inverse_lower(double q, double budget);

}  // namespace pacbayes

#endif
