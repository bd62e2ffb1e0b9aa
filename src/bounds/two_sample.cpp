// At the true ratio m, the values a - m b have means (u, v) in the two samples, with
// share u + (1 - share) v = 0. Gaffke's test applies to each sample less its mean, and to both at
// once. Its tail falls as m, u or v rises. So one test at the lowest u and v of a stretch of that
// line refutes the whole stretch, at this m and at every higher one.

#include "bounds/two_sample.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <queue>
#include <utility>

#include "bounds/gamma_sum.h"

namespace pacbayes {
namespace {

using Pair = std::array<double, 2>;

// The means whose difference u - v lies between `low` and `high`.
struct Stretch {
  Mixture mixture;
  double low;
  double high;
};

class Search {
 public:
  Search(std::array<UnitSample, 2> samples, double own_delta, Monitor& monitor)
      : samples_(std::move(samples)), own_delta_(own_delta), monitor_(monitor) {
    double above = 0, below = 0, squares = 0;
    for (std::size_t k = 0; k < 2; ++k) {
      merge_units(samples_[k].units);
      weights_[k] = samples_[k].units.empty() ? 0 : samples_[k].weight;
      for (const RatioUnit& unit : samples_[k].units) {
        above += weights_[k] * unit.count * unit.a;
        below += weights_[k] * unit.count * unit.b;
      }
    }
    const double top = std::max({weights_[0], weights_[1], 1e-300});
    const double ratio = above / (below + top);
    for (std::size_t k = 0; k < 2; ++k) {
      for (const RatioUnit& unit : samples_[k].units) {
        squares += unit.count * std::pow(weights_[k] / top * (unit.a - ratio * unit.b), 2);
      }
    }
    gap_ = std::sqrt(squares + 1) * top / (below + top) / 80;
  }

  double run(const std::vector<Mixture>& mixtures) {
    std::queue<Stretch> open;
    for (const Mixture& mixture : mixtures) open.push({mixture, -1, 1});
    for (; !open.empty() && reached_ + gap_ < 1; open.pop()) {
      const auto [mixture, low, high] = open.front();
      if (is_refuted(open.front(), reached_ + gap_)) continue;
      if (high - low < 1e-6 * gap_) {
        climb(open.front());
        continue;
      }
      const double middle = (low + high) / 2;
      climb({mixture, middle, middle});
      open.push({mixture, low, middle});
      open.push({mixture, middle, high});
    }
    return std::min(1.0, reached_ + gap_);
  }

 private:
  // Raises the ratio that is reached until the stretch is refuted just above it.
  void climb(const Stretch& stretch) {
    const double least = gap_ / 4;
    double step = least;
    for (; !is_refuted(stretch, reached_ + step); step *= 2) reached_ += step;
    for (step /= 2; step >= least; step /= 2) {
      if (!is_refuted(stretch, reached_ + step)) reached_ += step;
    }
  }

  bool is_refuted(const Stretch& stretch, double m) {
    const double share = stretch.mixture.share;
    // The small terms outweigh the rounding.
    const Pair means = {(1 - share) * stretch.low - 1e-15, -share * stretch.high - 1e-15};
    return m >= 1 || std::max(means[0], means[1]) > 1 - m ||
           rejects(weights_, means, m, stretch.mixture.delta) ||
           rejects({1, 0}, means, m, own_delta_) || rejects({0, 1}, means, m, own_delta_);
  }

  bool rejects(const Pair& weights, const Pair& means, double m, double delta) {
    terms_.assign(1, {1e-16, 1});
    for (std::size_t k = 0; k < 2; ++k) {
      if (weights[k] == 0) continue;
      const double scale = weights[k] / (2 * std::max(weights[0], weights[1]));
      terms_[0].weight = std::max(terms_[0].weight, scale * (1 - m - means[k]));
      for (const RatioUnit& unit : samples_[k].units) {
        terms_.push_back({scale * (unit.a - m * unit.b - means[k]), unit.count});
      }
    }
    monitor_.tick();
    const double mark = std::log(delta) - 1e-9;
    return log_positive_chance(terms_, monitor_, mark) < mark;
  }

  std::array<UnitSample, 2> samples_;
  double own_delta_;
  Monitor& monitor_;
  Pair weights_{};
  double gap_;          // An eightieth of a standard error.
  double reached_ = 0;  // A ratio that the tests leave.
  std::vector<GammaTerm> terms_;
};

}  // namespace

double two_sample_limit(std::array<UnitSample, 2> samples, const std::vector<Mixture>& mixtures,
                        double own_delta, Monitor& monitor) {
  return Search(std::move(samples), own_delta, monitor).run(mixtures);
}

}  // namespace pacbayes
