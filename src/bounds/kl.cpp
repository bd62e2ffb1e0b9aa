#include "bounds/kl.h"

#include <algorithm>
#include <limits>

#include "support/log_space.h"

namespace pacbayes {
namespace {

// exp(-t) and 1 - exp(-t), each to full precision.
struct Decay {
  double left;
  double gone;
  double time;

  static Decay at(double t) {
    if (t > 0.5) {
      const double left = std::exp(-t);
      return {left, 1 - left, t};
    }
    const double gone = -std::expm1(-t);
    return {1 - gone, gone, t};
  }
};

// Moves mass from one face of a coin (`source`) to the other (`sink`) until the divergence from
// the first coin equals the budget; the source keeps the share exp(-t). In t the equation
//   g(t) = t - ln(1 + odds (1 - exp(-t))) / odds = budget / source,  odds = source / sink,
// is convex, increasing and free of singularities, so Newton's method converges from any start.
// Cancellation in g moves the resulting probability by less than 6 ulps.
Decay spend(double source, double sink, double budget) {
  const double target = budget / source;
  if (sink == 0 || target > 800) return Decay::at(target);
  const double odds = source / sink;
  // Two terms of the series in sqrt(budget), which for a tiny budget are the whole answer.
  double t = std::sqrt(2 * sink) * std::sqrt(target) + target * (1 + source) / 3;
  if (t * (1 + odds) < 1e-6) return Decay::at(t);
  if (t > 1.5) t = target - std::log(sink) / odds;
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Decay now = Decay::at(t);
    const double growth = odds * now.gone;
    const double returned = growth < 1e-17 ? now.gone : std::log1p(growth) / odds;
    const double shrink = 1 / (1 + growth);
    const double newton = (t - target - returned) * (1 + growth) / (now.gone * (1 + odds));
    // The second and third derivatives, in units of the Newton step, make it of fourth order.
    const double second = now.left * shrink / now.gone * newton;
    const double third = second * (1 + 2 * odds * shrink * now.left) * newton;
    const bool is_near = std::fabs(second) < 0.4 && std::fabs(third) < 0.4;
    const double step = is_near ? newton * (1 + second * (1 + second) / 2 + third / 6) : newton;
    t -= step;
    if (std::fabs(step) <= 5e-5 * std::min(t, 1.0)) {
      const double change = now.left * step * (1 + step * (0.5 + step / 6));
      return {now.left + change, now.gone - change, t};
    }
  }
  return {0, 1, 0};  // The safe answer on either side.
}

}  // namespace

Rate Rate::of_logit(double logit) {
  const double odds = std::exp(-std::fabs(logit));
  const double large = 1 / (1 + odds);
  const double log_large = -std::log1p(odds);
  if (logit > 0) return {{large, odds * large}, log_large, log_large - logit};
  return {{odds * large, large}, log_large + logit, log_large};
}

double deviance(double x, double m, double gap, double log_m) {
  if (x == 0) return m;
  const double v = gap / (x + m);
  if (std::fabs(v) < 0.1) {
    // ln(x / m) = -2 atanh(v), whose first term cancels against the gap.
    const double w = v * v;
    const double w2 = w * w;
    const double series =
        (1.0 / 3 + w / 5) + w2 * (1.0 / 7 + w * (1.0 / 9)) +
        w2 * w2 * ((1.0 / 11 + w * (1.0 / 13)) + w2 * (1.0 / 15 + w * (1.0 / 17)));
    return v * (gap - 2 * x * w * series);
  }
  return x * (m < 1e-300 ? std::log(x) - log_m : std::log(x / m)) + gap;
}

double kl_bernoulli(const Share& q, const Rate& p) {
  const double gap = excess(q, p);
  return deviance(q.value, p.value, gap, p.log_value) +
         deviance(q.complement, p.complement, -gap, p.log_complement);
}

double kl_bernoulli(double q, double p) { return kl_bernoulli(Share::of(q), Rate::of(p)); }

double kl_inverse_upper(double q, double budget) {
  if (budget == 0 || q == 1) return q;
  const double sink = q == 0 ? 0 : std::max(q, 1e-305);  // Keeps the odds finite.
  const double p = sink + (1 - q) * spend(1 - q, sink, budget).gone;
  return std::min(1.0, p * (1 + 16 * epsilon));
}

double kl_inverse_lower(double q, double budget) {
  if (budget == 0 || q == 0) return q;
  const Decay decay = spend(q, 1 - q, budget);
  if (decay.left == 0) return 0;
  // An error of one ulp in t is t ulps in exp(-t).
  const double p = q * decay.left * (1 - (16 + 2 * decay.time) * epsilon);
  return p > 1e-300 ? p : std::max(0.0, p - 2 * std::numeric_limits<double>::denorm_min());
}

}  // namespace pacbayes
