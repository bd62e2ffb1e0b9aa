#include "voters/calibration.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/groups.h"

namespace pacbayes::voters {
namespace {

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::vector<double> moved(std::vector<double> from, double length, const std::vector<double>& by) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += length * by[i];
  return from;
}

template <typename Add>
auto each_row(const Add& add) {
  return [add](std::size_t first, std::size_t end, double* sums) {
    for (std::size_t row = first; row < end; ++row) add(row, sums);
  };
}

}  // namespace

Calibrator::Calibrator(Labels labels, std::vector<double> weights, Team& team, Monitor& monitor)
    : labels_(std::move(labels)),
      weights_(std::move(weights)),
      doubts_(labels_.classes),
      prior_(1e-3 / static_cast<double>(labels_.of_row.size())),
      team_(team),
      monitor_(monitor),
      probabilities_(labels_.classes == 2 ? 0 : labels_.of_row.size() * labels_.classes),
      pairs_(labels_.classes == 2 ? groups_of(LogisticRows::size, labels_.of_row.size()) : 0),
      point_(labels_.classes + 1) {
  const std::size_t rows = labels_.of_row.size();
  if (weights_.empty()) weights_.assign(rows, 1 / static_cast<double>(rows));
  for (const int label : labels_.of_row) ++doubts_[label];
  for (double& doubt : doubts_) doubt = 1 / (doubt + 2);
  point_.back() = 1;
  for (std::size_t row = 0; row < rows && !pairs_.empty(); ++row) {
    LogisticRows& pair = pairs_[row / LogisticRows::size];
    pair.sign[row % LogisticRows::size] = 2 * labels_.of_row[row] - 1;
    pair.doubt[row % LogisticRows::size] = doubts_[labels_.of_row[row]];
    pair.weight[row % LogisticRows::size] = weights_[row];
  }
}

// What add(first, end, sums) adds to `size` sums for each block of rows. They are kept apart, so
// that the rounding does not depend on the threads.
template <typename Add>
Calibrator::Vector Calibrator::sum_over_rows(std::size_t size, const Add& add) {
  constexpr std::size_t block_rows = 256;
  const std::size_t rows = labels_.of_row.size();
  const std::size_t blocks = groups_of(block_rows, rows);
  const std::size_t stride = size + 8;  // Keeps threads out of each other's lines of the cache.
  Vector parts(blocks * stride);
  team_.run(blocks, 5 * rows * labels_.classes, [&](std::size_t block, std::size_t worker) {
    if (worker == 0 && block % 16 == 15) monitor_.tick();
    add(block * block_rows, std::min(rows, (block + 1) * block_rows), &parts[block * stride]);
  });
  Vector sums(size);
  for (std::size_t at = 0; at < parts.size(); at += stride) {
    for (std::size_t i = 0; i < size; ++i) sums[i] += parts[at + i];
  }
  return sums;
}

Calibrator::Evaluation Calibrator::evaluate_two_classes(const Vector& point) {
  const Vector sums =
      sum_over_rows(logistic_sums, [&](std::size_t first, std::size_t end, double* into) {
        add_logistic_sums(&pairs_[first / LogisticRows::size],
                          groups_of(LogisticRows::size, end - first), point[2], point[1] - point[0],
                          into);
      });
  return {sums[doubted_loss],
          sums[plain_loss],
          sums[wrong_weight],
          {-sums[shift_slope], sums[shift_slope], sums[scale_slope]},
          {sums[shift_curvature], sums[shift_curvature], sums[scale_curvature]},
          sums[cross_curvature]};
}

Calibrator::Evaluation Calibrator::evaluate_classes(const Vector& point) {
  const std::size_t classes = labels_.classes;
  const std::size_t size = classes + 1;
  const double t = point.back();
  const Vector sums = sum_over_rows(
      2 * size + 3, each_row([&](std::size_t row, double* gradient) {
        double* curvature = gradient + size;
        double* losses = curvature + size;
        const double* score = scores_ + row * classes;
        double* chance = &probabilities_[row * classes];
        const std::size_t own = labels_.of_row[row];
        const double weight = weights_[row];
        const double other_target = doubts_[own] / static_cast<double>(classes - 1);
        const double own_extra = 1 - doubts_[own] - other_target;
        for (std::size_t k = 0; k < classes; ++k) chance[k] = t * unit_ * score[k] + point[k];
        const double top = *std::max_element(chance, chance + classes);
        const double own_gap = top - chance[own];
        double gaps = 0;
        double odds = 0;
        for (std::size_t k = 0; k < classes; ++k) {
          const double gap = top - chance[k];
          gaps += gap;
          chance[k] = std::exp(-gap);
          odds += chance[k];
        }
        const double log_odds = std::log(odds);
        losses[0] += weight * (log_odds + other_target * gaps + own_extra * own_gap);
        losses[1] += weight * (log_odds + own_gap);
        losses[2] += 2 * chance[own] <= odds ? 1 : 0;
        const double share = 1 / odds;
        double mean = 0;
        double square = 0;
        for (std::size_t k = 0; k < classes; ++k) {
          const double p = chance[k] *= share;
          const double vote = unit_ * score[k];
          mean += p * vote;
          square += p * vote * vote;
          gradient[k] += weight * (p - other_target);
          curvature[k] += weight * p * (1 - p);
        }
        gradient[own] -= weight * own_extra;
        gradient[classes] += weight * (mean - other_target - own_extra * unit_ * score[own]);
        curvature[classes] += weight * std::max(square - mean * mean, 0.0);
      }));
  const double* parts = sums.data();
  return {parts[2 * size], parts[2 * size + 1], parts[2 * size + 2], Vector(parts, parts + size),
          Vector(parts + size, parts + 2 * size)};
}

Calibrator::Evaluation Calibrator::evaluate(const Vector& point) {
  Evaluation found = pairs_.empty() ? evaluate_classes(point) : evaluate_two_classes(point);
  const double t = point.back();
  for (std::size_t k = 0; k < labels_.classes; ++k) {
    found.objective += prior_ * point[k] * point[k] / 2;
    found.gradient[k] += prior_ * point[k];
    found.curvature[k] += prior_;
  }
  found.objective += prior_ * (t - std::log(t));
  found.gradient.back() += prior_ * (1 - 1 / t);
  found.curvature.back() += prior_ / (t * t);
  return found;
}

Calibrator::Vector Calibrator::hessian_times(const Vector& direction) {
  const std::size_t classes = labels_.classes;
  if (classes == 2) {
    // Its directions move the two shifts by opposite amounts.
    const double shift = 2 * at_.curvature[1] - prior_;
    const double along = shift * direction[1] + at_.cross * direction[2];
    return {-along, along, 2 * at_.cross * direction[1] + at_.curvature[2] * direction[2]};
  }
  const double slope = direction.back() * unit_;
  Vector product = sum_over_rows(classes + 1, each_row([&](std::size_t row, double* sums) {
                                   const double* score = scores_ + row * classes;
                                   const double* chance = &probabilities_[row * classes];
                                   const double weight = weights_[row];
                                   double mean = 0;
                                   for (std::size_t k = 0; k < classes; ++k)
                                     mean += chance[k] * (slope * score[k] + direction[k]);
                                   double along_scores = 0;
                                   for (std::size_t k = 0; k < classes; ++k) {
                                     const double change = weight * chance[k] *
                                                           (slope * score[k] + direction[k] - mean);
                                     sums[k] += change;
                                     along_scores += change * score[k];
                                   }
                                   sums[classes] += unit_ * along_scores;
                                 }));
  for (std::size_t k = 0; k < classes; ++k) product[k] += prior_ * direction[k];
  product.back() += prior_ * direction.back() / (point_.back() * point_.back());
  return product;
}

// Moving all shifts alike changes no probability, so every direction keeps their sum at 0.
Calibrator::Vector Calibrator::precondition(const Vector& residual) const {
  const auto centre = [](Vector& x) {
    const double sum = std::accumulate(x.begin(), x.end() - 1, 0.0);
    for (std::size_t k = 0; k + 1 < x.size(); ++k) x[k] -= sum / static_cast<double>(x.size() - 1);
  };
  Vector scaled = residual;
  centre(scaled);
  for (std::size_t i = 0; i < scaled.size(); ++i) scaled[i] /= at_.curvature[i];
  centre(scaled);
  return scaled;
}

Calibrator::Vector Calibrator::newton_step() {
  Vector step(point_.size());
  Vector residual = moved(step, -1, at_.gradient);
  Vector direction = precondition(residual);
  double left = dot(residual, direction);
  const double enough = std::max(1e-5 * left, 1e-16);
  for (int iteration = 0; iteration < 50 && left > enough; ++iteration) {
    const Vector product = hessian_times(direction);
    const double curvature = dot(direction, product);
    if (!(curvature > 0)) break;
    step = moved(std::move(step), left / curvature, direction);
    residual = moved(std::move(residual), -left / curvature, product);
    const Vector scaled = precondition(residual);
    const double before = std::exchange(left, dot(residual, scaled));
    direction = moved(scaled, left / before, direction);
  }
  return step;
}

// Moves as far along `step` as lowers the objective enough, and says whether any length did.
bool Calibrator::descend(const Vector& step, double slope) {
  double length = step.back() < 0 ? std::min(1.0, -0.9 * point_.back() / step.back()) : 1;
  for (int halving = 0; halving < 60; ++halving, length /= 2) {
    Vector point = moved(point_, length, step);
    Evaluation found = evaluate(point);
    if (found.objective < at_.objective + 1e-4 * length * slope) {
      point_ = std::move(point);
      at_ = std::move(found);
      return true;
    }
  }
  return false;
}

Calibration Calibrator::fit(const std::vector<double>& scores, double total) {
  scores_ = scores.data();
  unit_ = 1 / total;
  if (!pairs_.empty()) {
    sum_over_rows(0, each_row([&](std::size_t row, double*) {
                    pairs_[row / LogisticRows::size].lead[row % LogisticRows::size] =
                        unit_ * (scores[2 * row + 1] - scores[2 * row]);
                  }));
  }
  at_ = evaluate(point_);
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Vector step = newton_step();
    const double slope = dot(step, at_.gradient);
    if (slope > -1e-11 || !descend(step, slope)) break;
  }
  Calibration found{point_.back() * unit_, Vector(point_.begin(), point_.end() - 1)};
  const double least = *std::min_element(found.shifts.begin(), found.shifts.end());
  for (double& shift : found.shifts) shift -= least;
  return found;
}

}  // namespace pacbayes::voters
