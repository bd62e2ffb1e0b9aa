#include "bounds/bernstein.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/log_space.h"

namespace pacbayes {
namespace {

// The grids must not depend on n, or the bound would no longer hold at all sample sizes at once.
constexpr int centres = 16;
constexpr int rates = 24;

// The variance costs `price`, which is (-ln(1 - eta) - eta) / eta.
struct Rate {
  double eta = 0;
  double price = 0;
};

// The closed form of the price cancels for a small eta, so its series is summed.
constexpr std::array<Rate, rates> make_rates() {
  std::array<Rate, rates> table{};
  double eta = 1;
  for (Rate& rate : table) {
    rate.eta = eta /= 2;
    for (int power = 64; power > 0; --power) rate.price = eta * (rate.price + 1.0 / (power + 1));
  }
  return table;
}

}  // namespace

double bernstein_bound(double risk, double variance, double divergence, double n, double delta) {
  static constexpr std::array<Rate, rates> table = make_rates();
  const double budget = (divergence + std::log(centres * rates) - std::log(delta)) / n;
  double gap = infinity;
  for (int j = 0; j < centres; ++j) {
    const double centre = static_cast<double>(j * j) / (centres * centres);
    const double spread = (variance + (risk - centre) * (risk - centre)) / (1 - centre);
    for (const Rate& rate : table) {
      gap = std::min(gap, rate.price * spread + (1 - centre) * budget / rate.eta);
    }
  }
  return std::min((risk + gap) * (1 + 16 * epsilon), 1.0);
}

}  // namespace pacbayes
