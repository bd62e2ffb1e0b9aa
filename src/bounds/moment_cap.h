#ifndef PACBAYES_BOUNDS_MOMENT_CAP_H
#define PACBAYES_BOUNDS_MOMENT_CAP_H

#include <array>
#include <cstddef>
#include <vector>

#include "bounds/comparator.h"
#include "bounds/theorem.h"

namespace pacbayes {

struct LogCap {
  double value;
  double rounding;  // About how much of the value is the allowance for rounding.
};

// Proved upper bounds on ln M(r) over a whole interval of r, for a built-in comparator.
//
// The logarithm of term k is log_binomial_peak(k, n) - n kl(k / n, r) + h(D(k / n, r)), where the
// first part, kl and D are convex, and h is concave and rising. On a cell of the (k, r) plane,
// tangents in place of kl and h give a convex function that is no smaller, and that is at most its
// interpolation between the cell's corners. So the cell's terms are below a geometric series whose
// logarithm is linear in r. A sum of such series is convex, and largest at an end of the interval.
// Any cells that cover every k give a true bound, and its excess falls as the square of their size.
//
// Upright cells keep k fixed as r moves, so the interval must be narrow beside the binomial's
// standard deviation. Slanted cells keep k - n r fixed, and it need only be narrow beside r.
class MomentCap {
 public:
  // Keeps a reference to the comparator. Cells are not split to gain less than `precision`, nor
  // once `most_cells` have been bounded in all.
  MomentCap(double n, const Comparator& comparator, Theorem theorem, double precision,
            double most_cells);

  // For logits from `low` to `high`, which must be finite for kl. Cells are split until the bound
  // is below `target`, or plainly will not be. `grain` is about what excess the caller can bear.
  LogCap over(double low, double high, double target, double grain);

  // The logit halfway between two others, on the scale on which upright cells interpolate.
  double middle(double low, double high) const;

  // The share of `most_cells` that is used up.
  double spent() const { return cells_ / most_cells_; }

 private:
  struct Corner {
    Rate rate;
    double step;   // From the middle rate: see upright() and step_to().
    double shift;  // What a slanted cell adds to k here.
  };

  struct Cell {
    std::size_t ends() const { return first == last ? 1 : 2; }
    double k_at(const Corner& corner, std::size_t end) const {
      return (end == 0 ? first : last) + (is_slanted ? corner.shift : 0);
    }

    double first;
    double last;
    bool is_slanted;
    std::array<double, 4> log_sums{};  // At each corner, rounded up.
    double rounding = 0;
    double doubt = 0;  // A guess at the share of the sum that splitting would take off.
  };

  struct Comparisons {
    std::array<std::array<double, 2>, 4> values{};  // By corner and end.
    double mean = 0;
    double error = 0;   // No value is too low by more.
    double change = 0;  // From end to end, by way of 0 if D passes there.
  };

  struct Tangent {
    double at;
    double value;
    double slope;
  };

  LogCap upright(double low, double high, double target);
  LogCap slanted(double from, double to, double target, double grain);
  LogCap refine(std::vector<Cell> cells, double target);
  Cell bound(Cell cell);
  Comparisons compare(const Cell& cell) const;
  Tangent weight_tangent(double at) const;
  double step_to(const Rate& rate) const;
  Share share(double k) const { return {k / n_, (n_ - k) / n_}; }
  Rate rate(double count) const;

  double n_;
  const Comparator& comparator_;
  Theorem theorem_;
  double precision_;
  double most_cells_;
  double cells_ = 0;
  bool is_kl_;
  // With a small lambda, M - 1 is bounded, which has the weights exp(lambda D) - 1.
  bool is_less_one_;
  // With lambda near n, exp(lambda kl) is cancelled against the binomial.
  bool is_cancelled_;
  // Upright cells likewise cancel the two-sided quadratic, and then `bow_` is this: lambda / n.
  double most_bow_ = 0;

  // The interval in hand.
  double bow_ = 0;
  Rate middle_{};
  std::vector<Corner> corners_;
};

}  // namespace pacbayes

#endif
