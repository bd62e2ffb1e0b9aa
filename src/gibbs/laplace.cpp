#include "gibbs/laplace.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "support/log_space.h"
#include "support/random.h"

namespace pacbayes {
namespace {

using Vector = std::vector<double>;

constexpr int most_steps = 40;
constexpr int most_stretches = 30;  // Of the axes, in one step.
constexpr std::size_t trial_draws = 500;
constexpr double least_gain = 0.02;  // In nats.

// The cost of a point is minus the log of the target's density, up to a constant. Every point that
// is asked about may become the next centre, so the least is remembered.
class Cost {
 public:
  Cost(const Path& path, std::size_t batch, Monitor& monitor)
      : path_(path), batch_(batch), monitor_(monitor), best_(path.start.centre) {}

  double least() const { return least_; }
  const Vector& best() const { return best_; }

  // The costs of `count` points, of which `coordinate(k, j)` gives the j-th number of the k-th.
  template <typename Coordinate>
  Vector operator()(std::size_t count, const Coordinate& coordinate) {
    Vector costs;
    for (std::size_t batches = (count + batch_ - 1) / batch_; batches > 0; --batches) {
      Matrix points((count - costs.size()) / batches, best_.size());
      for (std::size_t j = 0; j < points.columns; ++j) {
        for (std::size_t k = 0; k < points.rows; ++k) {
          points(k, j) = coordinate(costs.size() + k, j);
        }
      }
      append(points, costs);
    }
    return costs;
  }

  double at(const Vector& point) {
    return (*this)(2, [&](std::size_t, std::size_t j) { return point[j]; })[0];
  }

 private:
  void append(const Matrix& points, Vector& costs) {
    const Vector risks = path_.loss(points);
    const Vector squares = row_squares(points);
    for (std::size_t k = 0; k < points.rows; ++k) {
      const double cost = path_.lambda * risks[k] + squares[k] / 2;
      costs.push_back(std::isfinite(cost) ? cost : infinity);
      if (costs.back() >= least_) continue;
      least_ = cost;
      for (std::size_t j = 0; j < points.columns; ++j) best_[j] = points(k, j);
    }
    monitor_.tick();
  }

  const Path& path_;
  std::size_t batch_;
  Monitor& monitor_;
  Vector best_;
  double least_ = infinity;
};

// The Gaussian of centre + u axes, for a standard normal row u. Differences are taken a whole axis
// apart, so they see the loss at the target's own scale, whatever its units or its small jumps.
struct Frame {
  Vector centre;
  Matrix axes;
};

// The cost near a frame's centre, as a quadratic in u.
struct Quadratic {
  Matrix slopes;  // One column at the centre, and one of their means over the frame.
  Matrix curvature;
};

double sign_of(std::size_t bit) { return bit % 2 == 0 ? 1 : -1; }

bool is_near_one(double curvature) { return curvature > 0.25 && curvature < 4; }

// Stretches each axis until the cost bends by about 1 along it, and gives the slopes and those
// bends. A side that is ruled out is taken to mirror the other. The centre must not be ruled out.
Quadratic fit_axes(Cost& cost, Frame& frame) {
  const double value = cost.at(frame.centre);
  const std::size_t size = frame.centre.size();
  Quadratic local{Matrix(size, 2), Matrix(size, size)};
  for (int round = 1, stretched = 1; stretched > 0; ++round) {
    const Vector ends = cost(2 * size, [&](std::size_t k, std::size_t j) {
      return frame.centre[j] + sign_of(k) * frame.axes(k / 2, j);
    });
    stretched = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const double ahead = ends[2 * i] < infinity ? ends[2 * i] : ends[2 * i + 1];
      const double behind = ends[2 * i + 1] < infinity ? ends[2 * i + 1] : ahead;
      const double bend = (ahead - value) + (behind - value);
      local.slopes(i, 0) = local.slopes(i, 1) = bend < infinity ? (ahead - behind) / 2 : 0;
      local.curvature(i, i) = std::clamp(bend, 0.25, 4.0);
      if (is_near_one(bend) || round == most_stretches) continue;
      // The longest stretch is shorter than the shortest, so that the two cannot form a cycle.
      const double stretch = std::clamp(1 / std::sqrt(std::max(bend, 0.0)), 0.1, 7.0);
      for (std::size_t j = 0; j < size; ++j) frame.axes(i, j) *= stretch;
      ++stretched;
    }
  }
  return local;
}

// Adds what the four corners of each two axes show: the curvature between them, and how the slope
// along one changes when the other is spread out.
void add_corners(Cost& cost, const Frame& frame, Quadratic& local) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < frame.axes.rows; ++a) {
    for (std::size_t b = 0; b < a; ++b) pairs.emplace_back(a, b);
  }
  const Vector corners = cost(4 * pairs.size(), [&](std::size_t k, std::size_t j) {
    const auto [a, b] = pairs[k / 4];
    return frame.centre[j] + sign_of(k) * frame.axes(a, j) + sign_of(k / 2) * frame.axes(b, j);
  });
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const auto [a, b] = pairs[k];
    const double* at = &corners[4 * k];
    const double twist = ((at[0] - at[1]) - (at[2] - at[3])) / 4;
    if (!std::isfinite(twist)) continue;
    // No convex quadratic twists by more, so anything beyond comes from a wall or a jump.
    const double most = std::sqrt(local.curvature(a, a) * local.curvature(b, b));
    local.curvature(a, b) = local.curvature(b, a) = std::clamp(twist, -most, most);
    local.slopes(a, 1) += ((at[0] - at[1]) + (at[2] - at[3])) / 4 - local.slopes(a, 0);
    local.slopes(b, 1) += ((at[0] - at[2]) + (at[1] - at[3])) / 4 - local.slopes(b, 0);
  }
}

struct Newton {
  Matrix uphill;            // Two rows: the steps to the centre from the mode and from the mean.
  bool was_fitted = false;  // Whether the axes were already about right.
};

// Turns and stretches the axes to the curvature at the centre. That counts by its size, so that a
// saddle repels.
Newton refit(Cost& cost, Frame& frame) {
  Quadratic local = fit_axes(cost, frame);
  add_corners(cost, frame, local);
  const Eigensystem bends = eigensystem_of(local.curvature);
  Matrix turn = transpose(bends.vectors);
  for (std::size_t i = 0; i < turn.rows; ++i) {
    const double width = 1 / std::sqrt(std::max(std::fabs(bends.values[i]), 1e-8));
    for (std::size_t j = 0; j < turn.columns; ++j) turn(i, j) *= width;
  }
  frame.axes = multiply(turn, frame.axes);
  return {multiply(transpose(multiply(turn, local.slopes)), frame.axes),
          std::all_of(bends.values.begin(), bends.values.end(), is_near_one)};
}

// Returns whether the frame was already at the mode.
bool step_to_mode(Cost& cost, Frame& frame) {
  const double before = cost.least();
  frame.centre = cost.best();
  const Newton newton = refit(cost, frame);
  // Lengths from 8 Newton steps down, by factors of the root of 2.
  cost(64, [&](std::size_t k, std::size_t j) {
    return frame.centre[j] - std::exp2(3 - static_cast<double>(k) / 2) * newton.uphill(0, j);
  });
  frame.centre = cost.best();
  return newton.was_fitted && before - cost.least() < least_gain;
}

// A skewed target has its mass to one side of its mode. Returns whether the new centre is allowed.
bool step_to_mean(Cost& cost, Frame& frame) {
  const Newton newton = refit(cost, frame);
  for (std::size_t j = 0; j < frame.centre.size(); ++j) frame.centre[j] -= newton.uphill(1, j);
  return cost.at(frame.centre) < infinity;
}

// Estimates the KL divergence from the target of the frame's part that is not ruled out, up to a
// constant. `noise` is standard normal.
double misfit(Cost& cost, const Frame& frame, const Matrix& noise) {
  const Matrix steps = multiply(noise, frame.axes);
  const Vector costs =
      cost(noise.rows, [&](std::size_t k, std::size_t j) { return frame.centre[j] + steps(k, j); });
  const Vector squares = row_squares(noise);
  double total = 0;
  double allowed = 0;
  for (std::size_t k = 0; k < noise.rows; ++k) {
    if (costs[k] == infinity) continue;
    total += costs[k] - squares[k] / 2;
    ++allowed;
  }
  if (allowed == 0) return infinity;
  const Matrix factor = triangle_of(frame.axes);
  double log_volume = std::log(allowed);
  for (std::size_t j = 0; j < factor.rows; ++j) log_volume += std::log(factor(j, j));
  return total / allowed - log_volume;
}

}  // namespace

Shape find_laplace(const Path& path, const SamplerSettings& settings, Monitor& monitor) {
  const std::size_t size = path.start.centre.size();
  Random random(settings.seed, 0);
  const Matrix noise = standard_shape(size).draw(trial_draws, random);
  Cost cost(path, settings.pilot, monitor);
  Frame frame{path.start.centre, path.start.factor};
  Frame best = frame;
  // The first step starts from the best of the start's centre and the draws that judge the start.
  cost.at(frame.centre);
  double least = misfit(cost, frame, noise);
  const auto gain = [&] {
    const double found = misfit(cost, frame, noise);
    if (!(found < least)) return 0.0;
    best = frame;
    return std::exchange(least, found) - found;
  };
  bool is_at_mode = false;
  for (int step = 0; step < most_steps && cost.least() < infinity; ++step) {
    monitor.tick(static_cast<double>(step) / most_steps);
    if (!is_at_mode) {
      is_at_mode = step_to_mode(cost, frame);
      gain();
    } else if (!step_to_mean(cost, frame) || gain() < least_gain) {
      break;
    }
  }
  return {best.centre, triangle_of(best.axes)};
}

}  // namespace pacbayes
