#ifndef PACBAYES_SUPPORT_REQUIRE_H
#define PACBAYES_SUPPORT_REQUIRE_H

#include <stdexcept>

namespace pacbayes {

// Refuses input, such as a damaged object, that the core could not safely use. R shows `message`.
inline void require(bool is_met, const char* message) {
  if (!is_met) throw std::invalid_argument(message);
}

}  // namespace pacbayes

#endif
