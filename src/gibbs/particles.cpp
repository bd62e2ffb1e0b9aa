#include "gibbs/particles.h"

#include <cmath>
#include <utility>

#include "support/log_space.h"

namespace pacbayes {
namespace {

Matrix shifted(Matrix points, const std::vector<double>& centre, double sign) {
  for (std::size_t j = 0; j < points.columns; ++j) {
    for (std::size_t i = 0; i < points.rows; ++i) points(i, j) += sign * centre[j];
  }
  return points;
}

}  // namespace

Particles::Particles(std::size_t count, std::size_t dimension, const BatchLoss& loss,
                     Random& random)
    : loss_(loss), random_(random), points_(count, dimension) {
  for (double& value : points_.values) value = random_.normal();
  risks_ = loss_(points_);
}

FinitePosterior Particles::weigh(double rise) const {
  const std::vector<double> even(risks_.size(), 1 / static_cast<double>(risks_.size()));
  return finite_posterior(risks_, even, rise);
}

void Particles::resample(const std::vector<double>& weights) {
  const std::size_t count = points_.rows;
  // Rounding in the running sum must not carry the search on to a point of no weight.
  std::size_t last = count - 1;
  while (last > 0 && weights[last] == 0) --last;
  Matrix points(count, points_.columns);
  std::vector<double> risks(count);
  const double start = random_.uniform();
  std::size_t parent = 0;
  double reached = weights[0];
  for (std::size_t i = 0; i < count; ++i) {
    const double position = (static_cast<double>(i) + start) / static_cast<double>(count);
    while (reached < position && parent < last) reached += weights[++parent];
    risks[i] = risks_[parent];
    for (std::size_t j = 0; j < points.columns; ++j) points(i, j) = points_(parent, j);
  }
  points_ = std::move(points);
  risks_ = std::move(risks);
}

Matrix Particles::standardised(const Shape& shape) const {
  return divide_right(shifted(points_, shape.centre, -1), shape.factor);
}

double Particles::move(const Move& move, const Shape& shape, double lambda) {
  Matrix standard = standardised(shape);
  const std::vector<double> standard_before = row_squares(standard);
  const double kept = move.is_reverting ? std::sqrt(1 - move.step * move.step) : 1;
  for (double& value : standard.values) value = kept * value + move.step * random_.normal();
  const std::vector<double> standard_after = row_squares(standard);
  const Matrix proposed = shifted(multiply(standard, shape.factor), shape.centre, 1);
  const std::vector<double> risks = loss_(proposed);
  const std::vector<double> before = row_squares(points_);
  const std::vector<double> after = row_squares(proposed);
  double accepted = 0;
  for (std::size_t i = 0; i < points_.rows; ++i) {
    if (risks[i] == infinity) continue;
    double log_ratio = lambda * (risks_[i] - risks[i]) + (before[i] - after[i]) / 2;
    // A reverting proposal is reversible for the shape, whose density therefore divides out.
    if (move.is_reverting) log_ratio += (standard_after[i] - standard_before[i]) / 2;
    if (std::log(random_.uniform()) < log_ratio) {
      for (std::size_t j = 0; j < points_.columns; ++j) points_(i, j) = proposed(i, j);
      risks_[i] = risks[i];
      ++accepted;
    }
  }
  return accepted / static_cast<double>(points_.rows);
}

}  // namespace pacbayes
