#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "support/groups.h"
#include "support/parallel.h"
#include "voters/boost.h"
#include "voters/router.h"

namespace pacbayes::voters {
namespace {

// Who is wrong where: for each group of eight rows, one byte for each voter.
class Mistakes {
 public:
  Mistakes(const Forest& pool, const Table& table, const Labels& labels, Team& team,
           Monitor& monitor)
      : voters_(pool.roots.size()),
        groups_(groups_of(8, table.rows)),
        blocks_(groups_of(Router::block_rows, table.rows)),
        bytes_(groups_ * voters_),
        sums_(blocks_ * voters_) {
    parallel_for(blocks_, team, monitor, [&](std::size_t block, std::size_t) {
      Router router(pool, table, block);
      const int* truth = &labels.of_row[router.first()];
      std::array<std::uint8_t, Router::block_rows> is_wrong{};
      for (std::size_t voter = 0; voter < voters_; ++voter) {
        router.run(voter, [&](Row row, int label) { is_wrong[row] = label != truth[row]; });
        for (std::size_t row = 0; row < router.size(); row += 8) {
          unsigned byte = 0;
          for (unsigned bit = 0; bit < 8; ++bit) byte |= unsigned{is_wrong[row + bit]} << bit;
          bytes_[(router.first() + row) / 8 * voters_ + voter] = static_cast<std::uint8_t>(byte);
        }
      }
    });
  }

  std::size_t is_wrong(std::size_t row, std::size_t voter) const {
    return (bytes_[row / 8 * voters_ + voter] >> (row % 8)) & 1U;
  }

  // The weight of each voter's mistakes. `weights` is padded to whole groups.
  void weigh(const std::vector<double>& weights, Team& team, std::vector<double>& errors) {
    team.run(blocks_, groups_ * (voters_ + 256),
             [&](std::size_t block, std::size_t) { weigh_block(weights, block); });
    errors.assign(voters_, 0);
    for (std::size_t block = 0; block < blocks_; ++block) {
      for (std::size_t voter = 0; voter < voters_; ++voter) {
        errors[voter] += sums_[block * voters_ + voter];
      }
    }
  }

 private:
  // With the weight of every subset of a group at hand, a voter costs one addition per eight rows.
  void weigh_block(const std::vector<double>& weights, std::size_t block) {
    constexpr std::size_t block_groups = Router::block_rows / 8;
    double* sums = &sums_[block * voters_];
    std::fill_n(sums, voters_, 0);
    std::array<double, 256> subsets{};
    const std::size_t end = std::min(groups_, (block + 1) * block_groups);
    for (std::size_t group = block * block_groups; group < end; ++group) {
      for (std::size_t bit = 0, known = 1; bit < 8; ++bit, known *= 2) {
        const double weight = weights[8 * group + bit];
        for (std::size_t i = 0; i < known; ++i) subsets[known + i] = subsets[i] + weight;
      }
      const std::uint8_t* bytes = &bytes_[group * voters_];
      for (std::size_t voter = 0; voter < voters_; ++voter) sums[voter] += subsets[bytes[voter]];
    }
  }

  std::size_t voters_;
  std::size_t groups_;
  std::size_t blocks_;
  std::vector<std::uint8_t> bytes_;
  std::vector<double> sums_;  // By block, so that the rounding does not depend on the threads.
};

// The first voter whose error is the least, up to rounding.
std::size_t best_voter(const std::vector<double>& errors) {
  const double enough = *std::min_element(errors.begin(), errors.end()) * (1 + 1e-12);
  return std::find_if(errors.begin(), errors.end(), [=](double error) { return error <= enough; }) -
         errors.begin();
}

}  // namespace

Samme boost_pool(const Forest& pool, const Table& table, const Labels& labels,
                 const std::vector<double>& weights, const BoostSettings& settings, Team& team,
                 Monitor& monitor) {
  Monitor predicting([&](double) { monitor.tick(); });
  Mistakes mistakes(pool, table, labels, team, predicting);
  std::vector<double> current(8 * groups_of(8, table.rows));
  for (std::size_t row = 0; row < table.rows; ++row) {
    current[row] = weights.empty() ? 1 / static_cast<double>(table.rows)
                                   : std::max(weights[row], least_weight_share);
  }
  Samme samme(labels.classes, settings);
  std::vector<double> errors;
  for (std::size_t round = 0; round < settings.rounds; ++round) {
    monitor.tick(static_cast<double>(round) / static_cast<double>(settings.rounds));
    mistakes.weigh(current, team, errors);
    const std::size_t voter = best_voter(errors);
    const double total = std::accumulate(current.begin(), current.end(), 0.0);
    if (!samme.add(voter, errors[voter] / total)) break;
    const double factors[] = {samme.right_factor() / total, samme.wrong_factor() / total};
    for (std::size_t row = 0; row < table.rows; ++row) {
      const double weight = current[row] * factors[mistakes.is_wrong(row, voter)];
      current[row] = std::max(weight, least_weight_share);
    }
  }
  return samme;
}

}  // namespace pacbayes::voters
