#ifndef PACBAYES_GIBBS_PARTICLES_H
#define PACBAYES_GIBBS_PARTICLES_H

#include <cstddef>
#include <functional>
#include <vector>

#include "gibbs/finite.h"
#include "gibbs/matrix.h"
#include "support/random.h"

namespace pacbayes {

// The risk of each row of a matrix of points: a number or +infinity, never NaN.
using BatchLoss = std::function<std::vector<double>(const Matrix&)>;

// A Gaussian that resembles the target and shapes the proposals. Its covariance is factor'factor,
// with `factor` upper triangular.
struct Shape {
  std::vector<double> centre;
  Matrix factor;
};

// A Metropolis move. In the shape's standard coordinates it proposes u + step * noise, or, where
// it `is_reverting`, sqrt(1 - step^2) u + step * noise, which is a fresh draw at step 1.
struct Move {
  bool is_reverting = false;
  double step = 1;
};

// Equally weighted points, one per row, in coordinates where the prior is standard normal.
class Particles {
 public:
  // Draws them from the prior. `loss` and `random` must outlive them.
  Particles(std::size_t count, std::size_t dimension, const BatchLoss& loss, Random& random);

  const Matrix& points() const { return points_; }
  const std::vector<double>& risks() const { return risks_; }

  // The weights exp(-rise risk), normalised, and the logarithm of their mean.
  FinitePosterior weigh(double rise) const;

  // Systematic resampling: each point's expected number of copies is its weight times the count.
  void resample(const std::vector<double>& weights);

  // One move of every point, which leaves prior * exp(-lambda risk) invariant and calls the loss
  // once. Returns the share accepted.
  double move(const Move& move, const Shape& shape, double lambda);

  // The points in the shape's standard coordinates.
  Matrix standardised(const Shape& shape) const;

 private:
  const BatchLoss& loss_;
  Random& random_;
  Matrix points_;
  std::vector<double> risks_;
};

}  // namespace pacbayes

#endif
