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
  std::vector<double> losses;
  double delta;
  double guess = 0;  // Of its limit, as a share of the cap.
  double error = 0;  // The standard error, likewise.
};

// c(m), and E min(X, c(m)).
struct Cap {
  double value;
  double capped_mean;
};

// The cap is at least 1 / depth. It rises to the next value of X while the number of blocks that X
// would put there or above goes from 4 to 8.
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
    cap += std::clamp(above[k] / total * static_cast<double>(plan.blocks) / 4 - 1, 0.0, 1.0);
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

// Cornish and Fisher's expansion, for the Dirichlet mean behind Gaffke's limit.
void guess_limit(Deal& deal, double cap) {
  const auto n = static_cast<double>(deal.losses.size() + 1);
  double sum = cap;
  for (const double loss : deal.losses) sum += std::min(loss, cap);
  const double mean = sum / n;
  double squares = (cap - mean) * (cap - mean), cubes = squares * (cap - mean);
  for (const double loss : deal.losses) {
    const double x = std::min(loss, cap) - mean;
    squares += x * x;
    cubes += x * x * x;
  }
  const double skew = squares > 0 ? cubes / squares / (3 * (n + 2)) : 0;
  deal.error = std::sqrt(squares / (n * (n + 1))) / cap;
  // Hastings's approximation to the normal quantile.
  const double t = std::sqrt(-2 * std::log(deal.delta));
  const double z = t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t));
  deal.guess = z * deal.error + (mean + (z * z - 1) * skew) / cap;
}

// Pr(sum of weight E > 0) for unit exponentials E, by racing the positive terms against the
// negative ones: u outlasts v with chance u / (u + v) and, having no memory, goes on afresh.
double race_chance(std::vector<GammaTerm>& terms) {
  const auto ahead = std::partition(terms.begin(), terms.end(),
                                    [](const GammaTerm& term) { return term.weight <= 0; });
  std::vector<double> wins(ahead - terms.begin());
  double win = 0;
  for (auto term = ahead; term != terms.end(); ++term) {
    win = 1;
    for (std::size_t j = 0; j < wins.size(); ++j) {
      const double u = term->weight, v = -terms[j].weight, scale = 1 / (u + v);
      wins[j] = win = u * scale * win + v * scale * wins[j];
    }
  }
  return win;
}

// True only if the deal's limit is below this share of the cap. For few blocks a race is quicker
// than an integral, which is itself not needed for a limit that is `far` below.
bool is_below(const Deal& deal, double cap, double share, bool is_far, Monitor& monitor) {
  std::vector<GammaTerm> terms(deal.losses.size() + 1, {1 - share, 1});
  for (std::size_t j = 0; j < deal.losses.size(); ++j) {
    terms[j].weight = std::min(deal.losses[j] / cap, 1.0) - share;
  }
  const double mark = std::log(deal.delta) - 1e-9;
  if (terms.size() > (is_far ? 70U : 200U)) return log_positive_chance(terms, monitor, mark) < mark;
  return std::log(race_chance(terms) + 1e-300) < mark;
}

// At least G(cap): a value that `rank` of the deals' limits do not exceed. The guesses pick those
// deals, and one tail clears most of them. A rough value is higher by a standard error.
double capped_limit(std::vector<Deal>& deals, std::size_t rank, double cap, bool is_rough,
                    Monitor& monitor) {
  for (Deal& deal : deals) guess_limit(deal, cap);
  std::stable_sort(deals.begin(), deals.end(),
                   [](const Deal& x, const Deal& y) { return x.guess < y.guess; });
  double share = is_rough ? std::max(0.0, deals[rank - 1].guess + deals[rank - 1].error) : 0;
  for (std::size_t k = rank; k-- > 0 && share < 1;) {
    const Deal& deal = deals[k];
    monitor.tick();
    if (share > 0 && is_below(deal, cap, share, is_rough, monitor)) continue;
    std::vector<RatioUnit> units;
    units.reserve(deal.losses.size() + 1);
    for (const double loss : deal.losses) units.push_back({std::min(loss / cap, 1.0), 1, 1});
    share = std::max(share, ratio_limit(std::move(units), deal.delta, monitor));
  }
  return cap * std::min(1.0, share * (1 + 1e-13));
}

}  // namespace

double block_limit(const DealPlan& plan, const NextDeal& next_deal, double delta,
                   Monitor& monitor) {
  const auto count = static_cast<double>(plan.deals);
  const double share = static_cast<double>(plan.rank) / count;
  std::vector<Deal> deals;
  for (std::size_t k = 0; k < plan.deals; ++k) {
    // Uneven levels keep the limit from jumping between the few values that small samples allow.
    const double place = (static_cast<double>(k) + 0.5) / count;
    const double level = delta * share * (1 + (1 - share) * (place - 0.5));
    deals.push_back({next_deal(), level});
    monitor.tick(place);
  }
  if (plan.depth == 1) return capped_limit(deals, plan.rank, 1, false, monitor);
  double limit = 1, cap = 1;
  for (int pass = 0; pass < 8; ++pass) {
    const bool is_rough = pass < 2;
    limit = uncapped_limit(capped_limit(deals, plan.rank, cap, is_rough, monitor), limit, plan);
    const double last_cap = std::exchange(cap, cap_at(limit, plan).value);
    if (!is_rough && cap > 0.99 * last_cap) break;
  }
  return limit;
}

}  // namespace pacbayes
