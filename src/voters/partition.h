#ifndef PACBAYES_VOTERS_PARTITION_H
#define PACBAYES_VOTERS_PARTITION_H

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace pacbayes::voters {

// Rows are handled in blocks small enough to number in 16 bits and to stay in the cache.
using Row = std::uint16_t;

// Moves the rows that go left to the front, keeps the order on both sides, and returns how many
// went left. It has no branch on the data, whose outcome no processor could predict. `spare` has
// room for `count` rows.
template <typename GoesLeft>
std::size_t partition_rows(Row* rows, std::size_t count, Row* spare, GoesLeft goes_left) {
  std::size_t left = 0;
  for (std::size_t i = 0; i < count; ++i) {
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
