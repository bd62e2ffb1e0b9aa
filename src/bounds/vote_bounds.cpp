#include "bounds/vote_bounds.h"

#include <algorithm>
#include <cmath>

#include "bounds/kl.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

// The maximum of a concave function on [low, high], by golden section.
template <typename Function>
double concave_maximum(const Function& f, double low, double high) {
  const double ratio = (std::sqrt(5.0) - 1) / 2;
  double left = high - ratio * (high - low), f_left = f(left);
  double right = low + ratio * (high - low), f_right = f(right);
  for (int i = 0; i < 80; ++i) {
    if (f_left < f_right) {
      low = left;
      left = right;
      f_left = f_right;
      right = low + ratio * (high - low);
      f_right = f(right);
    } else {
      high = right;
      right = left;
      f_right = f_left;
      left = high - ratio * (high - low);
      f_left = f(left);
    }
  }
  return std::max(f_left, f_right);
}

}  // namespace

double cantelli_bound(double gibbs_lower, double gibbs_upper, double tandem_upper,
                      double threshold) {
  // Limits that no pair of true risks could meet would give a bound of zero or less.
  if (tandem_upper <= gibbs_lower * gibbs_lower) return 1;
  // The best mu has the sign of threshold * G - T, and is 0 if neither limit on G agrees with it.
  const double gibbs = std::fmin(std::fmax(tandem_upper / threshold, gibbs_lower), gibbs_upper);
  const double gap = threshold - gibbs;
  if (gap <= 0) return 1;
  const double variance = tandem_upper * (1 + 8 * epsilon) - gibbs * gibbs;
  return std::fmin(1, variance / (variance + gap * gap) * (1 + 8 * epsilon));
}

// The trinomial kl splits into one for the disagreement u and one for the joint error t given no
// disagreement, so the largest t at each u is a kl inverse. The objective rises with t and is
// jointly concave, which leaves a concave search in u. The constraint u <= 2 (sqrt(t) - t) cuts off
// only points where the objective is negative, or beyond the line 2t + u = 1.
double c_bound(double gibbs, double tandem, double budget) {
  if (gibbs >= 0.5 || std::isinf(budget)) return 1;
  const double disagreement = std::clamp(2 * (gibbs - tandem), 0.0, 0.5);
  const double agreement = 1 - disagreement;
  const auto objective = [&](double u) {
    const double left = std::fmax(0, budget - kl_bernoulli(disagreement, u)) / agreement;
    const double t = (1 - u) * kl_inverse_upper(std::fmin(1, tandem / agreement), left);
    const double margin = std::fmax(0, 1 - 2 * t - u);
    return 1 - margin * margin / std::fmax(1 - 2 * u, epsilon);
  };
  const double low = kl_inverse_lower(disagreement, budget);
  const double high = std::fmin(0.5, kl_inverse_upper(disagreement, budget));
  return std::fmin(1, std::fmax(0, concave_maximum(objective, low, high)) + 1e-12);
}

}  // namespace pacbayes
