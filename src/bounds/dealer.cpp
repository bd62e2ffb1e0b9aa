#include "bounds/dealer.h"

namespace pacbayes {

Dealer::Dealer(const std::vector<std::size_t>& sizes, std::size_t blocks, Monitor& monitor)
    : blocks_(blocks) {
  std::uint32_t row = 0;
  for (const std::size_t size : sizes) {
    std::vector<Seat>& seats = seats_.emplace_back(size);
    std::uint32_t column = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t other = random_.index(i + 1);
      seats[i] = seats[other];
      seats[other] = {row, column};
      if (++column == blocks) {
        column = 0;
        ++row;
      }
      if (i % 65536 == 0) monitor.tick();
    }
    last_rows_.push_back(row++);
  }
  shifts_.resize(row);
}

void Dealer::deal() {
  for (std::uint32_t& shift : shifts_) shift = static_cast<std::uint32_t>(random_.index(blocks_));
}

double Dealer::size(std::size_t label, std::size_t block) const {
  const std::size_t cases = seats_[label].size(), shift = shifts_[last_rows_[label]];
  const std::size_t column = block < shift ? block + blocks_ - shift : block - shift;
  const std::size_t full_rows = cases / blocks_;
  return static_cast<double>(full_rows + (column < cases % blocks_ ? 1 : 0));
}

}  // namespace pacbayes
