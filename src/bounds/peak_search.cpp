#include "bounds/peak_search.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "bounds/moment.h"
#include "bounds/scan_grid.h"
#include "support/maximize.h"

namespace pacbayes {
namespace {

// The tolerance of a block is on a cautious estimate of its error; the error itself is about a
// hundredth of that. The margin covers it, and the last digits of each climb.
constexpr double search_tolerance = 1e-8;
constexpr double search_margin = 2e-9;

// A custom comparator with a pole at p = 0 or 1 can outgrow the binomial there, however slowly.
// By convexity in q, the term at the far end of the range is the first to do so.
std::optional<Supremum> divergent_edge(double n, const Comparator& comparator, double lambda) {
  for (const double side : {-1.0, 1.0}) {
    const auto at = [&](double depth) {
      return comparator.custom_column({side < 0 ? 1.0 : 0.0}, Rate::of_logit(side * depth))[0];
    };
    if (!(lambda * (at(300) - at(200)) <= n * 100 * (1 + 1e-11))) {
      return Supremum{infinity, infinity, side * infinity};
    }
  }
  return std::nullopt;
}

bool is_peak(const std::vector<Point>& points, std::size_t i) {
  return points[i].y > points[i - 1].y && points[i].y >= points[i + 1].y;
}

// A smooth peak rises above its best sample by a fraction of the fall to the neighbours.
double highest_hope(const std::vector<Point>& points, std::size_t i) {
  return points[i].y + 2 * (points[i].y - std::min(points[i - 1].y, points[i + 1].y));
}

Point highest(const std::vector<Point>& points) {
  return *std::max_element(points.begin(), points.end(),
                           [](const Point& a, const Point& b) { return a.y < b.y; });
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
    if (std::isinf(best.y)) return best;
    const double counts = counts_between(low, high);
    return counts > 1 ? polish(best, counts) : best;
  }

  Supremum around(Point best, double blind_spot) const {
    const LogEstimate exact = moment_.log_at(comparator_.rate(best.x));
    const double margin = search_margin + 1e-11 * std::fabs(best.y) + blind_spot;
    return {std::max(best.y, exact.value) + exact.error + margin, exact.value - exact.error,
            best.x};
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

  // Walks from crest to crest while they rise. A kink off the diagonal spaces them otherwise than
  // by whole counts.
  Point crest(Point best) const {
    for (int step = 0; step < 100; ++step) {
      const Point next = highest_crest_near(best);
      const bool has_moved = std::fabs(counts_between(best, next)) > 0.25;
      if (!has_moved || next.y <= best.y + gain_of_note) return next;
      best = next;
    }
    return best;
  }

  double counts_between(Point from, Point to) const {
    return n_ * excess(Rate::of_logit(from.x), Rate::of_logit(to.x));
  }

  // Within one and a half counts.
  Point highest_crest_near(Point start) const {
    std::vector<Point> points;
    for (int i = -9; i <= 9; ++i) {
      const Point point = i == 0 ? start : shifted(start.x, i / 6.0);
      if (point.y > -infinity) points.push_back(point);
    }
    Point best = highest(points);
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      if (!is_peak(points, i) || highest_hope(points, i) < best.y + gain_of_note) continue;
      best = highest({best, maximize(*this, points[i - 1], points[i], points[i + 1], 1e-4)});
    }
    return best;
  }

  static constexpr double gain_of_note = 1e-10;
  double n_;
  const Comparator& comparator_;
  mutable BinomialMoment moment_;
  Monitor& monitor_;
};

}  // namespace

Supremum search_supremum(double n, const Comparator& comparator, Theorem theorem,
                         Monitor& monitor) {
  if (comparator.is_custom() && theorem.is_kl()) {
    if (const auto edge = divergent_edge(n, comparator, theorem.lambda)) return *edge;
  }
  const Search search(n, comparator, theorem, monitor);
  const ScanGrid grid = scan_grid(n, comparator, theorem);
  std::vector<Point> scan{search.at(-infinity)};
  for (const double logit : grid.logits) {
    const std::size_t mirror = grid.logits.size() + 1 - scan.size();
    const bool is_known = comparator.is_symmetric() && logit > 0;
    scan.push_back(is_known ? Point{logit, scan[mirror].y} : search.at(logit));
    monitor.tick(static_cast<double>(scan.size()) / static_cast<double>(grid.logits.size() + 100));
  }
  scan.push_back(search.at(infinity));
  Point best = highest(scan);
  if (std::isinf(best.y)) return {best.y, best.y, best.x};

  // Still rising where the grid ends, far beyond any peak, and not merely through the rounding
  // in a D that is all but 0: there is no bound.
  const std::size_t last = scan.size() - 2;
  const auto is_rising = [&](const Point& edge, const Point& inner) {
    return !theorem.is_kl() && edge.y > inner.y + 1e-9 && edge.y > theorem.log_weight(1e-13);
  };
  if (is_rising(scan[1], scan[2])) return {infinity, infinity, -infinity};
  if (is_rising(scan[last], scan[last - 1])) return {infinity, infinity, infinity};

  std::vector<std::size_t> peaks;
  for (std::size_t i = 2; i < last; ++i) {
    if (is_peak(scan, i) && !(comparator.is_symmetric() && scan[i].x > 0)) peaks.push_back(i);
  }
  std::sort(peaks.begin(), peaks.end(),
            [&](std::size_t a, std::size_t b) { return scan[a].y > scan[b].y; });
  for (std::size_t rank = 0; rank < peaks.size(); ++rank) {
    const std::size_t i = peaks[rank];
    // The highest few also get the benefit of a ripple, which the grid does not show.
    if (highest_hope(scan, i) + (rank < 4 ? 0.02 : -search_margin) < best.y) continue;
    best = highest({best, search.climb(scan[i - 1], scan[i], scan[i + 1])});
  }
  return search.around(best, grid.blind_spot);
}

}  // namespace pacbayes
