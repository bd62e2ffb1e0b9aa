#include "voters/radix_sort.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <utility>

namespace pacbayes::voters {
namespace {

std::uint64_t key_of(double value) { return ordered_bits(value) >> 32U; }

std::size_t digit_of(double value, std::size_t place) {
  return key_of(value) >> (8 * place) & 255U;
}

}  // namespace

// Sorts by the leading half of the bits, a byte at a time, and then by comparison where they tie.
void radix_sort(std::vector<double>& values) {
  std::array<std::array<std::uint32_t, 256>, 4> next{};
  for (const double value : values) {
#pragma GCC unroll 4
    for (std::size_t place = 0; place < 4; ++place) ++next[place][digit_of(value, place)];
  }
  std::vector<double> spare(values.size());
  for (std::size_t place = 0; place < 4; ++place) {
    std::uint32_t start = 0;
    for (std::uint32_t& count : next[place]) start += std::exchange(count, start);
    for (const double value : values) spare[next[place][digit_of(value, place)]++] = value;
    values.swap(spare);
  }
  for (auto at = values.begin(); (at = std::is_sorted_until(at, values.end())) != values.end();) {
    const auto differs = [key = key_of(*at)](double value) { return key_of(value) != key; };
    const auto first = std::find_if(std::make_reverse_iterator(at), values.rend(), differs).base();
    at = std::find_if(at, values.end(), differs);
    std::sort(first, at);
  }
}

}  // namespace pacbayes::voters
