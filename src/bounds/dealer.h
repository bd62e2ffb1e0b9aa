#ifndef PACBAYES_BOUNDS_DEALER_H
#define PACBAYES_BOUNDS_DEALER_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/monitor.h"
#include "support/random.h"

namespace pacbayes {

// Deals the cases of each class into blocks, as evenly as they go. Each deal is uniform, and
// depends on the classes' sizes alone. Over the deals, no case is favoured by its place in a table.
class Dealer {
 public:
  // Needs at least one block, and under 2^31 cases in all.
  Dealer(const std::vector<std::size_t>& sizes, std::size_t blocks, Monitor& monitor);

  void deal();

  // Of the class's `index`-th case.
  std::size_t block(std::size_t label, std::size_t index) const { return hands_[label][index]; }

  // How many cases of the class the block has.
  double size(std::size_t label, std::size_t block) const {
    const std::size_t cases = hands_[label].size(), least = cases / blocks_;
    return static_cast<double>(least + (block < cases % blocks_ ? 1 : 0));
  }

 private:
  std::size_t blocks_;
  std::vector<std::vector<std::uint32_t>> hands_;
  Random random_{1868920413, 0};
};

}  // namespace pacbayes

#endif
