#include "bounds/dealer.h"

#include <algorithm>
#include <utility>

namespace pacbayes {

Dealer::Dealer(const std::vector<std::size_t>& sizes, std::size_t blocks, Monitor& monitor)
    : blocks_(blocks) {
  for (const std::size_t size : sizes) {
    std::vector<std::uint32_t>& hand = hands_.emplace_back(size);
    for (std::size_t i = 0; i < size; ++i) {
      hand[i] = static_cast<std::uint32_t>(i % blocks);
      std::swap(hand[i], hand[random_.index(i + 1)]);
      if (i % 65536 == 0) monitor.tick();
    }
  }
}

// A small class is shuffled anew. For a large one, a cut and part of a shuffle are far cheaper.
void Dealer::deal() {
  for (std::vector<std::uint32_t>& hand : hands_) {
    const std::size_t size = hand.size();
    if (size == 0) continue;
    const auto cut = static_cast<std::ptrdiff_t>(random_.index(size));
    std::rotate(hand.begin(), hand.begin() + cut, hand.end());
    for (std::size_t i = 0; i < std::min<std::size_t>(size, 256); ++i) {
      std::swap(hand[i], hand[i + random_.index(size - i)]);
    }
  }
}

}  // namespace pacbayes
