#include "votes/margin.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "support/log_space.h"
#include "support/maximize.h"
#include "support/special.h"
#include "votes/tally.h"

namespace pacbayes {
namespace {

// Sums of up to a million weights may be off in their tenth digit, here and when the vote predicts.
constexpr double slack = 1e-9;

// A wrong share, and the part of the mean loss that has it.
using Level = std::pair<double, double>;

// Minus the logarithm of the prior chance of a set of `size` voters, whose own chances have the
// logarithms that sum to `log_chances`.
double set_price(const MarginProblem& problem, double size, double log_chances) {
  const auto count = static_cast<double>(problem.prior.size());
  const double ordered =
      problem.is_uniform ? std::lgamma(count + 1) - std::lgamma(count - size + 1) : -log_chances;
  return std::log(size * (size + 1)) + ordered - std::lgamma(size + 1);
}

// The rows, with near shares merged at their mean. A good gamma is seldom below 1 / sqrt(rows), so
// the bins are a few times narrower than that.
std::vector<Level> binned_levels(const MarginProblem& problem, const std::vector<double>& shares) {
  const double bins = std::ceil(4 * std::sqrt(static_cast<double>(shares.size())));
  std::vector<Level> levels(static_cast<std::size_t>(bins) + 2);
  for (std::size_t row = 0; row < shares.size(); ++row) {
    Level& level = levels[static_cast<std::size_t>(shares[row] * bins)];
    level.first += shares[row] * problem.row_shares[row];
    level.second += problem.row_shares[row];
  }
  std::vector<Level> filled;
  for (const auto& [sum, part] : levels) {
    if (part > 0) filled.emplace_back(std::min(sum / part, 1.0), part);
  }
  return filled;
}

// The chance that a draw has a loss where `share` of the vote is wrong. It rises with the share.
double loss_chance(double share, double gamma, double concentration) {
  if (share <= 0 || share >= 1) return share <= 0 ? 0 : 1;
  return beta_tail(0.5 - gamma, concentration * share, concentration * (1 - share));
}

// From the worst row down. Once the chance is negligible, it stands for all the rows that are left.
double exact_risk(const MarginProblem& problem, const std::vector<double>& shares,
                  const MarginBound& at) {
  std::vector<Level> levels;
  for (std::size_t row = 0; row < shares.size(); ++row) {
    if (shares[row] > 0) levels.emplace_back(shares[row], problem.row_shares[row]);
  }
  std::sort(levels.begin(), levels.end(), std::greater<>());
  double risk = 0, chance = 1, last = infinity;
  for (const auto& [share, part] : levels) {
    if (share < last && chance > 1e-15) {
      chance = loss_chance(share * (1 + slack), at.gamma, at.concentration);
    }
    last = share;
    risk += part * chance;
  }
  return std::min(1.0, risk * (1 + slack + static_cast<double>(levels.size()) * epsilon));
}

std::vector<double> scaled(std::vector<double> weights, double factor) {
  for (double& weight : weights) weight *= factor;
  return weights;
}

}  // namespace

double margin_divergence(const MarginProblem& problem, const std::vector<double>& masses,
                         double* slopes) {
  double size = 0, total = 0, log_chances = 0, sum = 0;
  for (std::size_t j = 0; j < masses.size(); ++j) {
    const double mass = masses[j];
    if (!(mass > 0)) continue;
    if (mass < 1e-100) return infinity;
    size += 1;
    total += mass;
    log_chances += std::log(problem.prior[j]);
    sum += (mass - 1) * digamma(mass) - std::lgamma(mass);
  }
  if (slopes != nullptr) {
    const double common = (total - size) * trigamma(total);
    for (std::size_t j = 0; j < masses.size(); ++j) {
      if (masses[j] > 0) slopes[j] = (masses[j] - 1) * trigamma(masses[j]) - common;
    }
  }
  const double dirichlet =
      sum + std::lgamma(total) - (total - size) * digamma(total) - std::lgamma(size);
  // Terms as large as total * ln(total) cancel.
  const double rounding = (size + 256) * epsilon * 4 * total + 1e-8;
  return (dirichlet + set_price(problem, size, log_chances) + std::log(gamma_count) + rounding) *
         (1 + slack);
}

MarginBound tune_margin(const MarginProblem& problem, const std::vector<double>& weights,
                        const std::vector<double>& shares) {
  const std::vector<Level> levels = binned_levels(problem, shares);
  MarginBound best;
  best.bound = infinity;
  // The margin is `sharpness` = 2 gamma sqrt(concentration) deviations wide.
  const auto height = [&](double gamma, double log_sharpness) {
    const double total = std::exp(2 * log_sharpness) / (4 * gamma * gamma);
    MarginBound trial{gamma, total, 0, margin_divergence(problem, scaled(weights, total), nullptr)};
    for (const auto& [share, part] : levels) {
      trial.risk += part * normal_tail(margin_score(total * share, total * (1 - share), gamma));
    }
    trial.bound = problem.budget.invert(trial.risk, trial.divergence) /
                  normal_tail(margin_score(total / 2, total / 2, gamma));
    if (trial.bound < best.bound) best = trial;
    return -trial.bound;
  };
  std::vector<Point> starts;
  for (int k = 0; k < gamma_count; ++k) {
    const double gamma = widest_gamma * std::exp2(-k / 2.0);
    starts.push_back({gamma, height(gamma, 0.8)});
  }
  std::stable_sort(starts.begin(), starts.end(), [](Point a, Point b) { return a.y > b.y; });
  for (std::size_t k = 0; k < 3; ++k) {
    const auto climb = [&](double x) { return height(starts[k].x, x); };
    const double floor = starts[k].y - 1;
    maximize(climb, {-0.8, floor}, {0.8, starts[k].y}, {2.4, floor}, 0.01);
  }
  return best;
}

MarginBound margin_bound(const MarginProblem& problem, const std::vector<double>& weights) {
  const std::vector<double> shares = wrong_shares(problem.errors, weights.data());
  MarginBound found = tune_margin(problem, weights, shares);
  found.risk = exact_risk(problem, shares, found);
  found.bound = problem.budget.invert(found.risk, found.divergence) * (1 + slack) /
                loss_chance(0.5 - slack, found.gamma, found.concentration);
  return found;
}

}  // namespace pacbayes
