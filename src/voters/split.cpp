#include "voters/split.h"

#include <algorithm>
#include <numeric>

namespace pacbayes::voters {
namespace {

double real(Mass mass) { return static_cast<double>(mass); }
double square(double x) { return x * x; }

}  // namespace

SplitSearch::SplitSearch(const BinnedTable& table, std::size_t codes, Monitor& monitor)
    : table_(table),
      monitor_(monitor),
      profile_(codes, table.classes),
      best_profile_(codes, table.classes),
      left_(table.classes) {
  order_.reserve(codes);
}

void SplitSearch::start(const NodeMasses& node, double tolerance, double floor) {
  node_ = &node;
  purity_ = 0;
  for (const Mass total : node.totals) purity_ += square(real(total));
  purity_ /= real(node.total);
  tolerance_ = tolerance;
  // A split with no gain may still open the way to one, as in XOR.
  bar_ = std::max(floor, -real(node.total));
  best_ = Split();
}

void SplitSearch::accept(Split split, std::size_t last, double gain) {
  best_ = split;
  best_.last = last;
  best_.gain = std::max(gain, 0.0);
  bar_ = gain + tolerance_;
}

bool SplitSearch::try_column(std::size_t column, const Profile* known) {
  if (known != nullptr) {
    profile_.copy(*known);
  } else {
    profile_.read(table_, *node_, column);
  }
  if (profile_.size() == 1) return false;
  Split split;
  split.column = static_cast<int>(column);
  if (table_.columns[column].bins.is_factor()) {
    try_sets(split);
  } else {
    try_cuts(split);
  }
  if (best_.column == split.column) std::swap(profile_, best_profile_);
  return true;
}

void SplitSearch::try_sets(Split split) {
  const std::size_t classes = node_->labels.size();
  // With two classes the best subset is a run of the levels in this one order.
  const std::size_t orders = classes == 2 ? 1 : classes;
  for (; split.sorted_by < orders; ++split.sorted_by) {
    sort_levels(profile_, split.sorted_by);
    scan_order(split);
    if (order_.size() * classes > 10000) monitor_.tick();
  }
}

void SplitSearch::try_cuts(Split split) {
  const bool has_two = node_->labels.size() == 2;
  if (!has_two) {
    order_.clear();
    for (std::size_t entry = 0; entry < profile_.bins(); ++entry) order_.emplace_back(0, entry);
  }
  const int directions = profile_.has_missing() ? 2 : 1;
  for (int direction = 0; direction < directions; ++direction) {
    split.missing_left = direction == 1;
    if (has_two) {
      scan_two_classes(split);
    } else {
      scan_order(split);
    }
  }
}

void SplitSearch::sort_levels(const Profile& profile, std::size_t by) {
  order_.clear();
  for (std::size_t entry = 0; entry < profile.size(); ++entry) {
    const Mass* masses = profile.masses(entry);
    const Mass mass = std::accumulate(masses, masses + node_->labels.size(), Mass{0});
    order_.emplace_back(real(masses[by]) / real(mass), entry);
  }
  std::sort(order_.begin(), order_.end());
}

void SplitSearch::scan_order(Split split) {
  const std::size_t classes = node_->labels.size();
  const Mass* totals = node_->totals.data();
  const Mass total = node_->total;
  for (std::size_t k = 0; k < classes; ++k) {
    left_[k] = split.missing_left ? profile_.masses(profile_.bins())[k] : 0;
  }
  for (const auto& sorted : order_) {
    const Mass* masses = profile_.masses(sorted.second);
    Mass left = 0;
    double left_squares = 0;
    double right_squares = 0;
    for (std::size_t k = 0; k < classes; ++k) {
      const Mass own = left_[k] += masses[k];
      left += own;
      left_squares += square(real(own));
      right_squares += square(real(totals[k] - own));
    }
    if (left == total) return;
    const double gain = left_squares / real(left) + right_squares / real(total - left) - purity_;
    if (gain > bar_) accept(split, sorted.second, gain);
  }
}

// With masses a and b of the two classes on the left, and c and d on the right, the gain is
// 2 (ad - bc)^2 / ((a + b) (c + d) total).
void SplitSearch::scan_two_classes(Split split) {
  const Mass first = node_->totals[0];
  const Mass second = node_->totals[1];
  const double half = real(first + second) / 2;
  const std::size_t bins = profile_.bins();
  const Mass* masses = profile_.masses(0);
  Mass a = split.missing_left ? masses[2 * bins] : 0;
  Mass b = split.missing_left ? masses[2 * bins + 1] : 0;
  for (std::size_t entry = 0; entry < bins; ++entry) {
    a += masses[2 * entry];
    b += masses[2 * entry + 1];
    const double cross = square(real(a) * real(second - b) - real(b) * real(first - a));
    const double sides = real(a + b) * real(first + second - a - b);
    if (cross > bar_ * half * sides) accept(split, entry, cross / (half * sides));
  }
}

void SplitSearch::mark_left(std::vector<std::uint8_t>& goes_left) {
  const BinnedColumn& column = table_.columns[best_.column];
  goes_left.assign(column.missing + 1, 0);
  if (!column.bins.is_factor()) {
    std::fill_n(goes_left.begin(), best_profile_.code(best_.last) + 1, 1);
    goes_left.back() = best_.missing_left;
    return;
  }
  sort_levels(best_profile_, best_.sorted_by);
  for (const auto& sorted : order_) {
    goes_left[best_profile_.code(sorted.second)] = 1;
    if (sorted.second == best_.last) return;
  }
}

}  // namespace pacbayes::voters
