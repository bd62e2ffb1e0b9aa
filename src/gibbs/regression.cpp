#include "gibbs/regression.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gibbs/householder.h"
#include "gibbs/substitution.h"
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

// Least squares for the step away from the prior's mean, with the prior as extra rows. The `height`
// rows of the data lead. Those of the prior complete their triangle, and the rest go below it.
Matrix stack_with_prior(const Matrix& triangle, std::size_t height, const Gaussian& prior,
                        double sigma) {
  const std::size_t size = prior.mean.rows;
  Matrix stack(size + 1 + height, size + 1);
  const double inverse = 1 / sigma;
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      stack(i, j) = inverse * triangle(i, j);
      stack(i < height ? size + 1 + i : i, j) = prior.root(i, j);
    }
  }
  const Matrix start = residuals_at(triangle, prior.mean);
  for (std::size_t i = 0; i <= size; ++i) stack(i, size) = start(i, 0) / sigma;
  return stack;
}

// The sum of squares of the first `rows` rows of A times the inverse of `root`.
double whitened_squares(const RowReader& a, std::size_t rows, const Matrix& root,
                        const Engine& engine) {
  std::vector<double> squares(rows);
  quotient_squares(a, rows, root, squares.data(), engine);
  return std::accumulate(squares.begin(), squares.end(), 0.0);
}

}  // namespace

Regression solve_regression(const Matrix& triangle, const Gaussian& prior, double sigma,
                            double lambda, const Engine& engine) {
  const std::size_t size = prior.mean.rows;
  const std::size_t height = std::min(height_of(triangle), size);
  Matrix joint = stack_with_prior(triangle, height, prior, sigma);
  triangulate(joint, engine);

  Regression fit;
  Gaussian& posterior = fit.posterior;
  posterior.root = upper_triangle(joint, size);
  Matrix projected(size, 1);
  for (std::size_t i = 0; i < size; ++i)
    projected(i, 0) = joint(i, i) < 0 ? -joint(i, size) : joint(i, size);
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
  const auto scaled_rows = [&](std::size_t first, std::size_t count) {
    Matrix block = rows_of(triangle, size)(first, count);
    place(block, 0, block, 1 / sigma);
    return block;
  };
  const double spread = whitened_squares(scaled_rows, height, posterior.root, engine);
  fit.risk = constant + (misfit + spread) / (2 * lambda);

  const double trace = whitened_squares(rows_of(prior.root, size), size, posterior.root, engine);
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
