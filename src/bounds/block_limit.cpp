// Deals. Each has Gaffke's limit, at a level of its own. The limit of rank k fails only if k of
// them do, which by Markov's inequality has a chance of at most the sum of the levels over k.
//
// Caps. Gaffke's limit adds one block with the worst loss, which costs much where blocks are few.
// But a deep block is unlikely to be that bad. If its mean is m, its loss is below
// X = Binomial(depth, m) / depth in convex order (Hoeffding, 1963), so that capped at any c it has
// a mean of at least E min(X, c). Let c(m) be a cap that rises with m, and G(c) the limit for the
// losses capped at c, which rises with c. The one event whose chance is bounded is
//   E min(X, c(m)) <= G(c(m)) at the true m.
// On it, any upper limit u gives another: the largest m with E min(X, c(m)) <= G(c(u)).

#include "bounds/block_limit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bounds/gamma_sum.h"
#include "bounds/ratio_limit.h"

namespace pacbayes {
namespace {

struct Deal {
  std::vector<RatioUnit> blocks;  // Those of equal loss are merged.
  double delta;
  double guess = 0;    // Of its limit, as a share of the cap.
  double ceiling = 1;  // Likewise, but sure to be no less than the limit.
};

// c(m), and E min(X, c(m)).
struct Cap {
  double value;
  double capped_mean;
};

// The cap is at least 1 / depth. It rises to the next value of X while the number of blocks that X
// would put there or above goes from 1.5 to 3.
Cap cap_at(double mean, const DealPlan& plan) {
  if (mean >= 1) return {1, 1};
  const auto depth = static_cast<double>(plan.depth);
  const auto step = [&](std::size_t k) {
    return (depth - static_cast<double>(k)) / static_cast<double>(k + 1) * mean / (1 - mean);
  };
  // Binomial weights, built outwards from the mode so that none overflows, and then their tails.
  std::vector<double> above(plan.depth + 1, 1);
  const auto mode = static_cast<std::size_t>(mean * depth);
  for (std::size_t k = mode; k < plan.depth; ++k) above[k + 1] = above[k] * step(k);
  for (std::size_t k = mode; k > 0; --k) above[k - 1] = above[k] / step(k - 1);
  double total = 0;
  for (std::size_t k = plan.depth + 1; k-- > 0;) total += std::exchange(above[k], total);
  double cap = 1, capped = 0;
  for (std::size_t k = 1; k < plan.depth; ++k) {
    cap += std::clamp(above[k] / total * static_cast<double>(plan.blocks) / 1.5 - 1, 0.0, 1.0);
  }
  for (std::size_t k = 0; k < plan.depth; ++k) {
    capped += std::clamp(cap - static_cast<double>(k), 0.0, 1.0) * above[k] / total;
  }
  return {cap / depth, capped / depth};
}

// The largest mean up to `high` whose capped mean may be as low as `limit`, rounded up.
double uncapped_limit(double limit, double high, const DealPlan& plan) {
  for (double low = 0; high - low > 1e-11 * high;) {
    const double middle = (low + high) / 2;
    (cap_at(middle, plan).capped_mean > limit * (1 + 1e-11) ? high : low) = middle;
  }
  return high;
}

// From the moments of the Dirichlet mean behind Gaffke's limit. The guess is Cornish and Fisher's
// expansion. The ceiling is Bernstein's inequality for the sum of (loss - limit) E. For
// L = -log(delta), the limit is at most d above the mean where
//   n d = sqrt(2 L (squares + n d^2)) + (cap - mean) L.
void guess_limit(Deal& deal, double cap) {
  double n = 1, sum = cap;
  for (const RatioUnit& block : deal.blocks) {
    n += block.count;
    sum += block.count * std::min(block.a, cap);
  }
  const double mean = sum / n;
  double squares = (cap - mean) * (cap - mean), cubes = squares * (cap - mean);
  for (const RatioUnit& block : deal.blocks) {
    const double x = std::min(block.a, cap) - mean;
    squares += block.count * x * x;
    cubes += block.count * x * x * x;
  }
  const double skew = squares > 0 ? cubes / squares / (3 * (n + 2)) : 0;
  // Hastings's approximation to the normal quantile.
  const double t = std::sqrt(-2 * std::log(deal.delta));
  const double z = t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t));
  deal.guess = (mean + z * std::sqrt(squares / (n * (n + 1))) + (z * z - 1) * skew) / cap;
  const double shift = (cap - mean) * t * t / 2, left = n - t * t;
  const double root = t * std::sqrt((shift * shift + std::max(left, 0.0) * squares) / n);
  deal.ceiling = left > 0 ? std::min(1.0, (mean + (shift + root) / left + 1e-9) / cap) : 1;
}

// True only if the limit for these `units` is below `share`.
bool is_below(const std::vector<RatioUnit>& units, double delta, double share, Monitor& monitor) {
  std::vector<GammaTerm> terms{{1 - share, 1}};
  for (const RatioUnit& unit : units) terms.push_back({unit.a - share, unit.count});
  const double mark = std::log(delta) - 1e-9;
  return log_positive_chance(terms, monitor, mark) < mark;
}

// At least G(cap), from the moments alone.
double rough_limit(std::vector<Deal>& deals, std::size_t rank, double cap) {
  std::vector<double> ceilings;
  for (Deal& deal : deals) {
    guess_limit(deal, cap);
    ceilings.push_back(deal.ceiling);
  }
  std::sort(ceilings.begin(), ceilings.end());
  return cap * ceilings[rank - 1];
}

// At least G(cap): a value that `rank` of the deals' limits do not exceed. The guesses pick those
// deals, and one tail clears most of them.
double capped_limit(std::vector<Deal>& deals, std::size_t rank, double cap, Monitor& monitor) {
  for (Deal& deal : deals) guess_limit(deal, cap);
  std::stable_sort(deals.begin(), deals.end(),
                   [](const Deal& x, const Deal& y) { return x.guess < y.guess; });
  double share = 0;
  for (std::size_t k = rank; k-- > 0 && share < 1;) {
    const Deal& deal = deals[k];
    monitor.tick();
    std::vector<RatioUnit> units = deal.blocks;
    for (RatioUnit& unit : units) unit.a = std::min(unit.a / cap, 1.0);
    if (share > 0 && is_below(units, deal.delta, share, monitor)) continue;
    share = std::max(share, ratio_limit(std::move(units), deal.delta, monitor));
  }
  return cap * std::min(1.0, share * (1 + 1e-13));
}

}  // namespace

double block_limit(const DealPlan& plan, const NextDeal& next_deal, double delta,
                   Monitor& monitor) {
  const auto count = static_cast<double>(plan.deals);
  const double share = static_cast<double>(plan.rank) / count;
  // Small samples, which have many deals, allow few values. Uneven levels fill the gaps between
  // them, so that the limit does not jump.
  const double spread = (1 - share) * std::min(3.6, count / 200);
  std::vector<Deal> deals;
  for (std::size_t k = 0; k < plan.deals; ++k) {
    const double place = (static_cast<double>(k) + 0.5) / count;
    const double level = delta * std::min(1.0, share * (1 + spread * (place - 0.5)));
    std::vector<RatioUnit> blocks;
    blocks.reserve(plan.blocks);
    for (const double loss : next_deal()) blocks.push_back({loss, 1, 1});
    merge_units(blocks);
    deals.push_back({blocks, level});
    monitor.tick(place);
  }
  if (plan.depth == 1) return capped_limit(deals, plan.rank, 1, monitor);
  double limit = 1, cap = 1;
  for (double last_cap = 2; cap < 0.97 * last_cap;) {
    limit = uncapped_limit(rough_limit(deals, plan.rank, cap), limit, plan);
    last_cap = std::exchange(cap, cap_at(limit, plan).value);
  }
  return uncapped_limit(capped_limit(deals, plan.rank, cap, monitor), limit, plan);
}

}  // namespace pacbayes
