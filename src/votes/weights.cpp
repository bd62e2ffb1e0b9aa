#include "votes/weights.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "bounds/kl.h"

namespace pacbayes {
namespace {

// Weights are held as the logarithm of their ratio to the prior, so that one which underflows can
// still come back.
struct Point {
  std::vector<double> tilt, weights, slopes;
  double risk = 0;
  double bound = 1;
};

Point evaluate(const WeightProblem& problem, std::vector<double> tilt) {
  const std::size_t size = tilt.size();
  Point point{std::move(tilt), std::vector<double>(size), std::vector<double>(size)};
  const double peak = *std::max_element(point.tilt.begin(), point.tilt.end());
  double total = 0;
  for (std::size_t j = 0; j < size; ++j) {
    total += point.weights[j] = problem.prior[j] * std::exp(point.tilt[j] - peak);
  }
  const double shift = peak + std::log(total);
  double divergence = 0;
  for (std::size_t j = 0; j < size; ++j) {
    point.weights[j] /= total;
    point.tilt[j] -= shift;
    divergence += point.weights[j] * point.tilt[j];
  }
  point.risk = std::clamp(problem.risk(point.weights.data(), point.slopes.data()), 0.0, 1.0);
  const double budget = problem.order * std::max(divergence, 0.0) + problem.constant;
  point.bound = kl_inverse_upper(point.risk, budget / problem.lambda);
  return point;
}

// The bound trades risk against divergence at the rate logit(bound) - logit(risk). At that rate
// the best weights for the linearised risk are Gibbs weights; this is the way to them.
std::vector<double> descent_direction(const WeightProblem& problem, const Point& point) {
  const auto logit = [](double p) {
    p = std::clamp(p, 1e-100, 1 - 1e-15);
    return std::log(p / (1 - p));
  };
  const double coldness = (logit(point.bound) - logit(point.risk)) * problem.lambda / problem.order;
  std::vector<double> direction(point.tilt.size());
  for (std::size_t j = 0; j < direction.size(); ++j) {
    direction[j] = -coldness * point.slopes[j] - point.tilt[j];
  }
  return direction;
}

// Mirror descent with momentum, which is dropped whenever it overshoots. Only steps that lower the
// bound are taken, so an indefinite tandem matrix does no harm.
Point descend(const WeightProblem& problem, Point point, Monitor& monitor) {
  constexpr int most_steps = 100000;
  constexpr int patience = 20;
  std::vector<double> previous = point.tilt;
  double step = 1;
  int streak = 0;
  int stalled = 0;
  for (int i = 0; i < most_steps && stalled < patience && step > 1e-12; ++i) {
    monitor.tick();
    std::vector<double> tilt = descent_direction(problem, point);
    const double momentum = streak / (streak + 3.0);
    for (std::size_t j = 0; j < tilt.size(); ++j) {
      tilt[j] = point.tilt[j] + step * tilt[j] + momentum * (point.tilt[j] - previous[j]);
    }
    Point next = evaluate(problem, std::move(tilt));
    if (next.bound < point.bound) {
      stalled = next.bound > point.bound * (1 - 1e-13) ? stalled + 1 : 0;
      previous = std::exchange(point, std::move(next)).tilt;
      step = std::min(1.0, step * 1.1);
      ++streak;
    } else {
      step /= streak == 0 ? 4 : 1.5;
      streak = 0;
    }
  }
  return point;
}

// The best of a range of Gibbs weights for the voters' own risks. The first-order minimum lies on
// that curve, and it finds a lone good voter that the prior's neighbourhood would hide.
Point best_gibbs_start(const WeightProblem& problem) {
  const double least = *std::min_element(problem.own_risks.begin(), problem.own_risks.end());
  Point best;
  for (int power = -16; power <= 10; ++power) {
    const double coldness = problem.lambda * std::exp2(power / 2.0);
    std::vector<double> tilt = problem.own_risks;
    for (double& value : tilt) value = coldness * (least - value);
    Point point = evaluate(problem, std::move(tilt));
    if (best.tilt.empty() || point.bound < best.bound) best = std::move(point);
  }
  return best;
}

}  // namespace

RiskFunction linear_risk(std::vector<double> risks) {
  return [risks = std::move(risks)](const double* weights, double* slopes) {
    std::copy(risks.begin(), risks.end(), slopes);
    return std::inner_product(risks.begin(), risks.end(), weights, 0.0);
  };
}

RiskFunction quadratic_risk(const double* rates, std::size_t voters) {
  return [=](const double* weights, double* slopes) {
    std::fill(slopes, slopes + voters, 0.0);
    for (std::size_t j = 0; j < voters; ++j) {
      // Most weights end up too small to move the sum, and subnormal ones are slow.
      if (weights[j] < 1e-30) continue;
      const double twice = 2 * weights[j];
      for (std::size_t i = 0; i < voters; ++i) slopes[i] += twice * rates[j * voters + i];
    }
    return std::inner_product(slopes, slopes + voters, weights, 0.0) / 2;
  };
}

std::vector<double> learn_weights(const WeightProblem& problem, Monitor& monitor) {
  const std::vector<double> flat(problem.prior.size());
  const Point near = descend(problem, evaluate(problem, flat), monitor);
  const Point far = descend(problem, best_gibbs_start(problem), monitor);
  return far.bound < near.bound ? far.weights : near.weights;
}

}  // namespace pacbayes
