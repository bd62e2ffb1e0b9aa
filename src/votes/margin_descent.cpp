#include "votes/margin_descent.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "support/log_space.h"
#include "support/minimize.h"
#include "support/special.h"
#include "votes/tally.h"

namespace pacbayes {
namespace {

constexpr double most_effort = 1e10;
constexpr std::size_t rival_count = 3;  // The moves that are tried in full at each step.
constexpr int patience = 3;             // The steps that a walk goes on without a gain.

std::vector<std::size_t> members_of(const MarginVote& vote) {
  std::vector<std::size_t> members;
  for (std::size_t j = 0; j < vote.masses.size(); ++j) {
    if (vote.masses[j] > 0) members.push_back(j);
  }
  return members;
}

double total_of(const MarginVote& vote) {
  return std::accumulate(vote.masses.begin(), vote.masses.end(), 0.0);
}

// The derivative of margin_score() in gamma, negated.
double score_per_gamma(double wrong, double right, double gamma) {
  return std::sqrt(right / (0.5 - gamma)) + std::sqrt(wrong / (0.5 + gamma));
}

// The voters of the ranked `costs` in order, without those that merely repeat the one before.
std::vector<std::size_t> cheapest(std::vector<std::pair<double, std::size_t>> costs) {
  std::sort(costs.begin(), costs.end());
  std::vector<std::size_t> voters;
  for (std::size_t k = 0; k < costs.size(); ++k) {
    if (k == 0 || costs[k].first > costs[k - 1].first) voters.push_back(costs[k].second);
  }
  return voters;
}

}  // namespace

// A row's normal tail takes about as long as 40 cells.
void MarginDescent::spend(std::size_t columns) {
  effort_ += static_cast<double>((columns + 40) * problem_.row_shares.size());
  monitor_.tick(std::min(1.0, effort_ / most_effort));
}

// The `slopes` are in each positive mass, and last in gamma.
double MarginDescent::evaluate(const MarginVote& vote, std::vector<double>* slopes) {
  const std::vector<std::size_t> members = members_of(vote);
  spend(members.size() * (slopes == nullptr ? 1 : 2));
  const double total = total_of(vote);
  const double gamma = vote.gamma;
  std::vector<double> rows = wrong_shares(problem_.errors, vote.masses.data());
  double risk = 0, per_right = 0, per_gamma = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double wrong = std::max(rows[row], 1e-9);
    const double right = std::max(total - wrong, 1e-9);
    const double score = margin_score(wrong, right, gamma);
    risk += problem_.row_shares[row] * normal_tail(score);
    if (slopes == nullptr) continue;
    const double density = problem_.row_shares[row] * normal_density(score);
    const double pull = density * std::sqrt((0.5 - gamma) / right);
    rows[row] = pull + density * std::sqrt((0.5 + gamma) / wrong);
    per_right += pull;
    per_gamma += density * score_per_gamma(wrong, right, gamma);
  }
  const double divergence =
      margin_divergence(problem_, vote.masses, slopes == nullptr ? nullptr : slopes->data());
  const LogBound bound = log_bound(problem_.budget, risk, divergence);
  const double tie = margin_score(total / 2, total / 2, gamma);
  if (slopes != nullptr) {
    const double hazard = normal_density(tie) / normal_tail(tie);
    for (const std::size_t j : members) {
      const double per_mass = sum_over_errors(problem_.errors, j, rows) - per_right;
      (*slopes)[j] =
          bound.per_risk * per_mass + bound.per_nat * (*slopes)[j] + hazard * tie / (2 * total);
    }
    slopes->back() =
        bound.per_risk * per_gamma - hazard * score_per_gamma(total / 2, total / 2, gamma);
  }
  return bound.value - std::log(normal_tail(tie));
}

// The coordinates are the logarithms of the masses, and the logit of gamma within its range.
MarginVote MarginDescent::polish(MarginVote vote, int most_steps) {
  const std::vector<std::size_t> members = members_of(vote);
  std::vector<double> point, own(vote.masses.size() + 1);
  point.reserve(members.size() + 1);
  for (const std::size_t j : members) point.push_back(std::log(vote.masses[j]));
  const double share = std::min(vote.gamma / widest_gamma, 0.99);
  point.push_back(std::log(share / (1 - share)));
  const auto move_to = [&](const std::vector<double>& at) {
    for (std::size_t k = 0; k < members.size(); ++k) vote.masses[members[k]] = std::exp(at[k]);
    vote.gamma = widest_gamma / (1 + std::exp(-at.back()));
  };
  const auto objective = [&](const std::vector<double>& at, std::vector<double>& slopes) {
    move_to(at);
    const double value = evaluate(vote, &own);
    for (std::size_t k = 0; k < members.size(); ++k) {
      slopes[k] = own[members[k]] * vote.masses[members[k]];
    }
    slopes.back() = own.back() * vote.gamma * (1 - vote.gamma / widest_gamma);
    return value;
  };
  vote.value = minimize(objective, point, most_steps, 5e-5);
  move_to(point);
  return vote;
}

// Each rival gets a few steps, and the best of them all that it needs.
MarginVote MarginDescent::best_of(std::vector<MarginVote> rivals) {
  MarginVote best{{}, widest_gamma, infinity};
  for (MarginVote& rival : rivals) {
    rival = polish(rival, 6);
    if (rival.value < best.value) best = rival;
  }
  return best.masses.empty() ? best : polish(best, 60);
}

// A large vote may lose a tenth of its voters at once.
MarginVote MarginDescent::drop(const MarginVote& vote) {
  const std::vector<std::size_t> members = members_of(vote);
  if (members.size() < 2) return best_of({});
  const auto without = [&](MarginVote rest, std::size_t j) {
    const double total = total_of(rest);
    rest.masses[j] = 0;
    const double growth = total / total_of(rest);
    for (double& mass : rest.masses) mass *= growth;
    return rest;
  };
  std::vector<std::pair<double, std::size_t>> costs;
  costs.reserve(members.size());
  for (const std::size_t j : members) costs.emplace_back(evaluate(without(vote, j), nullptr), j);
  const std::vector<std::size_t> order = cheapest(costs);
  std::vector<MarginVote> rivals;
  for (std::size_t k = 0; k < std::min(rival_count, order.size()); ++k) {
    rivals.push_back(without(vote, order[k]));
  }
  if (order.size() >= 20) {
    rivals.back() = vote;
    for (std::size_t k = 0; k < order.size() / 10; ++k) {
      rivals.back() = without(rivals.back(), order[k]);
    }
  }
  return best_of(std::move(rivals));
}

// Outsiders are ranked by the loss that they would bring with half of a member's mean mass.
MarginVote MarginDescent::add(const MarginVote& vote) {
  spend(problem_.errors.columns + 40);
  const double total = total_of(vote);
  const double mass = total / static_cast<double>(2 * members_of(vote).size());
  std::vector<double> rises = wrong_shares(problem_.errors, vote.masses.data());
  for (std::size_t row = 0; row < rises.size(); ++row) {
    const double wrong = rises[row];
    const double right = std::max(total - wrong, 0.0);
    rises[row] =
        problem_.row_shares[row] * (normal_tail(margin_score(wrong + mass, right, vote.gamma)) -
                                    normal_tail(margin_score(wrong, right + mass, vote.gamma)));
  }
  const std::vector<double> losses = sums_over_errors(problem_.errors, rises);
  std::vector<std::pair<double, std::size_t>> costs;
  for (std::size_t j = 0; j < losses.size(); ++j) {
    if (vote.masses[j] > 0) continue;
    costs.emplace_back(losses[j] - std::log(problem_.prior[j]) / problem_.budget.lambda, j);
  }
  std::vector<MarginVote> rivals;
  for (const std::size_t j : cheapest(costs)) {
    if (rivals.size() == rival_count) break;
    rivals.push_back(vote);
    rivals.back().masses[j] = mass;
  }
  return best_of(std::move(rivals));
}

// Walks down and up in turn. Each walk starts where the last one ended, a few voters past its best
// vote, and so it can swap voters.
MarginVote MarginDescent::improve(MarginVote vote) {
  MarginVote best = vote = polish(vote, 200);
  for (int walk = 0, idle_walks = 0; idle_walks < 3; ++walk) {
    const double before = best.value;
    double lowest = vote.value;
    for (int idle = 0; idle < patience && effort_ < most_effort; ++idle) {
      const MarginVote next = walk % 2 == 0 ? drop(vote) : add(vote);
      if (next.masses.empty()) break;
      vote = next;
      if (vote.value < lowest - 1e-4) idle = -1;
      lowest = std::min(lowest, vote.value);
      if (vote.value < best.value) best = vote;
    }
    idle_walks = best.value < before - 1e-3 ? 0 : idle_walks + 1;
  }
  return best;
}

}  // namespace pacbayes
