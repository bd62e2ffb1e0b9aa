#ifndef PACBAYES_BOUNDS_DEALER_H
#define PACBAYES_BOUNDS_DEALER_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/monitor.h"
#include "support/random.h"

namespace pacbayes {

// A case's place in the shuffled table of all cases, which has a column for each block.
struct Seat {
  std::uint32_t row;
  std::uint32_t column;
};

// Deals the cases of each class into blocks, as evenly as they go. The classes are shuffled once,
// each into rows of its own, and a deal rotates every row at random. So each deal is uniform, and
// costs no new shuffle. The deals depend on the classes' sizes alone.
class Dealer {
 public:
  // Needs at least one block, and under 2^31 cases in all.
  Dealer(const std::vector<std::size_t>& sizes, std::size_t blocks, Monitor& monitor);

  void deal();

  // Of the class's `index`-th case.
  Seat seat(std::size_t label, std::size_t index) const { return seats_[label][index]; }

  std::size_t block(Seat seat) const {
    const std::size_t place = seat.column + shifts_[seat.row];
    return place < blocks_ ? place : place - blocks_;
  }

  // How many cases of the class the block has in this deal.
  double size(std::size_t label, std::size_t block) const;

 private:
  std::size_t blocks_;
  std::vector<std::vector<Seat>> seats_;
  std::vector<std::size_t> last_rows_;  // Each class's last row, which is not full.
  std::vector<std::uint32_t> shifts_;
  Random random_{1868920413, 0};
};

}  // namespace pacbayes

#endif
