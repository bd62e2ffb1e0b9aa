#ifndef PACBAYES_VOTERS_RADIX_SORT_H
#define PACBAYES_VOTERS_RADIX_SORT_H

#include <cstdint>
#include <cstring>
#include <vector>

namespace pacbayes::voters {

// A number's bits, turned so that they compare as numbers other than NaN do.
inline std::uint64_t ordered_bits(double value) {
  const double unsigned_zero = value + 0.0;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &unsigned_zero, sizeof bits);
  return bits ^ (-(bits >> 63U) | std::uint64_t{1} << 63U);
}

// Sorts fewer than 2^32 numbers, none of them NaN, several times as fast as std::sort.
void radix_sort(std::vector<double>& values);

}  // namespace pacbayes::voters

#endif
