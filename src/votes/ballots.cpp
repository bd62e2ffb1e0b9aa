#include "votes/ballots.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "support/parallel.h"
#include "votes/bits.h"

namespace pacbayes {
namespace {

// A task covers about this many cells, so that small tables start no threads.
constexpr std::size_t task_cells = 1U << 18U;

// Bit i is flag(i), for i < count <= 64. The fixed-length loop over bytes vectorises, and one
// multiplication then gathers eight of them.
template <typename Flag>
std::uint64_t pack_word(std::size_t count, const Flag& flag) {
  std::array<std::uint8_t, 64> bytes{};
  if (count == 64) {
    for (std::size_t i = 0; i < 64; ++i) bytes[i] = flag(i);
  } else {
    for (std::size_t i = 0; i < count; ++i) bytes[i] = flag(i);
  }
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < 8; ++i) {
    word |= ((load_word(bytes.data(), i) * 0x0102040810204080ULL) >> 56U) << (8 * i);
  }
  return word;
}

void pack_column(const int* codes, const int* truth, const int* mask, std::size_t rows,
                 std::uint8_t* errors, std::uint8_t* valid) {
  for (std::size_t first = 0; first < rows; first += 64) {
    const std::size_t count = std::min<std::size_t>(64, rows - first);
    std::uint64_t wrong = pack_word(count, [=](std::size_t i) {
      const int code = codes[first + i];
      return static_cast<int>(code != truth[first + i]) | static_cast<int>(code == no_vote);
    });
    if (mask != nullptr) {
      if (pack_word(count, [=](std::size_t i) { return mask[first + i] == no_vote; }) != 0) {
        throw std::invalid_argument("`valid` must be TRUE or FALSE in every cell, not NA.");
      }
      const std::uint64_t judged =
          pack_word(count, [=](std::size_t i) { return mask[first + i] != 0; });
      store_word(valid, first / 64, judged);
      wrong &= judged;
    }
    store_word(errors, first / 64, wrong);
  }
}

// A code's distance above `lowest`; one below it wraps round to a huge distance.
std::size_t code_offset(int code, int lowest) {
  return static_cast<unsigned>(code) - static_cast<unsigned>(lowest);
}

}  // namespace

std::optional<std::vector<int>> distinct_codes(const Ballots& ballots) {
  std::vector<char> seen(code_count);
  std::vector<int> codes;
  for (std::size_t i = 0; i < ballots.rows * ballots.voters; ++i) {
    const int code = ballots.codes[i];
    const std::size_t offset = code_offset(code, lowest_code);
    if (offset >= code_count) {
      if (code != no_vote) return std::nullopt;
    } else if (seen[offset] == 0) {
      seen[offset] = 1;
      codes.push_back(code);
    }
  }
  std::sort(codes.begin(), codes.end());
  return codes;
}

void pack_errors(const Ballots& ballots, const int* truth, const int* mask, std::uint8_t* errors,
                 std::uint8_t* valid, int threads, Monitor& monitor) {
  const std::size_t rows = ballots.rows;
  const std::size_t bytes = 8 * words_for(rows);
  const std::size_t batch = task_cells / (rows + 1) + 1;
  const auto pack_batch = [&](std::size_t task, std::size_t /*worker*/) {
    for (std::size_t j = task * batch; j < std::min(ballots.voters, (task + 1) * batch); ++j) {
      const bool is_masked = mask != nullptr;
      pack_column(ballots.codes + j * rows, truth, is_masked ? mask + j * rows : nullptr, rows,
                  errors + j * bytes, is_masked ? valid + j * bytes : nullptr);
    }
  };
  parallel_for((ballots.voters + batch - 1) / batch, threads, monitor, pack_batch);
}

std::vector<int> plurality(const Ballots& ballots, const double* weights, int lowest, int highest,
                           int threads, Monitor& monitor) {
  const std::size_t classes = code_offset(highest, lowest) + 1;
  if (classes > code_count) throw std::invalid_argument("There are too many classes.");
  const std::size_t block = std::clamp<std::size_t>(code_count / classes, 1, 512);
  std::vector<int> winners(ballots.rows, no_vote);
  const auto count_block = [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t first = task * block;
    const std::size_t count = std::min(block, ballots.rows - first);
    std::vector<double> scores(count * classes);
    for (std::size_t j = 0; j < ballots.voters; ++j) {
      if (!(weights[j] > 0)) continue;
      const int* codes = ballots.codes + j * ballots.rows + first;
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t offset = code_offset(codes[i], lowest);
        if (offset < classes) scores[i * classes + offset] += weights[j];
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const double* row = &scores[i * classes];
      const double top = *std::max_element(row, row + classes);
      for (std::size_t j = 0; j < ballots.voters; ++j) {
        const int code = ballots.codes[j * ballots.rows + first + i];
        const std::size_t offset = code_offset(code, lowest);
        if (weights[j] > 0 && offset < classes && row[offset] == top) {
          winners[first + i] = code;
          break;
        }
      }
    }
  };
  const bool is_small = ballots.rows * ballots.voters < task_cells;
  parallel_for((ballots.rows + block - 1) / block, is_small ? 1 : threads, monitor, count_block);
  return winners;
}

void rival_shares(const Ballots& ballots, const double* weights, const int* chosen,
                  std::size_t classes, double* own, double* other) {
  std::vector<double> scores;
  for (std::size_t i = 0; i < ballots.rows; ++i) {
    scores.assign(classes + 1, 0);  // One more, so that it is never empty.
    for (std::size_t j = 0; j < ballots.voters; ++j) {
      const std::size_t offset = code_offset(ballots.codes[j * ballots.rows + i], 1);
      if (offset < classes) scores[offset] += weights[j];
    }
    own[i] = std::exchange(scores[std::min(code_offset(chosen[i], 1), classes)], 0);
    other[i] = *std::max_element(scores.begin(), scores.end());
  }
}

}  // namespace pacbayes
