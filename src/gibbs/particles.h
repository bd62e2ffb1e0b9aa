#ifndef PACBAYES_GIBBS_PARTICLES_H
#define PACBAYES_GIBBS_PARTICLES_H

#include <cstddef>
#include <functional>
#include <vector>

#include "gibbs/finite.h"
#include "gibbs/matrix.h"
#include "gibbs/shape.h"
#include "support/random.h"

namespace pacbayes {

// The risk of each row of a matrix of points: a number or +infinity, never NaN.
using BatchLoss = std::function<std::vector<double>(const Matrix&)>;

// The densities start * exp(-t cost), which lead from `start` at t = 0 to the standard normal prior
// times exp(-lambda loss) at t = 1.
struct Path {
  BatchLoss loss;
  double lambda = 0;
  Shape start;
};

// Equally weighted points, one per row.
class Particles {
 public:
  // Draws them from the start. `path` and `random` must outlive them.
  Particles(std::size_t count, const Path& path, Random& random);

  const Matrix& points() const { return state_.points; }
  const std::vector<double>& risks() const { return state_.risks; }
  const std::vector<double>& costs() const { return state_.costs; }

  // The weights exp(-rise cost), normalised, and the logarithm of their mean.
  FinitePosterior weigh(double rise) const;

  // Systematic resampling: each point's expected number of copies is its weight times the count.
  void resample(const std::vector<double>& weights);

  // One Metropolis move of every point, by Shape::propose(). It leaves the density at `t` invariant
  // and calls the loss once. Returns the share accepted.
  double move(const Shape& shape, double step, double t);

 private:
  struct State {
    Matrix points;
    std::vector<double> risks;
    std::vector<double> costs;
    std::vector<double> log_starts;

    void take(std::size_t row, const State& other, std::size_t other_row);
  };

  State state_at(Matrix points) const;

  const Path* path_;
  Random* random_;
  State state_;
};

}  // namespace pacbayes

#endif
