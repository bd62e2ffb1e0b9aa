#ifndef PACBAYES_VOTERS_CALIBRATION_H
#define PACBAYES_VOTERS_CALIBRATION_H

#include <cmath>
#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "support/team.h"
#include "voters/logistic_sums.h"
#include "voters/table.h"

namespace pacbayes::voters {

// Turns the scores of a vote into log probabilities, up to a constant for each row.
struct Calibration {
  double scale = 1;
  std::vector<double> shifts;  // One for each class. The least is 0.

  // Fused explicitly, so that every caller and compiler rounds it alike.
  double apply(double score, std::size_t label) const {
    return std::fma(scale, score, shifts[label]);
  }
};

// Finds the calibration of least log loss on some rows, again and again as their scores change.
//
// A row of a class with m rows counts as of another class with chance 1 / (m + 2), as in Platt
// (1999). That keeps the optimum finite for separable rows and for absent classes. A prior worth a
// thousandth of a row makes it unique and its scale positive: t - ln t + sum(b^2) / 2, for shifts b
// that sum to 0 and the scale t of scores that sum to 1.
//
// The method is Newton's, from the last optimum. Conjugate gradients find each step without forming
// the Hessian, so a pass costs rows times classes. With two classes, one pass gives it whole.
class Calibrator {
 public:
  // `weights` has one for each of the rows, summing to 1, or is empty for equal weights.
  Calibrator(Labels labels, std::vector<double> weights, Team& team, Monitor& monitor);

  // `scores` has the classes of each row side by side, and they sum to `total` in every row.
  Calibration fit(const std::vector<double>& scores, double total);

  // The mean log loss of the last fit, against the labels as they are.
  double log_loss() const { return at_.log_loss; }

  // Whether the last fit gives every row's own class more than an even chance.
  bool is_flawless() const { return at_.misses == 0; }

 private:
  using Vector = std::vector<double>;  // A shift for each class, and then t.

  struct Evaluation {
    double objective = 0;
    double log_loss = 0;
    double misses = 0;
    Vector gradient;
    Vector curvature;  // The diagonal of the Hessian.
    double cross = 0;  // With two classes, its entry for the second shift and t.
  };

  template <typename Add>
  Vector sum_over_rows(std::size_t size, const Add& add);
  Evaluation evaluate_two_classes(const Vector& point);
  Evaluation evaluate_classes(const Vector& point);
  Evaluation evaluate(const Vector& point);
  Vector hessian_times(const Vector& direction);
  Vector precondition(const Vector& residual) const;
  Vector newton_step();
  bool descend(const Vector& step, double slope);

  Labels labels_;
  std::vector<double> weights_;
  std::vector<double> doubts_;  // For each class, the chance that its label is taken to be wrong.
  double prior_;
  Team& team_;
  Monitor& monitor_;
  const double* scores_ = nullptr;
  double unit_ = 1;                    // One over the total of a row's scores.
  std::vector<double> probabilities_;  // At the point last evaluated, laid out as the scores.
  std::vector<LogisticRows> pairs_;    // In their place, with two classes.
  Vector point_;
  Evaluation at_;
};

}  // namespace pacbayes::voters

#endif
