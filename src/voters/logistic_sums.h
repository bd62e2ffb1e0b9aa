#ifndef PACBAYES_VOTERS_LOGISTIC_SUMS_H
#define PACBAYES_VOTERS_LOGISTIC_SUMS_H

#include <array>
#include <cstddef>

namespace pacbayes::voters {

// Rows of two classes, side by side for the vector instructions. Those of weight 0 fill the last.
struct LogisticRows {
  static constexpr std::size_t size = 4;
  std::array<double, size> lead;   // The second class's share of the vote, less the first's.
  std::array<double, size> sign;   // 1 for the second class, and -1 for the first.
  std::array<double, size> doubt;  // The chance that the label is taken to be wrong.
  std::array<double, size> weight;
};

// Weighted sums at the log odds z = scale * lead + shift.
enum LogisticSum {
  doubted_loss,
  plain_loss,
  wrong_weight,  // Of the rows whose own class has no more than an even chance.
  shift_slope,   // The first derivatives of the doubted loss,
  scale_slope,
  shift_curvature,  // and the second.
  cross_curvature,
  scale_curvature,
  logistic_sums
};

// Adds those to `sums`.
void add_logistic_sums(const LogisticRows* rows, std::size_t count, double scale, double shift,
                       double* sums);

}  // namespace pacbayes::voters

#endif
