#include "bounds/divergence.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "bounds/kl.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

// As a sum of deviances, none of which is negative, so nothing cancels.
double kl_divergence(const Weights& posterior, const Weights& prior) {
  double total = 0;
  for (std::size_t i = 0; i < prior.size(); ++i) {
    total += deviance(posterior[i], prior[i], prior[i] - posterior[i], std::log(prior[i]));
  }
  return total;
}

}  // namespace

// D_alpha is KL plus ln E_Q exp(t (L - KL)) / t, with L = ln(Q / P) and t = alpha - 1.
double renyi_divergence(const Weights& posterior, const Weights& prior, double alpha) {
  const double kl = kl_divergence(posterior, prior);
  if (alpha == 1 || kl == infinity) return kl;
  std::vector<double> logs(prior.size(), -infinity);
  for (std::size_t i = 0; i < prior.size(); ++i) {
    if (posterior[i] > 0) logs[i] = std::log(posterior[i]) - std::log(prior[i]);
  }
  const double largest = *std::max_element(logs.begin(), logs.end());
  const double t = alpha - 1;
  if (t == infinity) return std::max(kl, largest);
  if (t * (largest - kl) < 1) {
    for (double& value : logs) value = std::expm1(t * (value - kl));
    return kl + std::max(0.0, std::log1p(mean_under(posterior, logs)) / t);
  }
  for (double& value : logs) value = t * (value - largest);
  return std::max(kl, largest + log_mean_under(posterior, logs) / t);
}

double chi2_divergence(const Weights& posterior, const Weights& prior) {
  double total = 0;
  for (std::size_t i = 0; i < prior.size(); ++i) {
    const double gap = posterior[i] - prior[i];
    if (gap != 0) total += gap * (gap / prior[i]);
  }
  return total;
}

double mean_under(const Weights& weights, const std::vector<double>& values) {
  double total = 0;
  double mass = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) total += weights[i] * values[i];
    mass += weights[i];
  }
  return total / mass;
}

double log_mean_under(const Weights& weights, const std::vector<double>& logs) {
  double largest = -infinity;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) largest = std::max(largest, logs[i]);
  }
  if (std::isinf(largest)) return largest;
  std::vector<double> scaled(logs.size());
  for (std::size_t i = 0; i < logs.size(); ++i) scaled[i] = std::exp(logs[i] - largest);
  return largest + std::log(mean_under(weights, scaled));
}

double log_prior_moment(const Weights& prior, const std::vector<double>& phi, Theorem theorem) {
  std::vector<double> logs(phi.size());
  for (std::size_t i = 0; i < phi.size(); ++i) logs[i] = theorem.log_weight(phi[i]);
  return log_mean_under(prior, logs);
}

Inequality change_of_measure(const std::vector<double>& phi, const Weights& posterior,
                             const Weights& prior, double alpha) {
  const Theorem theorem{alpha, 1};
  std::vector<double> values = phi;
  if (!theorem.is_kl()) {
    for (double& value : values) value = std::fabs(value);
  }
  const double divergence = renyi_divergence(posterior, prior, alpha);
  return {theorem.log_weight(mean_under(posterior, values)),
          divergence == infinity ? infinity : divergence + log_prior_moment(prior, phi, theorem)};
}

}  // namespace pacbayes
