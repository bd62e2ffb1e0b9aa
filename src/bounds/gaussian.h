#ifndef PACBAYES_BOUNDS_GAUSSIAN_H
#define PACBAYES_BOUNDS_GAUSSIAN_H

#include <cstddef>

namespace pacbayes {

// A Gaussian with independent parameters: their means, and one over their standard deviations.
struct DiagonalGaussian {
  const double* mean;
  const double* root;
};

// A divergence is their sum. `log_ratio` is the logarithm of the prior's volume over the
// posterior's, which is the same at every order.
struct GaussianTerms {
  double rest = 0;
  double log_ratio = 0;
};

// The Renyi divergence of order `alpha` in [1, infinity] between two Gaussians of `size`
// parameters, in constant memory. At an infinite order, a parameter whose two variances are within
// a relative `noise` of each other counts as having one.
GaussianTerms gaussian_terms(const DiagonalGaussian& posterior, const DiagonalGaussian& prior,
                             std::size_t size, double alpha, double noise);

}  // namespace pacbayes

#endif
