#include "gibbs/sampler.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "support/log_space.h"

namespace pacbayes {
namespace {

constexpr double wanted_acceptance = 0.3;
constexpr double wanted_travel = 0.7;  // Of the squared distance between independent draws.
constexpr std::size_t most_stages = 2000;

struct Pace {
  double kept_share;      // Of the effective sample size, at each rise in temperature.
  std::size_t crossings;  // How often the moves there should forget where the points stood.
  double memory;          // See fit_shape().
};

// A start near the target leaves few temperatures, so each can have more care. Its shape is also
// better than one that the points give, whose error grows with the square of the dimension.
Pace pace_of(const SamplerSettings& settings) {
  const auto size = static_cast<double>(settings.dimension);
  return settings.is_near ? Pace{0.8, 4, size + size * size / 4} : Pace{0.6, 1, size};
}

struct Stage {
  double lambda = 0;
  Shape shape;
  std::vector<Move> moves;
};

double effective_size(const Particles& particles, double rise) {
  double squares = 0;
  for (const double weight : particles.weigh(rise).weights) squares += weight * weight;
  return 1 / squares;
}

// The next temperature on the way to `goal`. The loss has no known scale, so the rise is bisected
// in its logarithm.
double next_temperature(const Particles& particles, double lambda, double goal, double kept_share) {
  const double wanted = kept_share * effective_size(particles, 0);
  if (effective_size(particles, goal - lambda) >= wanted) return goal;
  double low = std::log(std::numeric_limits<double>::min());
  double high = std::log(goal - lambda);
  while (high - low > 0.01) {
    const double middle = (low + high) / 2;
    (effective_size(particles, std::exp(middle)) >= wanted ? low : high) = middle;
  }
  return std::min(lambda + std::exp(high), goal);
}

// The points' mean and covariance. The `earlier` covariance is mixed in as if it came from `memory`
// points, which keeps the result positive definite however few of the points differ.
Shape fit_shape(const Matrix& points, const Shape& earlier, double memory) {
  const auto count = static_cast<double>(points.rows);
  const double borrowed = memory / (memory + count);
  const double scale = std::sqrt((1 - borrowed) / count);
  Shape shape{std::vector<double>(points.columns), {}};
  Matrix stack(points.rows + points.columns, points.columns);
  for (std::size_t j = 0; j < points.columns; ++j) {
    for (std::size_t i = 0; i < points.rows; ++i) shape.centre[j] += points(i, j) / count;
    for (std::size_t i = 0; i < points.rows; ++i) {
      stack(i, j) = scale * (points(i, j) - shape.centre[j]);
    }
  }
  place(stack, points.rows, earlier.factor, std::sqrt(borrowed));
  shape.factor = triangle_of(stack);
  return shape;
}

// About 1 once the points have forgotten where they stood.
double travel(const Matrix& from, Matrix to) {
  for (std::size_t k = 0; k < to.values.size(); ++k) to.values[k] -= from.values[k];
  return sum_of_squares(to) / (2 * static_cast<double>(to.values.size()));
}

// Reverting moves cross a near-Gaussian target in one step, and a random walk copes with the tails
// and corners where they stick, so the two take turns.
std::vector<Stage> run_pilot(const BatchLoss& loss, const SamplerSettings& settings,
                             Monitor& monitor) {
  const std::size_t size = settings.dimension;
  const Pace pace = pace_of(settings);
  Random random(settings.seed, 0);
  Particles particles(2 * settings.particles, size, loss, random);
  if (effective_size(particles, 0) == infinity) {
    throw std::runtime_error("`risk` is infinite at every draw from the prior, or from `start`.");
  }
  Stage stage{0, {std::vector<double>(size), identity(size)}, {}};
  std::vector<Move> kinds{{true, 1}, {false, 2 / std::sqrt(static_cast<double>(size))}};
  std::vector<Stage> stages;
  while (stages.empty() || stage.lambda < settings.lambda) {
    if (stages.size() == most_stages) {
      throw std::runtime_error(
          "The sampler did not reach `lambda` in 2000 temperatures. Lower `lambda`, move the prior "
          "nearer to the low risks, or check that `risk` is bounded below and not random.");
    }
    const double lambda =
        next_temperature(particles, stage.lambda, settings.lambda, pace.kept_share);
    particles.resample(particles.weigh(lambda - stage.lambda).weights);
    stage = {lambda, fit_shape(particles.points(), stage.shape, pace.memory), {}};
    Matrix start = particles.standardised(stage.shape);
    const bool is_wanted = settings.wants_draws || lambda < settings.lambda;
    std::size_t crossings = 0;
    while (is_wanted && stage.moves.size() < settings.most_moves && crossings < pace.crossings) {
      Move& move = kinds[stage.moves.size() % 2];
      stage.moves.push_back(move);
      const double accepted = particles.move(move, stage.shape, lambda);
      move.step *= std::exp(2 * (accepted - wanted_acceptance));
      move.step = std::clamp(move.step, 1e-6, move.is_reverting ? 1.0 : 4.0);
      monitor.tick();
      Matrix reached = particles.standardised(stage.shape);
      if (stage.moves.size() >= 2 * (crossings + 1) && travel(start, reached) >= wanted_travel) {
        start = std::move(reached);
        ++crossings;
      }
    }
    stages.push_back(stage);
  }
  return stages;
}

// Takes the particles through the stages, and returns their estimate of ln Z.
double follow(const std::vector<Stage>& stages, Particles& particles, Monitor& monitor) {
  double lambda = 0;
  double log_evidence = 0;
  for (const Stage& stage : stages) {
    const FinitePosterior weighted = particles.weigh(stage.lambda - lambda);
    log_evidence += weighted.log_evidence;
    if (log_evidence == -infinity) break;
    particles.resample(weighted.weights);
    lambda = stage.lambda;
    for (const Move& move : stage.moves) {
      particles.move(move, stage.shape, lambda);
      monitor.tick();
    }
  }
  return log_evidence;
}

}  // namespace

Sample sample_gibbs(const BatchLoss& loss, const SamplerSettings& settings, Monitor& monitor) {
  const std::vector<Stage> stages = run_pilot(loss, settings, monitor);
  Sample sample;
  for (const Stage& stage : stages) sample.temperatures.push_back(stage.lambda);
  sample.points = Matrix(settings.runs * settings.particles, settings.dimension);
  for (std::size_t run = 0; run < settings.runs; ++run) {
    monitor.tick(static_cast<double>(run + 2) / static_cast<double>(settings.runs + 2));
    Random random(settings.seed, run + 1);
    Particles particles(settings.particles, settings.dimension, loss, random);
    sample.log_evidence.push_back(follow(stages, particles, monitor));
    place(sample.points, run * settings.particles, particles.points());
    sample.risks.insert(sample.risks.end(), particles.risks().begin(), particles.risks().end());
  }
  return sample;
}

}  // namespace pacbayes
