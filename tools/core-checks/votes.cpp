#include <algorithm>

#include "check.h"
#include "votes/tally.h"

namespace pacbayes {
namespace {

std::vector<std::uint8_t> random_bytes(std::size_t size) {
  std::vector<std::uint8_t> bytes;
  for (const double value : random_values(size, 128)) {
    bytes.push_back(static_cast<std::uint8_t>(128 + value));
  }
  return bytes;
}

double plain_count(const std::uint8_t* a, const std::uint8_t* b, std::size_t words) {
  int count = 0;
  for (std::size_t i = 0; i < 8 * words; ++i) {
    for (int both = a[i] & b[i]; both > 0; both /= 2) count += both % 2;
  }
  return count;
}

const Check popcounts("popcounts", [] {
  for (const PopcountKernel& kernel : popcount_kernels()) {
    for (std::size_t words = 0; words < 70; ++words) {
      // Overlapping columns, of which none is aligned. Full ones would overflow a narrow counter.
      std::vector<std::uint8_t> bytes = random_bytes(8 * words + 24);
      if (words == 69) std::fill(bytes.begin(), bytes.end(), 255);
      const FourColumns others{&bytes[1], &bytes[3], &bytes[10], &bytes[21]};
      const FourCounts found = kernel.count(&bytes[1], others, words);
      for (std::size_t k = 0; k < 4; ++k) {
        expect_near(static_cast<double>(found[k]), plain_count(&bytes[1], others[k], words), 0,
                    kernel.name);
      }
    }
  }
});

// Large enough to start threads.
const Check tallies("the tally of pairs", [] {
  constexpr std::size_t voters = 101, words = 99;
  const std::vector<std::uint8_t> mask = random_bytes(8 * words * voters);
  std::vector<std::uint8_t> wrong = random_bytes(mask.size());
  for (std::size_t i = 0; i < mask.size(); ++i) wrong[i] &= mask[i];
  const Bits errors{wrong.data(), words, voters}, valid{mask.data(), words, voters};
  std::vector<double> weights = random_values(voters), rates;
  for (double& weight : weights) weight = (1 + weight) / voters;
  PairSummary wanted{0, 64 * words};
  for (std::size_t i = 0; i < voters; ++i) {
    for (std::size_t j = 0; j < voters; ++j) {
      const double shared = plain_count(valid.column(i), valid.column(j), words);
      rates.push_back(plain_count(errors.column(i), errors.column(j), words) / shared);
      wanted.risk += weights[i] * weights[j] * rates.back();
      wanted.fewest = std::min(wanted.fewest, shared);
    }
  }
  Monitor monitor;
  for (const PopcountKernel& kernel : popcount_kernels()) {
    std::vector<double> found_rates(rates.size());
    const PairSummary found = tally_pairs({errors, valid, 64 * words, {}, kernel.count},
                                          weights.data(), found_rates.data(), 2, monitor);
    expect(found_rates == rates && found.fewest == wanted.fewest, kernel.name);
    expect_near(found.risk, wanted.risk, 1e-13, kernel.name);
  }
  const std::vector<double> sums = sums_over_errors(errors, std::vector<double>(64 * words, 1));
  expect_near(sums[7], plain_count(errors.column(7), errors.column(7), words), 0, "a walk of bits");
});

}  // namespace
}  // namespace pacbayes
