#include "gibbs/evidence_search.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/log_space.h"

namespace pacbayes {
namespace {

constexpr int scan_steps = 64;
constexpr int refinements = 36;

// Minus twice the log evidence, up to a constant, at each of the `log_sigmas`. Over sigma^2, the
// response's covariance is I + (scale / sigma)^2 B B', which is factorised as U D U' from the last
// row up. Each pivot is a sum of positive terms, so nothing cancels. A row must wait for the one
// before, so several sigmas take little longer than one.
template <std::size_t count>
std::array<double, count> deviances(const ReducedRegression& regression, double scale,
                                    const std::array<double, count>& log_sigmas) {
  const Bidiagonal& b = regression.rows;
  std::array<double, count> sum{}, inverse{}, product{}, share{}, carried{};
  for (std::size_t k = 0; k < count; ++k) {
    inverse[k] = std::exp(-log_sigmas[k]);
    sum[k] = 2 * regression.lambda * log_sigmas[k] + std::pow(regression.rest * inverse[k], 2);
    product[k] = 1 + std::pow(regression.intercept * inverse[k], 2);
  }
  for (std::size_t i = b.diagonal.size(); i-- > 0;) {
    const double diagonal = b.diagonal[i] * scale, above = b.above[i] * scale;
    std::array<double, count> pivot;
    for (std::size_t k = 0; k < count; ++k) {
      const double own = diagonal * inverse[k], shared = above * inverse[k];
      const double left = 1 + shared * shared * share[k];
      pivot[k] = left + own * own;
      const double reciprocal = 1 / pivot[k];
      const double residual = b.response[i] * inverse[k] - shared * carried[k];
      share[k] = left * reciprocal;
      carried[k] = own * reciprocal * residual;
      sum[k] += residual * reciprocal * residual;
    }
    // Logarithms are slow, so the pivots are multiplied for as long as they fit.
    for (std::size_t k = 0; k < count; ++k) {
      if (product[k] * pivot[k] > 1e300) {
        sum[k] += std::log(product[k]);
        product[k] = 1;
      }
      product[k] *= pivot[k];
    }
  }
  // An overflow's NaN must lose every comparison.
  for (std::size_t k = 0; k < count; ++k)
    sum[k] = std::fmin(sum[k] + std::log(product[k]), infinity);
  return sum;
}

double deviance(const ReducedRegression& regression, double scale, double log_sigma) {
  return deviances<1>(regression, scale, {log_sigma})[0];
}

// The minimiser of `f` in [low, high], by golden sections.
template <typename Function>
double refine(const Function& f, double low, double high) {
  constexpr double golden = 0.6180339887498949;
  double left = high - golden * (high - low);
  double right = low + golden * (high - low);
  double at_left = f(left);
  double at_right = f(right);
  for (int i = 0; i < refinements; ++i) {
    if (at_left < at_right) {
      high = right;
      right = left;
      at_right = at_left;
      left = high - golden * (high - low);
      at_left = f(left);
    } else {
      low = left;
      left = right;
      at_left = at_right;
      right = low + golden * (high - low);
      at_right = f(right);
    }
  }
  return (low + high) / 2;
}

// The evidence may have several peaks in sigma, so each dip of a coarse scan is refined. Without
// more rows than columns it is flat near 0. Values that differ by rounding alone are therefore
// tied, and the larger sigma wins, since its fit is better conditioned.
double best_log_sigma(const ReducedRegression& regression, double scale, double low, double high) {
  const auto f = [&](double log_sigma) { return deviance(regression, scale, log_sigma); };
  const double step = (high - low) / scan_steps;
  if (!(step > 0)) return low;
  std::array<double, scan_steps + 2> points{};
  for (int i = 0; i <= scan_steps; ++i) points[i] = low + i * step;
  auto scan = deviances(regression, scale, points);
  scan.back() = infinity;
  double best = low;
  double least = scan[0];
  for (int i = 0; i <= scan_steps; ++i) {
    const double rounding =
        1e-14 * (std::fabs(scan[i]) + regression.lambda * (std::fabs(low) + std::fabs(high)));
    if ((i == 0 || scan[i] <= scan[i - 1] + rounding) && scan[i] + rounding < scan[i + 1]) {
      const double found =
          refine(f, std::max(low, points[i] - step), std::min(high, points[i] + step));
      const double value = f(found);
      if (value < least + rounding) {
        least = value;
        best = found;
      }
    }
  }
  return best;
}

}  // namespace

EvidenceChoice search_evidence(const ReducedRegression& regression,
                               const std::vector<double>& scales, double least_sigma,
                               double most_sigma, Monitor& monitor) {
  const double low = std::log(least_sigma);
  EvidenceChoice choice{0, least_sigma, false};
  double least = infinity;
  for (std::size_t k = 0; k < scales.size(); ++k) {
    const double log_sigma = best_log_sigma(regression, scales[k], low, std::log(most_sigma));
    const double value = deviance(regression, scales[k], log_sigma);
    if (value < least) {
      least = value;
      choice = {k, std::exp(log_sigma), deviance(regression, scales[k], low) < value + 1e-6};
    }
    monitor.tick();
  }
  return choice;
}

}  // namespace pacbayes
