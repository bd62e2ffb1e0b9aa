#include "bounds/comparator.h"

#include <algorithm>
#include <cstddef>

#include "support/log_space.h"

namespace pacbayes {
namespace {

using Vector = Comparator::Vector;

// How near to 0 and to 1 a custom function is asked. Nearer to 1, doubles are too sparse to find
// a peak between them.
constexpr double edge_low = 0x1p-200;
constexpr double edge_high = 0x1p-42;

// Continues a sequence of three values by `steps` more, with increments in geometric progression.
// Where the distance to the edge falls fourfold at each step, this is exact for a function that
// levels off, grows like a logarithm, or grows like a power.
double continue_sequence(double first, double second, double third, double steps) {
  if (std::isinf(third)) return third;
  const double before = second - first;
  const double last = third - second;
  const double ratio = last / before;
  if (!(std::fabs(last) > 64 * epsilon && ratio > 0 && std::isfinite(ratio))) return third;
  if (std::fabs(ratio - 1) < 1e-5) return third + steps * (last + (last - before) / 3);
  const double value = third + last * ratio * std::expm1(steps * std::log(ratio)) / (ratio - 1);
  return last < 0 && ratio > 1 ? third : value;  // A convex function cannot fall without limit.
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
    budget[i] += 4 * epsilon * (1 + std::fabs(budget[i]));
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
  const auto near = [&](double distance) { return column(is_low ? distance : 1 - distance); };
  const Vector first = near(16 * edge);
  const Vector second = near(4 * edge);
  Vector values = near(edge);
  for (std::size_t i = 0; i < q.size(); ++i) {
    values[i] = continue_sequence(first[i], second[i], values[i], steps);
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
