#ifndef PACBAYES_SUPPORT_GROUPS_H
#define PACBAYES_SUPPORT_GROUPS_H

#include <cstddef>

namespace pacbayes {

// How many groups of `size` hold `count` things.
inline std::size_t groups_of(std::size_t size, std::size_t count) {
  return (count + size - 1) / size;
}

}  // namespace pacbayes

#endif
