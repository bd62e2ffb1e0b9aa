#ifndef PACBAYES_VOTES_BITS_H
#define PACBAYES_VOTES_BITS_H

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace pacbayes {

// Row r of a column is bit r % 8 of its byte r / 8 on every machine, since saved objects hold these
// bytes. Columns are padded with zeros to whole 64-bit words.

inline std::size_t words_for(std::size_t rows) { return (rows + 63) / 64; }

inline std::uint64_t little_endian(std::uint64_t word) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  return __builtin_bswap64(word);
#else
  return word;
#endif
}

inline std::uint64_t load_word(const std::uint8_t* column, std::size_t index) {
  std::uint64_t word = 0;
  std::memcpy(&word, column + 8 * index, sizeof word);
  return little_endian(word);
}

inline void store_word(std::uint8_t* column, std::size_t index, std::uint64_t word) {
  word = little_endian(word);
  std::memcpy(column + 8 * index, &word, sizeof word);
}

inline bool test_bit(const std::uint8_t* column, std::size_t row) {
  return ((column[row / 8] >> (row % 8)) & 1U) != 0;
}

inline void set_bit(std::uint8_t* column, std::size_t row) {
  column[row / 8] |= static_cast<std::uint8_t>(1U << (row % 8));
}

// Calls visit(row) for each row that is set in both columns, in order.
template <typename Visit>
void for_each_common(const std::uint8_t* a, const std::uint8_t* b, std::size_t words,
                     const Visit& visit) {
  for (std::size_t w = 0; w < words; ++w) {
    for (std::uint64_t word = load_word(a, w) & load_word(b, w); word != 0; word &= word - 1) {
      visit(64 * w + static_cast<std::size_t>(__builtin_ctzll(word)));
    }
  }
}

// A view of rows by voters, one bit each.
struct Bits {
  const std::uint8_t* data = nullptr;
  std::size_t words = 0;
  std::size_t columns = 0;

  const std::uint8_t* column(std::size_t j) const { return data + 8 * words * j; }
};

}  // namespace pacbayes

#endif
