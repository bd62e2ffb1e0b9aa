#include "votes/reshape.h"

#include <algorithm>
#include <vector>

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

void mask_groups(const Bits& errors, const Bits& valid, const int* group, std::size_t rows,
                 std::size_t groups, std::uint8_t* kept_errors, std::uint8_t* valid_groups,
                 Monitor& monitor) {
  std::vector<char> is_whole(groups + 1);
  for (std::size_t j = 0; j < errors.columns; ++j) {
    std::fill(is_whole.begin(), is_whole.end(), 1);
    for (std::size_t row = 0; row < rows; ++row) {
      if (!test_bit(valid.column(j), row)) is_whole[group[row]] = 0;
    }
    for (std::size_t row = 0; row < rows; ++row) {
      if (is_whole[group[row]] == 0) continue;
      set_bit(valid_groups + 8 * words_for(groups) * j, group[row] - 1);
      if (test_bit(errors.column(j), row)) set_bit(kept_errors + 8 * errors.words * j, row);
    }
    monitor.tick();
  }
}

}  // namespace pacbayes
