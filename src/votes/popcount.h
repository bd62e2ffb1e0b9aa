#ifndef PACBAYES_VOTES_POPCOUNT_H
#define PACBAYES_VOTES_POPCOUNT_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pacbayes {

// Four columns at a time share each load of the fifth.
using FourColumns = std::array<const std::uint8_t*, 4>;
using FourCounts = std::array<std::uint64_t, 4>;

// How many bits `column` has in common with each of `others`, over `words` 64-bit words. No
// alignment is needed.
using CountCommon = FourCounts (*)(const std::uint8_t* column, const FourColumns& others,
                                   std::size_t words);

struct PopcountKernel {
  const char* name;
  CountCommon count;
};

// The kernels that this processor can run, fastest first. The last is portable.
std::vector<PopcountKernel> popcount_kernels();

}  // namespace pacbayes

#endif
