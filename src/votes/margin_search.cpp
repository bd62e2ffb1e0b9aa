#include "votes/margin_search.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "support/log_space.h"
#include "votes/margin_descent.h"
#include "votes/reshape.h"
#include "votes/tally.h"

namespace pacbayes {
namespace {

std::vector<double> normalised(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

void add_round(const Bits& errors, const Round& round, std::vector<double>& wrong) {
  const std::uint8_t* column = errors.column(round.voter);
  for_each_common(column, column, errors.words,
                  [&](std::size_t row) { wrong[row] += round.weight; });
}

// The best vote on the way through the `rounds`, or one without masses if there is none. After 200,
// it looks whenever they have grown by a hundredth. A vote that one voter decides is passed over,
// since no descent leads from there to a true vote.
MarginVote best_round(const MarginProblem& problem, const std::vector<Round>& rounds,
                      Monitor& monitor) {
  std::vector<double> weights(problem.prior.size()), wrong(problem.row_shares.size());
  MarginVote best{{}, widest_gamma, infinity};
  double total = 0;
  for (std::size_t count = 1, next = 1; count <= rounds.size(); ++count) {
    monitor.tick();
    const Round& round = rounds[count - 1];
    weights[round.voter] += round.weight;
    total += round.weight;
    add_round(problem.errors, round, wrong);
    if (count < next || 2 * *std::max_element(weights.begin(), weights.end()) >= total) continue;
    next = count + std::max<std::size_t>(1, count / 100);
    std::vector<double> shares = wrong;
    for (double& share : shares) share /= total;
    const MarginBound found = tune_margin(problem, normalised(weights), shares);
    if (!(std::log(found.bound) < best.value)) continue;
    best = {weights, found.gamma, std::log(found.bound)};
    for (double& mass : best.masses) mass *= found.concentration / total;
  }
  return best;
}

// Gives an equal step to the voter that most lowers a logistic loss, again and again. The margin
// loss would not do: it is concave around a lone voter, and would pick that one for ever.
std::vector<Round> greedy_rounds(const MarginProblem& problem, Monitor& monitor) {
  constexpr std::size_t count = 150;
  constexpr double step = 0.5;
  std::vector<double> wrong(problem.row_shares.size()), pulls(wrong.size());
  std::vector<Round> rounds;
  while (rounds.size() < count) {
    monitor.tick();
    const double total = step * static_cast<double>(rounds.size());
    for (std::size_t row = 0; row < wrong.size(); ++row) {
      pulls[row] = problem.row_shares[row] / (1 + std::exp(total - 2 * wrong[row]));
    }
    const std::vector<double> costs = sums_over_errors(problem.errors, pulls);
    const auto voter = std::min_element(costs.begin(), costs.end()) - costs.begin();
    rounds.push_back({static_cast<std::size_t>(voter), step});
    add_round(problem.errors, rounds.back(), wrong);
  }
  return rounds;
}

// Up to a hundred voters with equal weights, those that err least first.
std::vector<Round> ranked_rounds(const MarginProblem& problem) {
  const std::vector<double> risks = sums_over_errors(problem.errors, problem.row_shares);
  std::vector<Round> rounds(risks.size());
  for (std::size_t j = 0; j < rounds.size(); ++j) rounds[j] = {j, 1};
  std::stable_sort(rounds.begin(), rounds.end(),
                   [&](Round a, Round b) { return risks[a.voter] < risks[b.voter]; });
  rounds.resize(std::min<std::size_t>(rounds.size(), 100));
  return rounds;
}

// The problem on evenly spaced rows, whose bits go to `bytes`. Any weights give a true bound, so
// they may come from some of the rows.
MarginProblem thinned(const MarginProblem& problem, std::vector<std::uint8_t>& bytes,
                      Monitor& monitor) {
  constexpr std::size_t most_rows = 1 << 16;
  const std::size_t rows = problem.row_shares.size();
  if (rows <= most_rows) return problem;
  MarginProblem part = problem;
  part.row_shares.resize(most_rows);
  std::vector<int> kept(most_rows);
  for (std::size_t i = 0; i < most_rows; ++i) {
    const std::size_t row = i * rows / most_rows;
    kept[i] = static_cast<int>(row + 1);
    part.row_shares[i] = problem.row_shares[row] * static_cast<double>(rows) / most_rows;
  }
  bytes.resize(most_rows / 8 * problem.errors.columns);
  keep_rows(problem.errors, kept.data(), most_rows, bytes.data(), monitor);
  part.errors = {bytes.data(), words_for(most_rows), problem.errors.columns};
  return part;
}

}  // namespace

std::vector<double> learn_margin_weights(const MarginProblem& problem,
                                         const std::vector<Round>& boosted, Monitor& monitor) {
  std::vector<std::uint8_t> bytes;
  const MarginProblem part = thinned(problem, bytes, monitor);
  MarginDescent descent(part, monitor);
  const std::vector<Round> ranked = ranked_rounds(problem);
  std::vector<MarginVote> starts;
  for (const std::vector<Round>& rounds : {boosted, greedy_rounds(part, monitor), ranked}) {
    starts.push_back(best_round(problem, rounds, monitor));
  }
  std::stable_sort(starts.begin(), starts.end(),
                   [](const MarginVote& a, const MarginVote& b) { return a.value < b.value; });

  std::vector<double> best;
  double lowest = infinity;
  const auto consider = [&](const std::vector<double>& masses) {
    const std::vector<double> weights = normalised(masses);
    const double bound = margin_bound(problem, weights).bound;
    if (best.empty() || bound < lowest) best = weights;
    lowest = std::min(lowest, bound);
  };
  for (const std::vector<Round>& rounds : {{ranked.front()}, boosted}) {
    std::vector<double> masses(problem.prior.size());
    for (const Round& round : rounds) masses[round.voter] += round.weight;
    if (!rounds.empty()) consider(masses);
  }
  for (const MarginVote& start : starts) {
    if (start.masses.empty()) continue;
    consider(start.masses);
    consider(descent.improve(start).masses);
  }
  return best;
}

}  // namespace pacbayes
