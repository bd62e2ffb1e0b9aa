#include "support/repeats.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace pacbayes {
namespace {

double value_at(const HashedColumn& column, std::size_t row) {
  if (column.doubles != nullptr) return column.doubles[row] + 0.0;  // Turns -0 into 0.
  return column.integers[row];
}

// Numbers the column's different values from 0, in `ids`, and returns how many rows have each.
std::vector<std::uint32_t> count_values(const HashedColumn& column,
                                        std::vector<std::uint32_t>& ids) {
  unsigned bits = 1;
  while (std::size_t{1} << bits < 2 * ids.size()) ++bits;
  std::vector<std::uint32_t> slots(std::size_t{1} << bits);  // An id plus 1, or else 0.
  std::vector<std::uint64_t> keys;
  std::vector<std::uint32_t> counts;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const double value = value_at(column, row);
    std::uint64_t key = 0;
    std::memcpy(&key, &value, sizeof key);
    std::size_t at = ((key ^ (key >> 32U)) * 0x9e3779b97f4a7c15ULL) >> (64 - bits);
    while (slots[at] != 0 && keys[slots[at] - 1] != key) at = (at + 1) & (slots.size() - 1);
    if (slots[at] == 0) {
      keys.push_back(key);
      counts.push_back(0);
      slots[at] = static_cast<std::uint32_t>(keys.size());
    }
    ++counts[ids[row] = slots[at] - 1];
  }
  return counts;
}

bool has_many_digits(double value) {
  if (!std::isfinite(value) || value == std::round(value)) return false;
  const double size = std::fabs(value);
  const double scaled = size / std::pow(10, std::floor(std::log10(size))) * 1e5;
  return std::fabs(scaled - std::round(scaled)) > 1e-9 * scaled;
}

}  // namespace

Rarity measure_rarity(const std::vector<HashedColumn>& columns, const std::vector<int>& is_first) {
  const std::size_t rows = is_first.size();
  const auto n = static_cast<double>(rows);
  const double most = 0.9 * static_cast<double>(std::count(is_first.begin(), is_first.end(), 1));
  Rarity found{std::vector<double>(rows, 1), std::vector<double>(rows)};
  std::vector<std::uint32_t> ids(rows);
  int taken = 0;
  for (const HashedColumn& column : columns) {
    const std::vector<std::uint32_t> counts = count_values(column, ids);
    if (counts.size() < 20) continue;
    if (++taken > 50) break;
    for (std::size_t row = 0; row < rows; ++row) found.chance[row] *= counts[ids[row]] / n;
    if (static_cast<double>(counts.size()) <= most) continue;
    std::vector<int> owners(counts.size());  // How many different rows have each value.
    for (std::size_t row = 0; row < rows; ++row) owners[ids[row]] += is_first[row];
    if (static_cast<double>(std::count(owners.begin(), owners.end(), 1)) <= most) continue;
    for (std::size_t row = 0; row < rows; ++row) {
      // A common value, such as an imputed mean, is no measurement of its row.
      const bool is_own = owners[ids[row]] == 1 && counts[ids[row]] <= std::max(5.0, n / 20);
      if (is_own && has_many_digits(value_at(column, row))) ++found.precise[row];
    }
  }
  return found;
}

}  // namespace pacbayes
