#include "support/minimize.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

namespace pacbayes {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector plus(Vector a, double scale, const Vector& b) {
  for (std::size_t j = 0; j < a.size(); ++j) a[j] += scale * b[j];
  return a;
}

// A past step, the change of the slopes along it, and the product of the two.
struct Secant {
  Vector step, change;
  double curvature;
};

// The slopes times the inverse Hessian that the `secants` imply.
Vector newton_step(Vector slopes, const std::vector<Secant>& secants) {
  Vector shares(secants.size());
  for (std::size_t k = secants.size(); k-- > 0;) {
    shares[k] = dot(secants[k].step, slopes) / secants[k].curvature;
    slopes = plus(slopes, -shares[k], secants[k].change);
  }
  const double scale = secants.empty() ? 0.25 / std::sqrt(dot(slopes, slopes))
                                       : secants.back().curvature /
                                             dot(secants.back().change, secants.back().change);
  for (double& value : slopes) value *= scale;
  for (std::size_t k = 0; k < secants.size(); ++k) {
    const double back = dot(secants[k].change, slopes) / secants[k].curvature;
    slopes = plus(slopes, shares[k] - back, secants[k].step);
  }
  return slopes;
}

}  // namespace

double minimize(const Objective& objective, Vector& point, int most_steps, double tolerance) {
  constexpr std::size_t memory = 12;
  constexpr int most_cuts = 12;
  Vector slopes(point.size()), next_slopes(point.size());
  double value = objective(point, slopes);
  std::vector<Secant> secants;
  for (int step = 0, stalled = 0; step < most_steps && stalled < 2; ++step) {
    const Vector uphill = newton_step(slopes, secants);
    const double rise = dot(uphill, slopes);
    if (!(rise > 0)) break;
    double length = 1;
    for (const double move : uphill) length = std::min(length, 1 / std::fabs(move));
    Vector next;
    double next_value = value;
    for (int cut = 0; cut < most_cuts; ++cut, length /= 3) {
      next = plus(point, -length, uphill);
      next_value = objective(next, next_slopes);
      if (next_value < value - 1e-4 * length * rise) break;
    }
    if (!(next_value < value)) break;
    Secant secant{plus(next, -1, point), plus(next_slopes, -1, slopes), 0};
    secant.curvature = dot(secant.step, secant.change);
    if (secant.curvature > 0) secants.push_back(std::move(secant));
    if (secants.size() > memory) secants.erase(secants.begin());
    stalled = value - next_value < tolerance ? stalled + 1 : 0;
    value = next_value;
    point = next;
    slopes = next_slopes;
  }
  return value;
}

}  // namespace pacbayes
