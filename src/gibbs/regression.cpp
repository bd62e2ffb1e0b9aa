#include "gibbs/regression.h"

#include <algorithm>
#include <cmath>

#include "support/log_space.h"
#include "support/special.h"

namespace pacbayes {
namespace {

constexpr double half_log_two_pi = 0.91893853320467274178;

// The residuals y - X w of the rows of `triangle`, whose squares sum to those of the data's.
Matrix residuals_at(const Matrix& triangle, const Matrix& weights) {
  Matrix extended(triangle.columns, 1);
  place(extended, 0, weights, -1);
  extended(weights.rows, 0) = 1;
  return multiply(triangle, extended);
}

}  // namespace

Regression solve_regression(const Matrix& triangle, const Gaussian& prior, double sigma,
                            double lambda) {
  const std::size_t size = prior.mean.rows;
  // Least squares for the step away from the prior's mean, with the prior as extra rows.
  Matrix stack(2 * size + 1, size + 1);
  place(stack, 0, triangle, 1 / sigma);
  const Matrix start = residuals_at(triangle, prior.mean);
  for (std::size_t i = 0; i <= size; ++i) stack(i, size) = start(i, 0) / sigma;
  place(stack, size + 1, prior.root);
  Matrix joint = triangle_of(stack);

  Regression fit;
  Gaussian& posterior = fit.posterior;
  posterior.root = corner(joint, size, size);
  Matrix projected(size, 1);
  std::copy_n(joint.column(size), size, projected.column(0));
  const Matrix step = divide_left(posterior.root, projected);
  posterior.mean = prior.mean;
  double log_ratio = 0;
  for (std::size_t i = 0; i < size; ++i) {
    posterior.mean(i, 0) += step(i, 0);
    log_ratio += std::log(posterior.root(i, i)) - std::log(prior.root(i, i));
  }

  const double constant = half_log_two_pi + std::log(sigma);
  fit.log_evidence = -(lambda * constant + log_ratio + joint(size, size) * joint(size, size) / 2);

  const double misfit = sum_of_squares(residuals_at(triangle, posterior.mean)) / sigma / sigma;
  const double spread = sum_of_squares(divide_right(corner(stack, size, size), posterior.root));
  fit.risk = constant + (misfit + spread) / (2 * lambda);

  const double trace = sum_of_squares(divide_right(prior.root, posterior.root));
  const double distance = sum_of_squares(multiply(prior.root, step));
  fit.divergence = std::max((trace - static_cast<double>(size) + distance) / 2 + log_ratio, 0.0);
  return fit;
}

double miss_rate(const double* residual, const double* sd, std::size_t rows, double scale,
                 double tolerance, double margin) {
  double sum = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    const double error = std::fabs(residual[i]);
    const double deviation = scale * sd[i];
    if (tolerance == 0) {
      sum += std::fmin(normal_tail(residual[i] / deviation - margin), 1);
      continue;
    }
    if (deviation == 0) {
      sum += error <= tolerance ? 0 : 1;
      continue;
    }
    // Where the margin uses up the tolerance the tails overlap, and every draw misses.
    const double tails = normal_tail((tolerance - error) / deviation - margin) +
                         normal_tail((tolerance + error) / deviation - margin);
    sum += std::fmin(tails, 1);  // fmin() also turns NaN into 1.
  }
  const auto count = static_cast<double>(rows);
  return std::fmin(sum / count * (1 + (count + 256) * epsilon), 1);
}

}  // namespace pacbayes
