#include "bounds/moment_cap.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bounds/binomial.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

using Type = Comparator::Type;

// The error allowed for each unit of a quantity's size, and of its change under a relative change
// in q or r. kl_bernoulli() is the least exact step, and loses under half of this if the C
// library's logarithms are right to two ulps.
constexpr double slack = 256 * epsilon;

// The logarithm of a geometric series, from those of its first and last term.
double log_series(double first, double last, double terms) {
  if (std::isnan(first + last)) return infinity;
  if (first == last) return terms == 1 ? first : first + std::log(terms);
  const double fall = -std::fabs(last - first) / (terms - 1);
  return std::max(first, last) + std::log(std::expm1(fall * terms) / std::expm1(fall));
}

}  // namespace

MomentCap::MomentCap(double n, const Comparator& comparator, Theorem theorem, double precision,
                     double most_cells)
    : n_(n),
      comparator_(comparator),
      theorem_(theorem),
      precision_(precision),
      most_cells_(most_cells),
      is_kl_(comparator.type == Type::kl),
      is_less_one_(theorem.is_kl() && theorem.lambda < n / 2 &&
                   (is_kl_ || comparator.type == Type::quadratic || comparator.one_sided)),
      is_cancelled_(theorem.is_kl() && is_kl_ && !is_less_one_) {
  const bool is_near_n = theorem.is_kl() && !is_less_one_ && theorem.lambda <= n;
  if (is_near_n && comparator.type == Type::quadratic && !comparator.one_sided) {
    most_bow_ = theorem.lambda / n;
  }
}

double MomentCap::middle(double low, double high) const {
  if (is_kl_) return (low + high) / 2;
  const Rate a = Rate::of_logit(low);
  const Rate b = Rate::of_logit(high);
  return std::log((a.value + b.value) / (a.complement + b.complement));
}

LogCap MomentCap::over(double low, double high, double target, double grain) {
  const double start = n_ * Rate::of_logit(low).value;
  const double end = n_ * Rate::of_logit(high).value;
  // Whole counts around the interval. The products above are right to far less than the margin.
  const double from = std::floor(start - 0.01);
  const double to = std::ceil(end + 0.01);
  const double span = end - start;
  // The curvature in k of what upright cells replace by a tangent, times the binomial's variance.
  const double variance = std::min(from * (n_ - from), to * (n_ - to)) / n_;
  const double bend = is_cancelled_ ? 1 - theorem_.lambda / n_ : 1 - 4 * most_bow_ * variance / n_;
  if (span < 2 || 3 * (to - from) > std::min(from, n_ - to) || bend * std::sqrt(n_) < 16) {
    return upright(low, high, target);
  }
  const LogCap cap = slanted(from, to, target, grain);
  // Slanted cells count some terms near k = 0 and n twice, which shows where those matter.
  if (cap.value - target < bend * span * span / (8 * variance)) return cap;
  const LogCap other = upright(low, high, target);
  return other.value < cap.value ? other : cap;
}

// kl has a pole at each end in r, but is convex in the logit too, and all but straight there.
// Likewise kl - 2 bow (q - r)^2 is convex in logit(r) - 4 bow r, as it is the Bregman divergence of
// a convex function with that derivative.
LogCap MomentCap::upright(double low, double high, double target) {
  const double centre = middle(low, high);
  middle_ = Rate::of_logit(centre);
  bow_ = std::isfinite(high - low) ? most_bow_ : 0;
  corners_.clear();
  for (const double logit : {low, high}) {
    const Rate end = Rate::of_logit(logit);
    const double step = logit - centre - 4 * bow_ * excess(middle_, end);
    corners_.push_back({end, is_kl_ || bow_ > 0 ? step : step_to(end), 0});
  }
  return refine({{0, n_, false}}, target);
}

// For n r between two whole counts. There the whole k are i + (n r - from) + offset, for whole i
// and some offset in [0, 1). The bound is convex in the offset too, so each window of offsets has
// four corners. Upright cells cover the k that slanted ones would carry past 0 or n.
LogCap MomentCap::slanted(double from, double to, double target, double grain) {
  const double span = to - from;
  const double variance = from * (n_ - from) / n_;
  int windows = 1;
  while (3 * variance * windows * windows * grain < 1) windows *= 2;
  middle_ = rate((from + to) / 2);
  bow_ = 0;
  LogCap highest{-infinity, 0};
  for (int window = 0; window < windows; ++window) {
    corners_.clear();
    for (const double count : {from, to}) {
      for (const double edge : {window + 0.0, window + 1.0}) {
        corners_.push_back({rate(count), step_to(rate(count)), count - from + edge / windows});
      }
    }
    const LogCap cap =
        refine({{0, span - 1, false}, {0, n_ - span - 1, true}, {n_ - span, n_, false}},
               std::max(target, highest.value));
    if (cap.value > highest.value) highest = cap;
  }
  return highest;
}

Rate MomentCap::rate(double count) const {
  const Share r = share(count);
  return {r, std::log(r.value), std::log(r.complement)};
}

double MomentCap::step_to(const Rate& rate) const {
  return excess(middle_, rate) / (middle_.value * middle_.complement);
}

LogCap MomentCap::refine(std::vector<Cell> cells, double target) {
  for (Cell& cell : cells) cell = bound(cell);
  std::vector<Cell> next;
  std::vector<double> gains;
  while (true) {
    double unit = is_less_one_ ? 0 : -infinity;
    for (const Cell& cell : cells) {
      unit = std::max(
          unit, *std::max_element(cell.log_sums.begin(), cell.log_sums.begin() + corners_.size()));
    }
    if (!std::isfinite(unit)) return {infinity, 0};
    std::array<double, 4> sums{};
    double gain = 0;
    double rounding = 0;
    gains.clear();
    for (const Cell& cell : cells) {
      double top = 0;
      for (std::size_t i = 0; i < corners_.size(); ++i) {
        const double part = std::exp(cell.log_sums[i] - unit);
        sums[i] += part;
        top = std::max(top, part);
      }
      gain += gains.emplace_back(top * cell.doubt);
      rounding += top * (1 - cell.doubt) * cell.rounding;
    }
    const double count = static_cast<double>(cells.size());
    const double sum =
        *std::max_element(sums.begin(), sums.end()) + (is_less_one_ ? std::exp(-unit) : 0);
    const double adding = epsilon * (count + 4 * std::fabs(unit) + 256);
    const LogCap cap{unit + std::log(sum) + adding, rounding / sum + adding};
    const double wanted = std::max(precision_, -std::expm1(target - cap.value) / 2);
    if (cap.value <= target || gain <= wanted * sum || spent() >= 1) return cap;
    next.clear();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell& cell = cells[i];
      if (gains[i] * count * 2 <= gain) {
        next.push_back(cell);
        continue;
      }
      const double width = std::ceil((cell.last - cell.first + 1) / 4);
      for (int part = 0; part < 4 && cell.first + part * width <= cell.last; ++part) {
        const double first = cell.first + part * width;
        next.push_back(bound({first, std::min(cell.last, first + width - 1), cell.is_slanted}));
      }
    }
    cells.swap(next);
  }
}

// Of the logarithm of a term's weight, as a function of D, or of |D| where that is what counts.
MomentCap::Tangent MomentCap::weight_tangent(double at) const {
  if (!theorem_.is_kl()) return {at, theorem_.log_weight(at), theorem_.power() / at};
  if (!is_less_one_) return {0, 0, theorem_.lambda};
  // A larger lambda is safe, and keeps clear of underflow.
  const double lambda = std::max(theorem_.lambda, 1e-20);
  const double kept = -std::expm1(-lambda * at);
  return {at, lambda * at + std::log(kept), lambda / kept};
}

// D at the cell's corners, or |D| where that is what counts.
MomentCap::Comparisons MomentCap::compare(const Cell& cell) const {
  // |D| of catoni is not convex in r, but D is within this of its chord.
  const auto at_zero = [&](const Rate& r) { return comparator_.built_in({0, 1}, r, 0); };
  const bool is_catoni = comparator_.type == Type::catoni;
  const double sag = is_catoni && !theorem_.is_kl()
                         ? 1.5 * std::fabs(at_zero(corners_.front().rate) - 2 * at_zero(middle_) +
                                           at_zero(corners_.back().rate))
                         : 0;
  Comparisons d;
  d.error = 1e-200;
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    for (std::size_t end = 0; end < cell.ends(); ++end) {
      const Share q = share(cell.k_at(corners_[i], end));
      const Rate& r = corners_[i].rate;
      const double gap = excess(q, r);
      if (comparator_.one_sided && gap < -slack) continue;
      const double value = comparator_.built_in(q, r, is_kl_ ? kl_bernoulli(q, r) : 0);
      // About how far D moves for each unit of relative error in q or r.
      const double sway = is_catoni                          ? comparator_.catoni_c
                          : comparator_.type == Type::linear ? 1
                                                             : std::fabs(gap) + slack;
      d.values[i][end] = theorem_.is_kl() ? value : std::fabs(value) + sag;
      d.mean += d.values[i][end] / static_cast<double>(corners_.size() * cell.ends());
      d.error = std::max(d.error, slack * (std::fabs(d.values[i][end]) + sway));
      if (i == 0) d.change += std::copysign(value, is_catoni ? value : gap) * (end == 0 ? 1 : -1);
    }
  }
  return d;
}

MomentCap::Cell MomentCap::bound(Cell cell) {
  ++cells_;
  // The chord of log_binomial_peak().
  const double lowest = std::floor(cell.k_at(corners_.front(), 0));
  const double highest = std::ceil(cell.k_at(corners_.back(), 1));
  const double peak = log_binomial_peak(lowest, n_);
  const double rise =
      lowest == highest ? 0 : (log_binomial_peak(highest, n_) - peak) / (highest - lowest);

  // The tangent to n kl at the cell's centre.
  const double centre = (lowest + highest) / 2;
  const Share q = share(centre);
  const double gap = excess(q, middle_);
  const double logit = middle_.log_value - middle_.log_complement;
  const double tilt =
      lowest == highest ? 0 : std::log(q.value / q.complement) - logit + 4 * bow_ * gap;
  const double depth = n_ * kl_bernoulli(q, middle_);

  // Cancelling is safe anywhere, as the two-sided kl is no less than the one-sided.
  const bool is_cancelled =
      is_cancelled_ &&
      (!comparator_.one_sided || excess(share(cell.k_at(corners_[0], 1)), corners_[0].rate) > 0);
  const double rest = is_cancelled ? (n_ - theorem_.lambda) / n_ : 1;
  const Comparisons d = is_cancelled || bow_ > 0 ? Comparisons() : compare(cell);
  const Tangent weight = weight_tangent(d.mean + d.error);

  // A slanted cell needs a tangent plane. An upright one may take tangents in k and r in turn.
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const double step = corners_[i].step;
    std::array<double, 2> logs{};
    for (std::size_t end = 0; end < cell.ends(); ++end) {
      const double k = cell.k_at(corners_[i], end);
      const double plane = depth + n_ * gap * (step - 2 * bow_ * gap) +
                           (k - centre) * (cell.is_slanted ? tilt : tilt - step);
      const double size =
          depth + n_ * (std::fabs(gap) + slack) * (1 + std::fabs(step)) +
          std::fabs(k - centre) * (1 + std::fabs(logit) + std::fabs(tilt) + std::fabs(step));
      cell.rounding = slack * (64 + rest * size + std::fabs(weight.value)) + weight.slope * d.error;
      logs[end] = peak + rise * (k - lowest) - rest * plane + weight.value +
                  weight.slope * (d.values[i][end] - weight.at) + cell.rounding;
    }
    cell.log_sums[i] = log_series(logs[0], logs[cell.ends() - 1], cell.last - cell.first + 1);
  }
  if (cell.ends() == 1) return cell;

  // The excess is about the squared width times the curvatures that lines replaced. This guess only
  // steers the splitting, and has no part in the bound.
  const double spread = (cell.last - cell.first) * (cell.last - cell.first);
  const double curve = n_ / (centre * (n_ - centre));
  const double bend = curve * (rest + curve) - 4 * bow_ / n_ + 16 * bow_ * spread / (n_ * n_ * n_);
  const double weight_gap = weight.at > 0 ? weight.slope * d.change * d.change / weight.at : 0;
  cell.doubt = std::fmin(1, (spread * bend + weight_gap / 2) / 4);
  return cell;
}

}  // namespace pacbayes
