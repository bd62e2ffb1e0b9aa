#include "bounds/supremum.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "bounds/moment.h"
#include "support/maximize.h"

namespace pacbayes {
namespace {

// The tolerance of a block is on a cautious estimate of its error; the error itself is about a
// hundredth of that. The margin covers it, and the last digits of each climb.
constexpr double search_tolerance = 1e-8;
constexpr double search_margin = 2e-9;

std::optional<Supremum> closed_form(double n, const Comparator& comparator, Theorem theorem) {
  using Type = Comparator::Type;
  if (theorem.is_kl() && comparator.type == Type::kl && theorem.lambda >= n) {
    // The one-sided form approaches the same value as r tends to 1.
    if (theorem.lambda > n) return Supremum{infinity, infinity};
    return Supremum{log_xi(n), comparator.one_sided ? infinity : 0};
  }
  if (theorem.is_kl() && comparator.type == Type::catoni && theorem.lambda <= n) {
    return Supremum{0, theorem.lambda == n ? 0 : -infinity};
  }
  if (theorem.alpha == 2 && comparator.type == Type::linear && !comparator.one_sided) {
    return Supremum{-std::log(4 * n) * (1 - 4 * epsilon), 0};
  }
  return std::nullopt;
}

// A custom comparator with a pole at p = 0 or 1 can outgrow the binomial there, however slowly.
// By convexity in q, the term at the far end of the range is the first to do so.
std::optional<Supremum> divergent_edge(double n, const Comparator& comparator, double lambda) {
  const double stride = 8 * std::log(2.0);
  const std::vector<double> values =
      comparator.evaluate({1, 1, 0, 0}, {0x1p-192, 0x1p-200, 1 - 0x1p-45, 1 - 0x1p-53});
  for (const std::size_t side : {0, 2}) {
    if (!(lambda * (values[side + 1] - values[side]) <= n * stride * (1 + 1e-12))) {
      return Supremum{infinity, side == 0 ? -infinity : infinity};
    }
  }
  return std::nullopt;
}

// The logits to scan, ascending. Near each end M(r) varies with the expected count n r, so the
// grid is fine in that count, and geometric in its logarithm where the count is below 1: for kl
// the highest peak lies near n r = exp(-a). Once the grid is coarser than one count, it keeps to
// the middle between counts, so that the ripple described at Search::polish() makes no false peaks.
std::vector<double> scan_grid(double n, const Comparator& comparator, Theorem theorem) {
  const double widest = n * (comparator.is_custom() ? 0.005 : 0.0125);
  const double finest = std::min(0.25, widest);
  const auto logit = [n](double count) { return std::log(count / (n - count)); };
  const double depth = theorem.is_kl() ? 30 : 30 + 3 * theorem.power();
  std::vector<double> grid;
  double below = 0.25;
  while (below < depth) {
    grid.push_back(logit(finest) - below);
    below += std::max(0.25, 0.25 * below);
  }
  std::reverse(grid.begin(), grid.end());
  double count = finest;
  while (count < (n - finest / 2) / 2) {
    grid.push_back(logit(count));
    const double stride = std::floor(std::min(0.15 * count, widest));
    count = stride >= 1 ? std::floor(count) + stride + 0.5 : count + finest;
  }
  const std::size_t half = grid.size();
  grid.push_back(0);
  for (std::size_t i = half; i-- > 0;) grid.push_back(-grid[i]);
  return grid;
}

class Search {
 public:
  Search(double n, const Comparator& comparator, Theorem theorem, Monitor& monitor)
      : n_(n), comparator_(comparator), moment_(n, comparator, theorem), monitor_(monitor) {}

  double operator()(double logit) const {
    monitor_.tick();
    return moment_.log_at(comparator_.rate(logit), search_tolerance).value;
  }

  Point at(double logit) const { return {logit, (*this)(logit)}; }

  // The top of the peak that three points of the grid bracket.
  Point climb(Point low, Point best, Point high) const {
    best = maximize(*this, low, best, high, 1e-5);
    const double counts = n_ * excess(Rate::of_logit(low.x), Rate::of_logit(high.x));
    return counts > 1 ? polish(best, counts) : best;
  }

  Supremum round_up(Point best) const {
    const LogEstimate exact = moment_.log_at(comparator_.rate(best.x));
    return {std::max(best.y, exact.value) + exact.error + search_margin, best.x};
  }

 private:
  // The point `counts` expected counts away; -infinity beyond the ends.
  Point shifted(double logit, double counts) const {
    const Rate r = Rate::of_logit(logit);
    const double up = n_ * r.value + counts;
    const double down = n_ * r.complement - counts;
    return up > 0 && down > 0 ? at(std::log(up / down)) : Point{logit, -infinity};
  }

  // A kink in D on the diagonal gives M(r) a ripple with one crest per count, and a climb stops
  // on any of them. So find the crest, move by whole counts to the highest, and find it again.
  Point polish(Point best, double counts) const {
    best = crest(best);
    for (int round = 0; round < 3; ++round) {
      const double start = best.x;
      double stride = std::ceil(counts / 4);
      while (stride >= 1) {
        Point trial = shifted(best.x, stride);
        if (trial.y <= best.y + gain_of_note) trial = shifted(best.x, -stride);
        if (trial.y > best.y + gain_of_note) {
          best = trial;
        } else {
          stride = std::floor(stride / 2);
        }
      }
      if (best.x == start) break;
      best = crest(best);
    }
    return best;
  }

  Point crest(Point start) const {
    std::vector<Point> points;
    for (int i = -3; i <= 3; ++i) points.push_back(i == 0 ? start : shifted(start.x, i / 4.0));
    const auto is_lower = [](const Point& a, const Point& b) { return a.y < b.y; };
    const auto top = std::max_element(points.begin() + 1, points.end() - 1, is_lower);
    const Point low = *(top - 1);
    const Point high = *(top + 1);
    if (low.y > top->y) return low;
    if (high.y > top->y) return high;
    if (top->y - std::min(low.y, high.y) < gain_of_note) return *top;
    return low.x < top->x && top->x < high.x ? maximize(*this, low, *top, high, 1e-4) : *top;
  }

  static constexpr double gain_of_note = 1e-10;
  double n_;
  const Comparator& comparator_;
  mutable BinomialMoment moment_;
  Monitor& monitor_;
};

}  // namespace

Supremum binomial_supremum(double n, const Comparator& comparator, Theorem theorem,
                           Monitor& monitor) {
  std::optional<Supremum> known = closed_form(n, comparator, theorem);
  if (comparator.is_custom() && theorem.is_kl()) {
    known = divergent_edge(n, comparator, theorem.lambda);
  }
  if (known) return *known;

  const Search search(n, comparator, theorem, monitor);
  std::vector<Point> scan{search.at(-infinity)};
  const std::vector<double> grid = scan_grid(n, comparator, theorem);
  for (const double logit : grid) {
    monitor.tick(static_cast<double>(scan.size()) / static_cast<double>(grid.size() + 100));
    scan.push_back(search.at(logit));
  }
  scan.push_back(search.at(infinity));
  Point best = *std::max_element(scan.begin(), scan.end(),
                                 [](const Point& a, const Point& b) { return a.y < b.y; });
  if (std::isinf(best.y)) return {best.y, best.x};

  // Still rising where the grid ends, far beyond any peak: there is no bound.
  const std::size_t last = scan.size() - 2;
  if (!theorem.is_kl() && scan[1].y > scan[2].y + 1e-3) return {infinity, -infinity};
  if (!theorem.is_kl() && scan[last].y > scan[last - 1].y + 1e-3) return {infinity, infinity};

  std::vector<std::size_t> peaks;
  for (std::size_t i = 2; i < last; ++i) {
    if (scan[i].y > scan[i - 1].y && scan[i].y >= scan[i + 1].y) peaks.push_back(i);
  }
  std::sort(peaks.begin(), peaks.end(),
            [&](std::size_t a, std::size_t b) { return scan[a].y > scan[b].y; });
  for (std::size_t rank = 0; rank < peaks.size(); ++rank) {
    const std::size_t i = peaks[rank];
    // A smooth peak rises above its best sample by a fraction of the fall to the neighbours. The
    // highest few also get the benefit of a ripple, which the grid does not show.
    const double hope = scan[i].y + 2 * (scan[i].y - std::min(scan[i - 1].y, scan[i + 1].y));
    if (hope + (rank < 4 ? 0.02 : -search_margin) < best.y) continue;
    const Point top = search.climb(scan[i - 1], scan[i], scan[i + 1]);
    if (top.y > best.y) best = top;
  }
  return search.round_up(best);
}

}  // namespace pacbayes
