#include "voters/bins.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include "support/log_space.h"
#include "voters/radix_sort.h"

namespace pacbayes::voters {
namespace {

constexpr std::size_t sample_size = 20000;

// In [low, high), even for neighbouring doubles, whose mean may round up to `high`.
double midpoint(double low, double high) {
  const double middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

// The distinct values, ascending. Gives up once there are too many for a bin each.
std::vector<double> distinct_values(const Column& column, std::size_t rows) {
  constexpr unsigned hash_bits = 11;
  std::array<double, 1U << hash_bits> seen{};
  seen.fill(std::nan(""));
  std::vector<double> values;
  for (std::size_t row = 0; row < rows && values.size() <= Bins::most_ranges; ++row) {
    const double value = column.value(row) + 0.0;  // Turns -0 into 0.
    if (std::isnan(value)) continue;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    std::size_t slot = ((bits ^ (bits >> 32U)) * 0x9e3779b97f4a7c15ULL) >> (64 - hash_bits);
    while (seen[slot] != value && !std::isnan(seen[slot])) slot = (slot + 1) % seen.size();
    if (seen[slot] == value) continue;
    seen[slot] = value;
    values.push_back(value);
  }
  radix_sort(values);
  return values;
}

// Cuts between ascending values. A bin closes when it, or the next value alone, holds an even
// share of the values that are left, so a very common value does not use up the bins of the rest.
std::vector<double> even_cuts(const std::vector<double>& values) {
  std::vector<double> cuts;
  std::size_t start = 0;
  for (std::size_t run = 0, end = 0; run < values.size(); run = end) {
    while (end < values.size() && values[end] == values[run]) ++end;
    const std::size_t bins_left = Bins::most_ranges - cuts.size();
    const std::size_t fullest = std::max(run - start, end - run);
    if (run > start && bins_left > 1 && fullest * bins_left >= values.size() - start) {
      cuts.push_back(midpoint(values[run - 1], values[run]));
      start = run;
    }
  }
  return cuts;
}

}  // namespace

// Steps of the golden ratio spread evenly, and unlike a fixed stride they cannot fall in with a
// period in the rows.
std::vector<std::size_t> Bins::sample_rows(std::size_t rows) {
  std::vector<std::size_t> sample(std::min(rows, sample_size));
  std::iota(sample.begin(), sample.end(), std::size_t{0});
  if (rows <= sample_size) return sample;
  for (std::size_t& row : sample) {
    const double turn = std::fmod(static_cast<double>(row) * 0.6180339887498949, 1.0);
    row = static_cast<std::size_t>(turn * static_cast<double>(rows));
  }
  std::sort(sample.begin(), sample.end());
  return sample;
}

Bins::Bins(const Column& column, std::size_t rows, const std::vector<std::size_t>& sample)
    : size_(column.levels), is_factor_(column.levels > 0) {
  if (is_factor_) return;
  tops_ = distinct_values(column, rows);
  is_exact_ = tops_.size() <= most_ranges;
  if (!is_exact_) {
    std::vector<double> values;
    values.reserve(sample.size() + tops_.size());
    for (const std::size_t row : sample) {
      const double value = column.value(row);
      if (!std::isnan(value)) values.push_back(value);
    }
    // The sample can miss all that varies in a column that is nearly constant or nearly empty.
    if (rows > sample.size()) values.insert(values.end(), tops_.begin(), tops_.end());
    radix_sort(values);
    tops_ = even_cuts(values);
    tops_.push_back(infinity);
  }
  size_ = tops_.size();
  std::size_t padded = 1;
  while (padded < size_) padded *= 2;
  tops_.resize(padded, infinity);
}

bool Bins::encode(const Column& column, std::size_t first, std::size_t count, std::uint64_t missing,
                  unsigned shift, std::uint64_t* words) const {
  bool has_missing = false;
  if (is_factor_) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t code = static_cast<std::uint64_t>(column.integers[first + i]) - 1;
      words[i] |= (code < size_ ? code : missing) << shift;
      has_missing |= code >= size_;
    }
    return has_missing;
  }
  // A binary search among integers, in a tree where node i has the children 2i and 2i + 1, takes
  // two instructions a step. Several searches advance together, to overlap their waits.
  const std::size_t leaves = tops_.size();
  std::array<std::uint64_t, most_ranges + 1> tree{};
  for (std::size_t node = 1, step = leaves; step > 1; step /= 2) {
    for (std::size_t bin = step / 2 - 1; bin < leaves; bin += step) {
      tree[node++] = ordered_bits(tops_[bin]);
    }
  }
  constexpr std::size_t batch = 8;
  for (std::size_t start = 0; start < count; start += batch) {
    const std::size_t size = std::min(batch, count - start);
    std::array<double, batch> values{};
    std::array<std::uint64_t, batch> keys{};
    std::array<std::uint64_t, batch> nodes{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < batch; ++i) {
      values[i] = column.value(first + start + std::min(i, size - 1));
      keys[i] = ordered_bits(values[i]);
      nodes[i] = 1;
    }
    for (std::size_t step = leaves; step > 1; step /= 2) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < batch; ++i) {
        nodes[i] += nodes[i] + static_cast<std::uint64_t>(tree[nodes[i]] < keys[i]);
      }
    }
    for (std::size_t i = 0; i < size; ++i) {
      words[start + i] |= (std::isnan(values[i]) ? missing : nodes[i] - leaves) << shift;
      has_missing |= std::isnan(values[i]);
    }
  }
  return has_missing;
}

double Bins::threshold(std::size_t left, std::size_t right) const {
  return midpoint(tops_[left], tops_[is_exact_ ? right : right - 1]);
}

}  // namespace pacbayes::voters
