#ifndef PACBAYES_BOUNDS_DIVERGENCE_H
#define PACBAYES_BOUNDS_DIVERGENCE_H

#include <vector>

#include "bounds/theorem.h"

namespace pacbayes {

// Weights are non-negative and sum to 1. All vectors in a call have one length.
using Weights = std::vector<double>;

// D_alpha(posterior || prior) for alpha in [1, Inf]; at 1 it is KL.
double renyi_divergence(const Weights& posterior, const Weights& prior, double alpha);

double chi2_divergence(const Weights& posterior, const Weights& prior);

// The weighted mean of the values. Those of weight 0 do not count, even if infinite.
double mean_under(const Weights& weights, const std::vector<double>& values);

// ln of the weighted mean of exp(logs), never above the largest of them.
double log_mean_under(const Weights& weights, const std::vector<double>& logs);

// ln E_prior exp(lambda phi), or ln E_prior |phi|^a.
double log_prior_moment(const Weights& prior, const std::vector<double>& phi, Theorem theorem);

struct Inequality {
  double lhs;
  double rhs;
};

// Donsker and Varadhan's inequality at alpha = 1, and its Renyi form above that.
Inequality change_of_measure(const std::vector<double>& phi, const Weights& posterior,
                             const Weights& prior, double alpha);

}  // namespace pacbayes

#endif
