#include "gibbs/particles.h"

#include <cmath>
#include <utility>

#include "support/log_space.h"

namespace pacbayes {

void Particles::State::take(std::size_t row, const State& other, std::size_t other_row) {
  for (std::size_t j = 0; j < points.columns; ++j) points(row, j) = other.points(other_row, j);
  risks[row] = other.risks[other_row];
  costs[row] = other.costs[other_row];
  log_starts[row] = other.log_starts[other_row];
}

Particles::State Particles::state_at(Matrix points) const {
  std::vector<double> risks = path_->loss(points);
  std::vector<double> log_starts = path_->start.log_density(path_->start.standardise(points));
  std::vector<double> costs = row_squares(points);
  for (std::size_t i = 0; i < points.rows; ++i) {
    costs[i] = path_->lambda * risks[i] + (log_starts[i] + costs[i] / 2);
    if (!std::isfinite(costs[i])) costs[i] = infinity;
  }
  return {std::move(points), std::move(risks), std::move(costs), std::move(log_starts)};
}

Particles::Particles(std::size_t count, const Path& path, Random& random)
    : path_(&path),
      random_(&random),
      state_(state_at(path.start.locate(path.start.draw(count, random)))) {}

FinitePosterior Particles::weigh(double rise) const {
  const std::vector<double> even(costs().size(), 1 / static_cast<double>(costs().size()));
  return finite_posterior(costs(), even, rise);
}

void Particles::resample(const std::vector<double>& weights) {
  const std::size_t count = weights.size();
  // Rounding in the running sum must not carry the search on to a point of no weight.
  std::size_t last = count - 1;
  while (last > 0 && weights[last] == 0) --last;
  const State parents = state_;
  const double start = random_->uniform();
  std::size_t parent = 0;
  double reached = weights[0];
  for (std::size_t i = 0; i < count; ++i) {
    const double position = (static_cast<double>(i) + start) / static_cast<double>(count);
    while (reached < position && parent < last) reached += weights[++parent];
    state_.take(i, parents, parent);
  }
}

double Particles::move(const Shape& shape, double step, double t) {
  const Matrix from = shape.standardise(points());
  const Matrix to = shape.propose(from, step, *random_);
  const State proposed = state_at(shape.locate(to));
  const std::vector<double> before = shape.log_density(from);
  const std::vector<double> after = shape.log_density(to);
  double accepted = 0;
  for (std::size_t i = 0; i < from.rows; ++i) {
    // The proposal is reversible for the shape, whose density therefore divides out.
    const double log_ratio = t * (state_.costs[i] - proposed.costs[i]) +
                             (proposed.log_starts[i] - state_.log_starts[i]) +
                             (before[i] - after[i]);
    if (std::log(random_->uniform()) < log_ratio) {
      state_.take(i, proposed, i);
      ++accepted;
    }
  }
  return accepted / static_cast<double>(from.rows);
}

}  // namespace pacbayes
