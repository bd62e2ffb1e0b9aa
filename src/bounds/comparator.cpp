#include "bounds/comparator.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "support/log_space.h"

namespace pacbayes {
namespace {

using Vector = Comparator::Vector;

// How near to 0 and to 1 a custom function is asked. Nearer to 1, doubles are too sparse to find
// a peak between them.
constexpr double edge_low = 0x1p-200;
constexpr double edge_high = 0x1p-42;

// Continues a sequence of four values by `steps` more, as a straight line plus a geometric
// progression. Where the distance to the edge falls fourfold at each step, that fits a logarithm
// of the distance plus any power of it.
double continue_sequence(const std::array<double, 4>& values, double steps) {
  const double end = values[3];
  if (std::isinf(end)) return end;
  const double bend_before = values[2] - 2 * values[1] + values[0];
  const double bend = end - 2 * values[2] + values[1];
  const double ratio = bend / bend_before;
  double slope = end - values[2];
  double curve = 0;
  const bool is_bent = std::fabs(bend) > 8 * epsilon * (1 + std::fabs(end));
  if (is_bent && ratio > 0 && std::isfinite(ratio) && ratio != 1) {
    const double geometric = bend * ratio / (ratio - 1);
    slope -= geometric;
    curve = geometric * ratio * std::expm1(steps * std::log(ratio)) / (ratio - 1);
  }
  // A slope this slight is rounding, and a convex function cannot fall without limit.
  if (slope < 1e-11) slope = 0;
  return end + slope * steps + (ratio > 1 ? std::max(curve, 0.0) : curve);
}

double invert_built_in(const Comparator& comparator, double q, double budget) {
  const double spare = std::max(budget, 0.0);
  double p = q + spare;
  if (comparator.type == Comparator::Type::kl) return kl_inverse_upper(q, spare);
  if (comparator.type == Comparator::Type::quadratic) p = q + std::sqrt(spare / 2);
  if (comparator.type == Comparator::Type::catoni) {
    p = std::expm1(-comparator.catoni_c * q - budget) / std::expm1(-comparator.catoni_c);
  }
  return std::clamp(p * (1 + 8 * epsilon), q, 1.0);
}

// Bisects all intervals in step, so that the function is called once a round.
Vector invert_custom(const Comparator::Function& function, const Vector& q, Vector budget) {
  const Vector at_q = function(q, q);
  for (std::size_t i = 0; i < q.size(); ++i) {
    // With q inside the set that meets the budget, convexity makes that set one interval from q.
    budget[i] = std::max(budget[i], at_q[i]);
    // Room for the function's rounding: ulps of 1, unless its values are all far smaller.
    const double size = std::fabs(budget[i]);
    budget[i] += 4 * epsilon * std::min(1 + size, 1e8 * size);
  }
  Vector low = q;
  Vector high(q.size(), 1);
  Vector middle(q.size());
  for (int round = 0; round < 60; ++round) {
    for (std::size_t i = 0; i < q.size(); ++i) middle[i] = (low[i] + high[i]) / 2;
    const Vector value = function(q, middle);
    for (std::size_t i = 0; i < q.size(); ++i) (value[i] <= budget[i] ? low : high)[i] = middle[i];
  }
  return high;
}

}  // namespace

double Comparator::built_in(const Share& q, const Rate& p, double kl) const {
  const double gap = excess(q, p);
  if (one_sided && gap <= 0) return 0;
  if (type == Type::kl) return kl;
  if (type == Type::quadratic) return 2 * gap * gap;
  if (type == Type::linear) return gap;
  const double drop = p.value * std::expm1(-catoni_c);
  const double log_rest =
      drop > -0.5 ? std::log1p(drop) : log_add(p.log_complement, p.log_value - catoni_c);
  return -log_rest - catoni_c * q.value;
}

Vector Comparator::evaluate(const Vector& q, const Vector& p) const {
  if (is_custom()) return custom(q, p);
  Vector values(q.size());
  for (std::size_t i = 0; i < q.size(); ++i) {
    const Share share = Share::of(q[i]);
    const Rate rate = Rate::of(p[i]);
    values[i] = built_in(share, rate, kl_bernoulli(share, rate));
  }
  return values;
}

Vector Comparator::custom_column(const Vector& q, const Rate& p) const {
  const bool is_low = p.value < edge_low;
  const double log_distance = is_low ? p.log_value : p.log_complement;
  const double edge = is_low ? edge_low : edge_high;
  const double steps = (std::log(edge) - log_distance) / std::log(4.0);
  const auto column = [&](double at) { return custom(q, Vector(q.size(), at)); };
  const bool is_double = p.complement == 1 - p.value && p.value < 1 && !is_low;
  if (is_double || steps <= 0 || std::isinf(steps)) return column(p.value);
  const auto near = [&](double factor) {
    return column(is_low ? factor * edge : 1 - factor * edge);
  };
  const std::array<Vector, 3> before{near(64), near(16), near(4)};
  Vector values = near(1);
  for (std::size_t i = 0; i < q.size(); ++i) {
    values[i] = continue_sequence({before[0][i], before[1][i], before[2][i], values[i]}, steps);
  }
  return values;
}

Rate Comparator::rate(double logit) const {
  const Rate exact = Rate::of_logit(logit);
  return is_custom() && logit > 0 && exact.complement >= edge_high ? Rate::of(exact.value) : exact;
}

Vector Comparator::invert(const Vector& q, const Vector& budget) const {
  if (is_custom()) return invert_custom(custom, q, budget);
  Vector p(q.size());
  for (std::size_t i = 0; i < q.size(); ++i) p[i] = invert_built_in(*this, q[i], budget[i]);
  return p;
}

}  // namespace pacbayes
