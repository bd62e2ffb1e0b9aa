#ifndef PACBAYES_GIBBS_REGRESSION_H
#define PACBAYES_GIBBS_REGRESSION_H

#include <cstddef>
#include <vector>

#include "gibbs/kernels.h"
#include "gibbs/matrix.h"

namespace pacbayes {

// A Gaussian: its mean as one column, and the upper triangular root of its precision.
struct Gaussian {
  Matrix mean;
  Matrix root;
};

// Each of the three numbers has a formula of its own, so -log_evidence = lambda risk + divergence
// is a check on them.
struct Regression {
  Gaussian posterior;
  double log_evidence = 0;
  double risk = 0;
  double divergence = 0;
};

// The Gibbs posterior for the negative log-likelihood of Gaussian noise. `triangle` is the
// triangular factor of sqrt(lambda / n) [X y], so it has one column more than the prior.
Regression solve_regression(const Matrix& triangle, const Gaussian& prior, double sigma,
                            double lambda, const Engine& engine);

// The mean over rows of the chance that a Gaussian draw, with the row's `residual` as mean and
// `scale` times its `sd` as standard deviation, lies further from zero than `tolerance` less
// `margin` such deviations. A row with a NaN counts as 1. Never below the exact value.
// A `tolerance` of 0 stands for a classifier: `residual` is then the score of the true class, and
// the chance is that of a draw below `margin` deviations.
double miss_rate(const double* residual, const double* sd, std::size_t rows, double scale,
                 double tolerance, double margin);

}  // namespace pacbayes

#endif
