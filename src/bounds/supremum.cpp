#include "bounds/supremum.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "bounds/moment_cap.h"
#include "bounds/peak_search.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

using Type = Comparator::Type;

// The width of the enclosure, where that is cheap, and otherwise.
constexpr double goal_width = 8e-8;
constexpr double fair_width = 8e-7;
// Ends the work within seconds where neither is in reach. The bound holds all the same.
constexpr double most_cells = 8e6;

// `value` must be rounded up already, by less than 1e-10 of its size.
Supremum exactly(double value, double logit) {
  return {value, std::isinf(value) ? value : value - 1e-10 * (1 + std::fabs(value)), logit};
}

// `value` is a sum of parts whose sizes add up to `size`.
Supremum around(double value, double size, double logit) {
  const double error = 256 * epsilon * (1 + size);
  return error < infinity ? Supremum{value + error, value - error, logit}
                          : exactly(infinity, logit);
}

// M(r) = (exp(t r) (1 - r + r exp(-t)))^n for t = lambda / n, whose logarithm is concave. The
// supremum rises with t.
Supremum linear_supremum(double n, double lambda) {
  const double t = std::max(lambda / n, 1e-300);
  const double x = t / -std::expm1(-t);
  const double value = n * deviance(1, x, x - 1, std::log(x));
  const double r = t < 1e-4 ? 0.5 + t / 12 : (x - 1) / t;
  return around(value, value + lambda, std::log(r / (1 - r)));
}

// M(r) = (1 - a r)^n / (1 - b r)^lambda, for a = 1 - exp(-C t) and b = 1 - exp(-C). With t above 1,
// it has one stationary point. Below the floor on C, its logarithm is lost in the rounding.
Supremum catoni_supremum(double n, double lambda, double catoni_c) {
  const double t = lambda / n;
  const double s = (lambda - n) / n;
  const double c = std::max(catoni_c, 1e-280);
  const double a = -std::expm1(-c * t);
  const double rate = -std::expm1(-c * s) / s;  // (a - b) exp(C) / s
  double value = 0;
  double size = 0;
  for (const double part : {s * c, -s * std::log(rate), s * std::log(a), -t * std::log1p(s),
                            std::log1p(s * rate / std::expm1(c))}) {
    value += n * part;
    size += n * std::fabs(part);
  }
  const double x = t * rate / a;
  return around(value, size,
                c * t < 1e-6 ? 0 : c + std::log((1 - x * std::exp(-c)) / std::max(x - 1, 0.0)));
}

std::optional<Supremum> closed_form(double n, const Comparator& comparator, Theorem theorem) {
  const bool is_linear = comparator.type == Type::linear && !comparator.one_sided;
  if (theorem.alpha == 2 && is_linear) return exactly(-std::log(4 * n) * (1 - 4 * epsilon), 0);
  if (!theorem.is_kl()) return std::nullopt;
  if (is_linear) return linear_supremum(n, theorem.lambda);
  if (comparator.type == Type::kl && theorem.lambda >= n) {
    if (theorem.lambda > n) return exactly(infinity, infinity);
    // The one-sided form approaches the same value as r tends to 1.
    return exactly(log_xi(n), comparator.one_sided ? infinity : 0);
  }
  if (comparator.type == Type::catoni) {
    if (theorem.lambda > n) return catoni_supremum(n, theorem.lambda, comparator.catoni_c);
    return exactly(0, theorem.lambda == n ? 0 : -infinity);
  }
  return std::nullopt;
}

// Halves the interval with the highest cap, until that is close to the value which was found.
double prove_cap(double n, const Comparator& comparator, Theorem theorem, const Supremum& found,
                 Monitor& monitor) {
  // Further out, n kl is above the power for every k but the nearest, so the terms of kl only
  // fall. That of the nearest k may still rise, by less than a rounding error.
  const double reach = std::log(n) + 40 + (theorem.is_kl() ? 0 : 1.01 * theorem.power());
  double end = infinity;
  if (comparator.type == Type::kl) end = reach;

  MomentCap cap(n, comparator, theorem, goal_width / 8, most_cells);
  const double peak = std::clamp(found.logit, -reach, reach);
  const double rounding = cap.over(peak, peak, found.log_lower - 0.01, 1).rounding;
  const double target = found.log_lower + goal_width + 4 * rounding;

  std::priority_queue<std::tuple<double, double, double>> intervals;  // Cap, and two logits.
  intervals.emplace(infinity, -end, 0);
  if (!comparator.is_symmetric()) intervals.emplace(infinity, 0, end);
  while (true) {
    const auto [highest, low, high] = intervals.top();
    const double middle = cap.middle(low, high);
    const double over = highest - target;
    const double enough = cap.spent() < 0.4 ? 0 : fair_width - goal_width;
    if (over <= enough || cap.spent() >= 1 || !(low < middle && middle < high)) return highest;
    intervals.pop();
    for (const auto& [from, to] : {std::pair(low, middle), std::pair(middle, high)}) {
      const LogCap part = cap.over(from, to, target + enough, over + goal_width);
      intervals.emplace(std::fmin(highest, part.value), from, to);
    }
    monitor.tick();
  }
}

}  // namespace

Supremum binomial_supremum(double n, const Comparator& comparator, Theorem theorem,
                           Monitor& monitor) {
  if (const std::optional<Supremum> known = closed_form(n, comparator, theorem)) return *known;
  Supremum found = search_supremum(n, comparator, theorem, monitor);
  if (!comparator.is_custom() && found.log_value < infinity) {
    found.log_value = prove_cap(n, comparator, theorem, found, monitor);
  }
  return found;
}

}  // namespace pacbayes
