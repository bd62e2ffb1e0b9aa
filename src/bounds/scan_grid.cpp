#include "bounds/scan_grid.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace pacbayes {
namespace {

// Near an end M(r) varies with the expected count n r, so the grid is fine in that count, and
// geometric in its logarithm for `depth` below the first count. Once the grid is coarser than one
// count it keeps midway between counts, so that a ripple in M(r) makes no false peaks.
std::vector<double> lower_half(double n, double spacing, double depth) {
  const double widest = n * spacing;
  const double finest = std::min(0.25, widest);
  const auto logit = [n](double count) { return std::log(count / (n - count)); };
  std::vector<double> logits;
  double below = 0.25;
  while (below < depth) {
    logits.push_back(logit(finest) - below);
    below += std::max(0.25, 0.25 * below);
  }
  std::reverse(logits.begin(), logits.end());
  double count = finest;
  while (count < (n - finest / 2) / 2) {
    logits.push_back(logit(count));
    const double stride = std::floor(std::min(0.15 * count, widest));
    count = stride >= 1 ? std::floor(count) + stride + 0.5 : count + finest;
  }
  logits.push_back(0);
  return logits;
}

}  // namespace

// Under a power a, the term of each k has a peak of its own: for kl near ln r = -a / k, with a
// width of 1 / sqrt(a) of that. The grid reaches past them all, and is cut to that width.
ScanGrid scan_grid(double n, const Comparator& comparator, Theorem theorem) {
  const double power = theorem.is_kl() ? 0 : theorem.power();
  // A custom comparator may have finer features, and may near its limit at an end slowly.
  const std::vector<double> coarse = comparator.is_custom() ? lower_half(n, 0.005, 120 + 3 * power)
                                                            : lower_half(n, 0.0125, 30 + 3 * power);
  constexpr double narrowest = 0.002;
  const double width = std::max(narrowest, 1 / std::sqrt(std::max(power, 1.0)));
  ScanGrid grid{{}, width == narrowest ? power * width * width / 4 : 0};
  for (std::size_t i = 0; i + 1 < coarse.size(); ++i) {
    const double gap = coarse[i + 1] - coarse[i];
    const int parts = static_cast<int>(std::ceil(gap / (width * std::max(1.0, -coarse[i + 1]))));
    for (int part = 0; part < parts; ++part) grid.logits.push_back(coarse[i] + gap * part / parts);
  }
  const std::size_t half = grid.logits.size();
  grid.logits.push_back(0);
  for (std::size_t i = half; i-- > 0;) grid.logits.push_back(-grid.logits[i]);
  return grid;
}

}  // namespace pacbayes
