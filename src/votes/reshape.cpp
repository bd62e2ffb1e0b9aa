#include "votes/reshape.h"

namespace pacbayes {

void append_rows(const Bits& shard, std::size_t rows, std::size_t offset, std::uint8_t* joined,
                 std::size_t words) {
  const std::size_t shift = offset % 64;
  for (std::size_t j = 0; j < shard.columns; ++j) {
    std::uint8_t* column = joined + 8 * words * j;
    for (std::size_t w = 0; w < words_for(rows); ++w) {
      std::uint64_t word = shard.data == nullptr ? ~0ULL : load_word(shard.column(j), w);
      const std::size_t left = rows - 64 * w;
      if (left < 64) word &= (1ULL << left) - 1;
      const std::size_t at = offset / 64 + w;
      store_word(column, at, load_word(column, at) | (word << shift));
      if (shift > 0 && at + 1 < words) store_word(column, at + 1, word >> (64 - shift));
    }
  }
}

void keep_rows(const Bits& bits, const int* rows, std::size_t count, std::uint8_t* kept,
               Monitor& monitor) {
  for (std::size_t j = 0; j < bits.columns; ++j) {
    std::uint8_t* column = kept + 8 * words_for(count) * j;
    for (std::size_t i = 0; i < count; ++i) {
      if (test_bit(bits.column(j), rows[i] - 1)) set_bit(column, i);
    }
    monitor.tick();
  }
}

bool mask_groups(const Bits& valid, const int* group, std::size_t rows, std::size_t groups,
                 std::uint8_t* valid_groups, Monitor& monitor) {
  for (std::size_t j = 0; j < valid.columns; ++j) {
    std::uint8_t* mask = valid_groups + 8 * words_for(groups) * j;
    for (std::size_t row = 0; row < rows; ++row) {
      if (test_bit(valid.column(j), row)) set_bit(mask, group[row] - 1);
    }
    for (std::size_t row = 0; row < rows; ++row) {
      if (test_bit(valid.column(j), row) != test_bit(mask, group[row] - 1)) return false;
    }
    monitor.tick();
  }
  return true;
}

}  // namespace pacbayes
