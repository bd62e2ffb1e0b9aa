#include "gibbs/evidence_search.h"

#include <algorithm>
#include <cmath>

#include "support/log_space.h"

namespace pacbayes {
namespace {

constexpr int scan_steps = 64;
constexpr int refinements = 36;

// Minus twice the log evidence, up to a constant.
double deviance(const Spectrum& spectrum, double scale, double log_sigma) {
  const double inverse = std::exp(-log_sigma);
  double sum = 2 * spectrum.lambda * log_sigma + std::pow(spectrum.rest * inverse, 2);
  for (std::size_t i = 0; i < spectrum.singular.size(); ++i) {
    const double inflation = 1 + std::pow(spectrum.singular[i] * scale * inverse, 2);
    sum += std::log(inflation) + std::pow(spectrum.projected[i] * inverse, 2) / inflation;
  }
  return std::fmin(sum, infinity);  // An overflow's NaN must lose every comparison.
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

// The evidence may have several peaks in sigma, so each dip of a coarse scan is refined.
double best_log_sigma(const Spectrum& spectrum, double scale, double low, double high) {
  const auto f = [&](double log_sigma) { return deviance(spectrum, scale, log_sigma); };
  const double step = (high - low) / scan_steps;
  double best = low;
  double before = infinity;
  double here = f(low);
  for (int i = 0; i <= scan_steps && step > 0; ++i) {
    const double at = low + i * step;
    const double after = i < scan_steps ? f(at + step) : infinity;
    if (here < before && here <= after) {
      const double found = refine(f, std::max(low, at - step), std::min(high, at + step));
      if (f(found) < f(best)) best = found;
    }
    before = here;
    here = after;
  }
  return best;
}

}  // namespace

EvidenceChoice search_evidence(const Spectrum& spectrum, const std::vector<double>& scales,
                               double least_sigma, double most_sigma, Monitor& monitor) {
  const double low = std::log(least_sigma);
  EvidenceChoice choice{0, least_sigma, false};
  double least = infinity;
  for (std::size_t k = 0; k < scales.size(); ++k) {
    const double log_sigma = best_log_sigma(spectrum, scales[k], low, std::log(most_sigma));
    const double value = deviance(spectrum, scales[k], log_sigma);
    if (value < least) {
      least = value;
      choice = {k, std::exp(log_sigma), deviance(spectrum, scales[k], low) < value + 1e-6};
    }
    monitor.tick();
  }
  return choice;
}

}  // namespace pacbayes
