#include "gibbs/finite.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "support/log_space.h"

namespace pacbayes {

FinitePosterior finite_posterior(const std::vector<double>& risk, const std::vector<double>& prior,
                                 double lambda) {
  const std::size_t size = risk.size();
  FinitePosterior result;
  result.weights.assign(size, 0);
  const auto is_possible = [&](std::size_t h) { return prior[h] > 0 && risk[h] < infinity; };
  // Risks count from the least, so that lambda multiplies their differences, not their size.
  double least = infinity;
  for (std::size_t h = 0; h < size; ++h) {
    if (is_possible(h)) least = std::min(least, risk[h]);
  }
  if (least == infinity) {
    result.log_evidence = -infinity;
    return result;
  }
  const auto cost = [&](std::size_t h) { return lambda > 0 ? lambda * (risk[h] - least) : 0; };
  LogSum total;
  for (std::size_t h = 0; h < size; ++h) {
    if (is_possible(h)) total.add(std::log(prior[h]) - cost(h));
  }
  const double log_total = total.value();
  for (std::size_t h = 0; h < size; ++h) {
    if (!is_possible(h)) continue;
    const double log_ratio = -cost(h) - log_total;
    const double weight = std::exp(std::log(prior[h]) + log_ratio);
    if (weight == 0) continue;
    result.weights[h] = weight;
    result.risk += weight * (risk[h] - least);
    result.divergence += weight * log_ratio;
  }
  result.risk += least;
  result.divergence = std::max(result.divergence, 0.0);
  result.log_evidence = std::min(log_total, 0.0) - lambda * least;
  return result;
}

}  // namespace pacbayes
