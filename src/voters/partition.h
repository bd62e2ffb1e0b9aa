#ifndef PACBAYES_VOTERS_PARTITION_H
#define PACBAYES_VOTERS_PARTITION_H

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "support/cpu.h"

#ifdef PACBAYES_AVX
#include <immintrin.h>
#endif

namespace pacbayes::voters {

// Rows are handled in blocks small enough to number in 16 bits and to stay in the cache.
using Row = std::uint16_t;

#ifdef PACBAYES_AVX
// For each subset of eight rows, the bytes of its members.
inline constexpr auto packing_orders = [] {
  std::array<std::array<std::uint8_t, 16>, 256> orders{};
  for (std::size_t subset = 0; subset < 256; ++subset) {
    for (std::size_t byte = 0, kept = 0; byte < 16; ++byte) {
      if ((subset >> byte / 2 & 1U) != 0) orders[subset][kept++] = static_cast<std::uint8_t>(byte);
    }
  }
  return orders;
}();

// The loop of partition_rows() for a multiple of eight rows, with an eighth of its stores.
template <typename GoesLeft>
__attribute__((target("avx2,popcnt"))) std::size_t partition_eights(Row* rows, std::size_t count,
                                                                    Row* spare,
                                                                    GoesLeft goes_left) {
  const auto* orders = reinterpret_cast<const __m128i*>(packing_orders.data());
  std::size_t left = 0;
  for (std::size_t i = 0; i < count; i += 8) {
    unsigned subset = 0;
    PACBAYES_UNROLL
    for (std::size_t j = 8; j > 0; --j) subset = 2 * subset + goes_left(rows[i + j - 1]);
    const __m128i eight = _mm_loadu_si128(reinterpret_cast<__m128i*>(rows + i));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(rows + left),
                     _mm_shuffle_epi8(eight, _mm_loadu_si128(orders + subset)));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(spare + i - left),
                     _mm_shuffle_epi8(eight, _mm_loadu_si128(orders + 255 - subset)));
    left += __builtin_popcount(subset);
  }
  return left;
}
#endif

// Moves the rows that go left to the front, keeps the order on both sides, and returns how many
// went left. It has no branch on the data, whose outcome no processor could predict. `spare` has
// room for `count` rows.
template <typename GoesLeft>
std::size_t partition_rows(Row* rows, std::size_t count, Row* spare, GoesLeft goes_left) {
  std::size_t left = 0;
  std::size_t i = 0;
#ifdef PACBAYES_AVX
  if (__builtin_cpu_supports("avx2")) {
    i = count - count % 8;
    left = partition_eights(rows, i, spare, goes_left);
  }
#endif
  for (; i < count; ++i) {
    const Row row = rows[i];
    const std::size_t step = goes_left(row);
    rows[left] = row;
    spare[i - left] = row;
    left += step;
  }
  std::copy_n(spare, count - left, rows + left);
  return left;
}

}  // namespace pacbayes::voters

#endif
