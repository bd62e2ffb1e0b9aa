#ifndef PACBAYES_VOTERS_GAIN_BOUNDS_H
#define PACBAYES_VOTERS_GAIN_BOUNDS_H

#include <array>
#include <cstddef>
#include <vector>

#include "voters/binned.h"
#include "voters/pieces.h"

namespace pacbayes::voters {

// A node's masses in a panel of numbers, for two classes or more.
struct PanelMasses {
  static constexpr std::size_t most_classes = 128;

  const Mass* const* lines;  // By class.
  const Mass* totals;        // By class.
  std::size_t classes;
  std::size_t height;
  bool has_missing;  // Whether the last line may hold any.
  // Whether a line stands for several bins, in unknown order. That needs two classes and no missing
  // values, and every line then holds bins.
  bool is_coarse;
};

using LaneGains = std::array<double, Panel::most_lanes>;

// The inner loops over a panel, for one set of vector instructions.
struct PanelKernel {
  const char* name;
  // Gives the largest gain of any cut in each lane, or 0 if there is none, to within gain_error().
  // For coarse lines it gives a bound on that gain instead.
  LaneGains (*gains)(const PanelMasses& panel);
  // rest = whole - part, for an even `size`. `rest` must overlap neither.
  void (*subtract)(const Mass* whole, const Mass* part, std::size_t size, Mass* rest);
};

// Those that this processor can run, the fastest first.
std::vector<PanelKernel> panel_kernels();

// Masses are cut to 52 bits, and a gain moves by at most twice what one of them does. This is many
// times that and the rounding together, and for a few classes still well below a tie.
inline double gain_error(Mass total, std::size_t classes) {
  return static_cast<double>(classes) * (0x1p-45 * static_cast<double>(total) + 64);
}

}  // namespace pacbayes::voters

#endif
