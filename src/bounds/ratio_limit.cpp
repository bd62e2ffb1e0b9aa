#include "bounds/ratio_limit.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "bounds/gamma_sum.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

// The ratio of the sample, and the standard error and skewness that random weights give it.
struct Estimate {
  double ratio;
  double error;
  double skewness;
};

Estimate estimate_ratio(const std::vector<RatioUnit>& units) {
  double above = 0, below = 0, squares = 0, cubes = 0;
  for (const RatioUnit& unit : units) {
    above += unit.count * unit.a;
    below += unit.count * unit.b;
  }
  const double ratio = above / below;
  for (const RatioUnit& unit : units) {
    const double residual = unit.a - ratio * unit.b;
    squares += unit.count * residual * residual;
    cubes += unit.count * residual * residual * residual;
  }
  return {ratio, std::sqrt(squares) / below, 2 * cubes / std::pow(squares, 1.5)};
}

// The point above which a standard normal lies with the given chance.
double normal_quantile(double chance) {
  double z = 0;
  for (int halvings = 0; halvings < 32; ++halvings) {
    z += std::ldexp(std::erfc(z / std::sqrt(2.0)) > 2 * chance ? 20 : -20, -halvings);
  }
  return z;
}

// A point at which the decreasing `excess` is within `tolerance` of 0, or else the least one found
// where it is negative. It is positive at 0 and negative at 1. Secant steps are taken while they
// stay in the bracket and shrink fast, and otherwise the bracket is halved. `fall` is about how
// steeply it falls at the `guess`.
template <typename Excess>
double find_crossing(const Excess& excess, double guess, double fall, double tolerance) {
  double low = 0, high = 1, x = guess, last_x = 0, last_y = 0, older_step = 4, last_step = 4;
  for (bool is_first = true; high - low > 4 * epsilon * high; is_first = false) {
    if (!(x > low && x < high)) x = (low + high) / 2;
    const double y = excess(x);
    if (std::fabs(y) <= tolerance) return x;
    (y > 0 ? low : high) = x;
    double step = is_first ? y / fall : y * (x - last_x) / (last_y - y);
    if (std::fabs(step) < 2 * epsilon * x) step = std::copysign(2 * epsilon * x, y);
    if (!is_first && !(std::fabs(step) < older_step / 2)) step = (low + high) / 2 - x;
    older_step = last_step;
    last_step = is_first ? last_step : std::fabs(step);
    last_x = x;
    last_y = y;
    x += step;
  }
  return high;
}

using Units = std::vector<RatioUnit>::iterator;

// Sorts by `a` and then by `b`. Many units are first dealt into bins of equal width, which is
// quicker than comparing them. After `rounds` such deals, comparison does the rest.
void sort_units(Units first, Units last, int rounds = 4) {
  const auto precedes = [](const RatioUnit& x, const RatioUnit& y) {
    return x.a < y.a || (x.a == y.a && x.b < y.b);
  };
  if (last - first < 64 || rounds == 0) return std::sort(first, last, precedes);
  const auto [least, most] = std::minmax_element(first, last, precedes);
  const double low = least->a, width = most->a - low;
  if (width < 1e-300) return std::sort(first, last, precedes);
  const auto count = std::min<std::ptrdiff_t>((last - first) / 2, 1024);
  const double scale = static_cast<double>(count - 1) / width;
  const auto bin = [&](const RatioUnit& unit) {
    return static_cast<std::ptrdiff_t>((unit.a - low) * scale);
  };
  std::vector<std::ptrdiff_t> next(count + 1);
  for (auto at = first; at != last; ++at) ++next[bin(*at) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  const std::vector<RatioUnit> copy(first, last);
  for (const RatioUnit& unit : copy) first[next[bin(unit)]++] = unit;
  std::ptrdiff_t start = 0;
  for (const std::ptrdiff_t end : next)
    sort_units(first + std::exchange(start, end), first + end, rounds - 1);
}

}  // namespace

void merge_units(std::vector<RatioUnit>& units) {
  sort_units(units.begin(), units.end());
  std::size_t kept = 0;
  for (const RatioUnit unit : units) {
    if (unit.count == 0) continue;
    if (kept > 0 && units[kept - 1].a == unit.a && units[kept - 1].b == unit.b) {
      units[kept - 1].count += unit.count;
    } else {
      units[kept++] = unit;
    }
  }
  units.resize(kept);
}

double ratio_limit(std::vector<RatioUnit> units, double delta, Monitor& monitor) {
  units.push_back({1, 1, 1});
  merge_units(units);
  std::vector<GammaTerm> terms(units.size());
  // Aiming below delta leaves room for the tolerance and for the error of the chance.
  const double target = std::log(delta) - 6e-11;
  const auto excess = [&](double m) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      terms[i] = {units[i].a - m * units[i].b, units[i].count};
    }
    return log_positive_chance(terms, monitor) - target;
  };
  // The search starts from the limit and the slope of Cornish and Fisher's expansion.
  const auto [ratio, error, skewness] = estimate_ratio(units);
  const double z = normal_quantile(delta);
  const double guess = ratio + error * (z + skewness * (z * z - 1) / 6);
  const double slope = std::exp(-z * z / 2 - target) /
                       (2.5066282746 * error * (1 + std::max(skewness * z, 0.0) / 3));
  // The last factor outweighs the rounding of the weights.
  return std::min(1.0, find_crossing(excess, guess, slope, 4e-11) * (1 + 1e-13));
}

}  // namespace pacbayes
