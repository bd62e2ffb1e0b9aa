#include "gibbs/drawn.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "support/minimize.h"
#include "support/special.h"

namespace pacbayes {
namespace {

// A draw's chance of a loss on one row, and its derivatives in the score and in ln(deviation).
struct RowLoss {
  double chance = 0, per_score = 0, per_spread = 0;

  // Adds the chance that a normal exceeds `z`, which moves by `slope` with the score.
  void add_tail(double z, double slope) {
    const double density = normal_density(z);
    chance += normal_tail(z);
    per_score -= density * slope;
    per_spread += density * z;
  }
};

RowLoss row_loss(double score, double deviation, double outcome, double tolerance) {
  RowLoss loss;
  if (tolerance == 0) {
    loss.add_tail(outcome * score / deviation, outcome / deviation);
  } else {
    loss.add_tail((tolerance + outcome - score) / deviation, -1 / deviation);
    loss.add_tail((tolerance - outcome + score) / deviation, 1 / deviation);
  }
  return loss;
}

}  // namespace

// The coordinates are the step from the prior's mean where the shape is standard normal, in units
// of the start's distance, and last the logarithm of the scale.
Drawn learn_drawn(const DrawnProblem& problem, const Drawn& start, Monitor& monitor) {
  const Gaussian& shape = problem.shape;
  const std::size_t size = shape.mean.rows;
  const auto dimension = static_cast<double>(size);
  const auto rows = static_cast<double>(problem.design.rows);
  Matrix step(size, 1), identity(size, size);
  for (std::size_t j = 0; j < size; ++j) {
    step(j, 0) = start.mean(j, 0) - shape.mean(j, 0);
    identity(j, j) = 1;
  }
  const Matrix inverse = divide_left(shape.root, identity);
  std::vector<double> point = multiply(shape.root, step).values;
  const double unit =
      std::sqrt(sum_of_squares(multiply(shape.root, step)) + dimension * start.scale * start.scale);
  for (double& value : point) value /= unit;
  point.push_back(std::log(start.scale));

  const auto drawn_at = [&](const std::vector<double>& at) {
    for (std::size_t j = 0; j < size; ++j) step(j, 0) = unit * at[j];
    Drawn drawn{multiply(inverse, step), std::exp(at.back())};
    for (std::size_t j = 0; j < size; ++j) drawn.mean(j, 0) += shape.mean(j, 0);
    return drawn;
  };
  std::vector<double> scores(problem.design.rows);
  const auto objective = [&](const std::vector<double>& at, std::vector<double>& slopes) {
    const Drawn drawn = drawn_at(at);
    linear_predictor(problem.design, drawn.mean.values.data(), scores.data(), monitor);
    double risk = 0, per_spread = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const RowLoss loss =
          row_loss(scores[i], drawn.scale * problem.sd[i], problem.outcomes[i], problem.tolerance);
      risk += loss.chance / rows;
      per_spread += loss.per_spread / rows;
      scores[i] = loss.per_score / rows;
    }
    const Matrix per_step = multiply(weigh_rows(problem.design, scores.data()), inverse);
    const double variance = drawn.scale * drawn.scale;
    const double spread = sum_of_squares(step) / dimension + variance;
    const double prior =
        std::clamp(spread, std::pow(problem.least_scale, 2), std::pow(problem.most_scale, 2));
    const double divergence = dimension / 2 * (spread / prior - 1 - std::log(variance / prior));
    const LogBound bound = log_bound(problem.budget, risk, divergence);
    const double pull = bound.per_nat / prior;
    for (std::size_t j = 0; j < size; ++j) {
      slopes[j] = unit * (bound.per_risk * per_step(0, j) + pull * step(j, 0));
    }
    slopes.back() = bound.per_risk * per_spread + pull * dimension * (variance - prior);
    return bound.value;
  };
  minimize(objective, point, 500, 1e-6);
  return drawn_at(point);
}

}  // namespace pacbayes
