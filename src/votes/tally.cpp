#include "votes/tally.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "support/parallel.h"

namespace pacbayes {
namespace {

// A task pairs this many voters with all earlier ones, so their columns stay in cache.
constexpr std::size_t panel = 16;

// Below this many words in all pairs, starting threads costs more than it saves.
constexpr double threaded_words = 1e6;

using FourValues = std::array<double, 4>;

// The bits that voter j shares with the four from `first`; the last voter stands in past the end.
FourValues count_four(const Tally& tally, const Bits& bits, std::size_t j, std::size_t first) {
  FourColumns others{};
  for (std::size_t k = 0; k < 4; ++k)
    others[k] = bits.column(std::min(first + k, bits.columns - 1));
  const FourCounts counts = tally.count_common(bits.column(j), others, bits.words);
  return {static_cast<double>(counts[0]), static_cast<double>(counts[1]),
          static_cast<double>(counts[2]), static_cast<double>(counts[3])};
}

double weighted_loss(const Tally& tally, std::size_t i, std::size_t j) {
  double loss = 0;
  for_each_common(tally.errors.column(i), tally.errors.column(j), tally.errors.words,
                  [&](std::size_t row) { loss += tally.row_weights[row]; });
  return loss;
}

FourValues joint_losses(const Tally& tally, std::size_t j, std::size_t first) {
  if (tally.row_weights.empty()) return count_four(tally, tally.errors, j, first);
  FourValues losses{};
  for (std::size_t i = first; i < std::min(first + 4, tally.voters()); ++i) {
    losses[i - first] = weighted_loss(tally, i, j);
  }
  return losses;
}

FourValues shared_units(const Tally& tally, std::size_t j, std::size_t first) {
  if (tally.is_masked()) return count_four(tally, tally.valid, j, first);
  return {tally.units, tally.units, tally.units, tally.units};
}

// Adds the pairs (i, j) with i >= j among the four voters from `first`.
void add_pairs(const Tally& tally, std::size_t j, std::size_t first, const double* weights,
               double* rates, PairSummary& summary) {
  const std::size_t voters = tally.voters();
  const FourValues shared = shared_units(tally, j, first);
  const FourValues losses = joint_losses(tally, j, first);
  for (std::size_t i = std::max(first, j); i < std::min(first + 4, voters); ++i) {
    summary.fewest = std::min(summary.fewest, shared[i - first]);
    const double rate = losses[i - first] / std::max(shared[i - first], 1.0);
    summary.risk += (i == j ? 1 : 2) * weights[i] * weights[j] * rate;
    if (rates != nullptr) rates[i * voters + j] = rates[j * voters + i] = rate;
  }
}

}  // namespace

void tally_voters(const Tally& tally, double* losses, double* counts) {
  for (std::size_t j = 0; j < tally.voters(); ++j) {
    losses[j] = joint_losses(tally, j, j)[0];
    counts[j] = shared_units(tally, j, j)[0];
  }
}

PairSummary tally_pairs(const Tally& tally, const double* weights, double* rates, int threads,
                        Monitor& monitor) {
  const std::size_t voters = tally.voters();
  std::vector<PairSummary> parts((voters + panel - 1) / panel);
  std::atomic<bool> is_disjoint{false};
  const auto tally_panel = [&](std::size_t task, std::size_t worker) {
    const std::size_t end = std::min(voters, (task + 1) * panel);
    PairSummary part{0, tally.units};
    for (std::size_t j = 0; j < end && !is_disjoint; ++j) {
      for (std::size_t first = task * panel; first < end; first += 4) {
        if (first + 4 > j) add_pairs(tally, j, first, weights, rates, part);
      }
      if (part.fewest == 0) is_disjoint = true;
      if (worker == 0 && j % 256 == 255) monitor.tick();
    }
    parts[task] = part;
  };
  const double words =
      static_cast<double>(voters * voters) * static_cast<double>(tally.errors.words);
  parallel_for(parts.size(), words < threaded_words ? 1 : threads, monitor, tally_panel);
  if (is_disjoint) return {};
  PairSummary total{0, tally.units};
  for (const PairSummary& part : parts) {
    total.risk += part.risk;
    total.fewest = std::min(total.fewest, part.fewest);
  }
  return total;
}

std::vector<double> wrong_shares(const Bits& errors, const double* weights) {
  std::vector<double> shares(64 * errors.words);
  for (std::size_t j = 0; j < errors.columns; ++j) {
    const double weight = weights[j];
    if (weight == 0) continue;
    for_each_common(errors.column(j), errors.column(j), errors.words,
                    [&](std::size_t row) { shares[row] += weight; });
  }
  return shares;
}

double sum_over_errors(const Bits& errors, std::size_t voter, const std::vector<double>& values) {
  double sum = 0;
  for_each_common(errors.column(voter), errors.column(voter), errors.words,
                  [&](std::size_t row) { sum += values[row]; });
  return sum;
}

std::vector<double> sums_over_errors(const Bits& errors, const std::vector<double>& values) {
  std::vector<double> sums(errors.columns);
  for (std::size_t j = 0; j < sums.size(); ++j) sums[j] = sum_over_errors(errors, j, values);
  return sums;
}

double unmasked_tandem_risk(const Tally& tally, const double* weights, double* slopes) {
  std::vector<double> shares = wrong_shares(tally.errors, weights);
  double risk = 0;
  for (std::size_t row = 0; row < shares.size(); ++row) {
    const double share = shares[row];
    shares[row] *= (tally.row_weights.empty() ? 1 : tally.row_weights[row]) / tally.units;
    risk += share * shares[row];
  }
  for (std::size_t j = 0; slopes != nullptr && j < tally.voters(); ++j) {
    slopes[j] = 2 * sum_over_errors(tally.errors, j, shares);
  }
  return risk;
}

}  // namespace pacbayes
