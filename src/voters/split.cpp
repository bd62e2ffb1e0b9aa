#include "voters/split.h"

#include <algorithm>

namespace pacbayes::voters {
namespace {

double real(Mass mass) { return static_cast<double>(mass); }
double square(double x) { return x * x; }

}  // namespace

SplitSearch::SplitSearch(const BinnedTable& table, Monitor& monitor)
    : table_(table), monitor_(monitor) {}

void SplitSearch::start(const Histogram& histogram, const std::vector<Mass>& totals,
                        double tolerance) {
  present_.clear();
  total_ = 0;
  purity_ = 0;
  for (std::size_t label = 0; label < totals.size(); ++label) {
    if (totals[label] == 0) continue;
    present_.push_back({&histogram[label * table_.slots], totals[label], 0});
    total_ += totals[label];
    purity_ += square(real(totals[label]));
  }
  purity_ /= real(total_);
  tolerance_ = tolerance;
  bar_ = -real(total_);  // A split with no gain may still open the way to one, as in XOR.
  best_ = Split();
}

void SplitSearch::accept(Split split, std::size_t last, double gain) {
  best_ = split;
  best_.last = last;
  best_.gain = std::max(gain, 0.0);
  bar_ = gain + tolerance_;
}

bool SplitSearch::varies(std::size_t column) const {
  std::size_t slot = table_.columns[column].slot;
  while (mass_in(slot) == 0) ++slot;
  return mass_in(slot) < total_;
}

void SplitSearch::try_column(std::size_t column) {
  const BinnedColumn& own = table_.columns[column];
  Split split;
  split.column = static_cast<int>(column);
  if (own.bins.is_factor()) {
    // With two classes the best subset is a run of the levels in this one order.
    const std::size_t orders = present_.size() == 2 ? 1 : present_.size();
    for (; split.sorted_by < orders; ++split.sorted_by) {
      sort_levels(own, split.sorted_by);
      scan_order(split);
      if (order_.size() * present_.size() > 10000) monitor_.tick();
    }
    return;
  }
  if (present_.size() > 2) {
    order_.clear();
    for (std::size_t bin = 0; bin < own.bins.size(); ++bin) {
      if (mass_in(own.slot + bin) > 0) order_.emplace_back(0, bin);
    }
  }
  const int directions = mass_in(own.slot + own.bins.size()) > 0 ? 2 : 1;
  for (int direction = 0; direction < directions; ++direction) {
    split.missing_left = direction == 1;
    if (present_.size() == 2) {
      scan_two_classes(split);
    } else {
      scan_order(split);
    }
  }
}

void SplitSearch::sort_levels(const BinnedColumn& column, std::size_t by) {
  order_.clear();
  for (std::size_t code = 0; code <= column.bins.size(); ++code) {
    const Mass mass = mass_in(column.slot + code);
    if (mass == 0) continue;
    order_.emplace_back(real(present_[by].masses[column.slot + code]) / real(mass), code);
  }
  std::sort(order_.begin(), order_.end());
}

void SplitSearch::scan_order(Split split) {
  const BinnedColumn& column = table_.columns[split.column];
  for (Class& own : present_) {
    own.left = split.missing_left ? own.masses[column.slot + column.bins.size()] : 0;
  }
  for (const auto& entry : order_) {
    Mass left = 0;
    double left_squares = 0;
    double right_squares = 0;
    for (Class& own : present_) {
      own.left += own.masses[column.slot + entry.second];
      left += own.left;
      left_squares += square(real(own.left));
      right_squares += square(real(own.total - own.left));
    }
    if (left == total_) return;
    const double gain = left_squares / real(left) + right_squares / real(total_ - left) - purity_;
    if (gain > bar_) accept(split, entry.second, gain);
  }
}

// With masses a and b of the two classes on the left, and c and d on the right, the gain is
// 2 (ad - bc)^2 / ((a + b) (c + d) total). Along a run of bins, ad - bc lies between its values
// with only one class moved left, and the denominator is least at one end. That rules out most
// runs at once.
void SplitSearch::scan_two_classes(Split split) {
  constexpr std::size_t run = 8;
  const BinnedColumn& column = table_.columns[split.column];
  const std::size_t bins = column.bins.size();
  const Mass* first = present_[0].masses + column.slot;
  const Mass* second = present_[1].masses + column.slot;
  const auto cross = [&](Mass a, Mass b) {
    return square(real(a) * real(present_[1].total - b) - real(b) * real(present_[0].total - a));
  };
  const auto sides = [&](Mass left) { return real(left) * real(total_ - left); };
  const double half = real(total_) / 2;
  Mass a = split.missing_left ? first[bins] : 0;
  Mass b = split.missing_left ? second[bins] : 0;
  for (std::size_t bin = 0; bin < bins && a + b < total_;) {
    if (bin + run <= bins) {
      Mass a_end = a;
      Mass b_end = b;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < run; ++i) {
        a_end += first[bin + i];
        b_end += second[bin + i];
      }
      const double most = std::max(cross(a_end, b), cross(a, b_end));
      if (most <= bar_ * half * std::min(sides(a + b), sides(a_end + b_end))) {
        a = a_end;
        b = b_end;
        bin += run;
        continue;
      }
    }
    for (const std::size_t end = std::min(bin + run, bins); bin < end; ++bin) {
      a += first[bin];
      b += second[bin];
      if (cross(a, b) > bar_ * half * sides(a + b) && first[bin] + second[bin] > 0) {
        accept(split, bin, cross(a, b) / (half * sides(a + b)));
      }
    }
  }
}

void SplitSearch::mark_left(std::vector<std::uint8_t>& goes_left) {
  const BinnedColumn& column = table_.columns[best_.column];
  goes_left.assign(column.bins.size() + 1, 0);
  if (!column.bins.is_factor()) {
    std::fill_n(goes_left.begin(), best_.last + 1, 1);
    goes_left.back() = best_.missing_left;
    return;
  }
  sort_levels(column, best_.sorted_by);
  for (const auto& entry : order_) {
    goes_left[entry.second] = 1;
    if (entry.second == best_.last) return;
  }
}

}  // namespace pacbayes::voters
