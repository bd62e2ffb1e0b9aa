#include "support/fingerprint.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstring>
#include <utility>

#include "support/random.h"

namespace pacbayes {
namespace {

constexpr std::uint64_t missing = 0x9e3779b97f4a7c15ULL;
constexpr std::size_t block_rows = 1024;
using Tally = std::vector<std::pair<std::uint64_t, double>>;

std::uint64_t hash_number(double value) {
  const double unsigned_zero = value + 0.0;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &unsigned_zero, sizeof bits);
  return std::isnan(value) ? missing : (bits + (1ULL << 19U)) >> 20U;
}

// Folds one value into a row's hash, cheaply; mix_bits() finishes the job once per row.
void absorb(std::uint64_t& hash, std::uint64_t value) {
  hash = (hash ^ value) * 0xbf58476d1ce4e5b9ULL;
  hash ^= hash >> 29U;
}

void absorb_column(const HashedColumn& column, std::size_t first, std::size_t rows,
                   std::uint64_t* hashes) {
  if (column.doubles != nullptr) {
    for (std::size_t i = 0; i < rows; ++i)
      absorb(hashes[i], hash_number(column.doubles[first + i]));
  } else if (column.is_coded) {
    for (std::size_t i = 0; i < rows; ++i) {
      const std::size_t code = static_cast<std::size_t>(column.integers[first + i]) - 1;
      absorb(hashes[i], code < column.labels.size() ? column.labels[code] : missing);
    }
  } else {
    for (std::size_t i = 0; i < rows; ++i) {
      const int value = column.integers[first + i];
      absorb(hashes[i], value == INT_MIN ? missing : hash_number(value));
    }
  }
}

std::uint64_t finish(std::uint64_t hash) { return mix_bits(hash) >> 12U; }

// Writes the 52-bit hashes of `count` rows from `first` on. Returns the sum of the hashes that
// they would have without the last column.
std::uint64_t hash_block(const std::vector<HashedColumn>& columns, std::size_t first,
                         std::size_t count, std::uint64_t* hashes) {
  std::fill_n(hashes, count, missing);
  std::uint64_t sum = 0;
  for (const HashedColumn& column : columns) {
    if (&column == &columns.back()) {
      for (std::size_t i = 0; i < count; ++i) sum += finish(hashes[i]);
    }
    absorb_column(column, first, count, hashes);
  }
  for (std::size_t i = 0; i < count; ++i) hashes[i] = finish(hashes[i]);
  return sum;
}

// Sorts the tally, merges equal hashes and keeps the smallest `size`.
void compact(Tally& tally, std::size_t size) {
  std::sort(tally.begin(), tally.end());
  std::size_t kept = 0;
  for (const auto& entry : tally) {
    if (kept > 0 && tally[kept - 1].first == entry.first) {
      tally[kept - 1].second += entry.second;
    } else {
      tally[kept++] = entry;
    }
  }
  tally.resize(std::min(kept, size));
}

}  // namespace

std::uint64_t hash_label(const std::string& label) {
  std::uint64_t hash = missing;
  for (const char letter : label) absorb(hash, static_cast<unsigned char>(letter));
  return mix_bits(hash);
}

void hash_rows(const std::vector<HashedColumn>& columns, std::size_t rows, double* result) {
  std::array<std::uint64_t, block_rows> hashes{};
  for (std::size_t first = 0; first < rows; first += block_rows) {
    const std::size_t count = std::min(block_rows, rows - first);
    hash_block(columns, first, count, hashes.data());
    for (std::size_t i = 0; i < count; ++i) result[first + i] = static_cast<double>(hashes[i]);
  }
}

Fingerprint fingerprint_rows(const std::vector<HashedColumn>& columns, std::size_t rows,
                             std::size_t size) {
  constexpr std::uint64_t largest = (1ULL << 52U) - 1;
  std::uint64_t limit = largest;
  std::uint64_t checksum = 0;
  std::uint64_t input_checksum = 0;
  Tally tally;
  std::array<std::uint64_t, block_rows> hashes{};
  for (std::size_t first = 0; first < rows; first += block_rows) {
    const std::size_t count = std::min(block_rows, rows - first);
    input_checksum += hash_block(columns, first, count, hashes.data());
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t hash = hashes[i];
      checksum += hash;
      if (hash <= limit) tally.emplace_back(hash, 1);
    }
    if (tally.size() / 2 >= size) {
      compact(tally, size);
      if (tally.size() == size && size > 0) limit = tally.back().first;
    }
  }
  compact(tally, size);
  Fingerprint result;
  result.checksum = static_cast<double>(checksum & largest);
  result.input_checksum = static_cast<double>(input_checksum & largest);
  for (const auto& entry : tally) {
    result.hashes.push_back(static_cast<double>(entry.first));
    result.counts.push_back(entry.second);
  }
  return result;
}

}  // namespace pacbayes
