#ifndef PACBAYES_GIBBS_LIKELIHOOD_H
#define PACBAYES_GIBBS_LIKELIHOOD_H

#include <cstddef>
#include <vector>

#include "gibbs/design.h"
#include "gibbs/kernels.h"
#include "gibbs/matrix.h"

namespace pacbayes {

// Borrowed, with an entry for each row. `y` is a Poisson count for the log link, and otherwise
// counts successes. Null pointers stand for one trial and for no offset.
struct Outcome {
  Link link;
  const double *y, *trials, *offset;
};

// For each row of `draws`, the negative log-likelihood less a constant: that of the binomial
// coefficients, or that of Poisson means equal to the counts. An overflow gives infinity, not NaN.
// A draw's result depends neither on the other draws nor on the number of threads.
std::vector<double> glm_losses(const Design& design, const Outcome& outcome, const Matrix& draws,
                               const Engine& engine);

// Where summarise_draws() writes, for each row: the mean over the draws of its expected outcome,
// and in a column of `quantiles` for each rank, its score of that rank.
struct RowSummaries {
  double *mean, *quantiles;
};

// `offset` may be null. The `ranks` count from 0, and lie below the number of draws.
void summarise_draws(const Design& design, const double* offset, Link link, const Matrix& draws,
                     const std::vector<std::size_t>& ranks, const RowSummaries& out,
                     const Engine& engine);

// One round of expectation propagation (Minka 2001). Under a Gaussian fit to the posterior, each
// row's score has the mean `score`, before any offset, and the deviation `sd`. The fit stands in
// for the row's log-likelihood with a parabola, of slope `pull` and curvature -`weight` at that
// mean. Both move by the `share` of the way to where the true likelihood would leave those two
// moments as they are.
void match_moments(const Outcome& outcome, std::size_t rows, const double* score, const double* sd,
                   double share, double* pull, double* weight, const Engine& engine);

}  // namespace pacbayes

#endif
