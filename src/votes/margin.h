#ifndef PACBAYES_VOTES_MARGIN_H
#define PACBAYES_VOTES_MARGIN_H

#include <cstddef>
#include <vector>

#include "bounds/budget.h"
#include "votes/bits.h"

// The margin bound of a weighted vote; ?certify_training has the argument. The posterior is a
// Dirichlet distribution around the vote's weights, and a draw has a loss on a row if at least
// 1/2 - gamma of its weight is wrong there.

namespace pacbayes {

// Voters that are all judged on the same units.
struct MarginProblem {
  Bits errors;
  std::vector<double> row_shares;  // Each row's share of the mean loss; 64 * errors.words values.
  std::vector<double> prior;       // Above zero, and summing to 1.
  bool is_uniform = true;          // Whether those are all equal.
  Budget budget;
};

// The grid of gamma: 2^-2 to 2^-13 in half steps. It is part of the loss, and so is paid for.
inline constexpr int gamma_count = 23;
inline constexpr double widest_gamma = 0.25;

struct MarginBound {
  double gamma = widest_gamma;
  double concentration = 1;
  double risk = 1;
  double divergence = 0;
  double bound = 1;  // It may exceed 1.
};

// The divergence of the Dirichlet posterior whose parameters are `masses`, which are 0 for the
// voters outside the vote. It includes the prices of the set of voters and of gamma, and is rounded
// up. Unless `slopes` is null, it receives the derivative in each positive mass.
double margin_divergence(const MarginProblem& problem, const std::vector<double>& masses,
                         double* slopes);

// For searches, the chance of a loss is about normal_tail(margin_score()): the square root of a
// gamma variable is nearly normal, with variance 1/4. `wrong` and `right` are a row's masses.
inline double margin_score(double wrong, double right, double gamma) {
  return 2 * (std::sqrt((0.5 - gamma) * right) - std::sqrt((0.5 + gamma) * wrong));
}

// The best gamma and concentration for `weights` that sum to 1, of which `shares` are wrong on each
// row. The other fields are approximate.
MarginBound tune_margin(const MarginProblem& problem, const std::vector<double>& weights,
                        const std::vector<double>& shares);

// The bound at those settings, never below the exact value.
MarginBound margin_bound(const MarginProblem& problem, const std::vector<double>& weights);

}  // namespace pacbayes

#endif
