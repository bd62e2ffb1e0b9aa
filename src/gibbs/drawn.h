#ifndef PACBAYES_GIBBS_DRAWN_H
#define PACBAYES_GIBBS_DRAWN_H

#include <vector>

#include "bounds/budget.h"
#include "gibbs/design.h"
#include "gibbs/regression.h"
#include "support/monitor.h"

namespace pacbayes {

// Rows that judge a linear score whose coefficients are drawn from a Gaussian. The posterior and
// the prior have the covariance of `shape` times a number each, and the prior has its mean.
struct DrawnProblem {
  Design design;
  const double* outcomes = nullptr;  // +1 or -1 for a classifier.
  const double* sd = nullptr;        // That of each row's score under `shape`; above zero.
  double tolerance = 0;              // 0 for a classifier.
  Gaussian shape;
  double least_scale = 0, most_scale = 0;  // The prior's range of deviations, over the shape's.
  Budget budget;
};

struct Drawn {
  Matrix mean;
  double scale = 1;  // Its standard deviations, over those of the shape.
};

// Descends from `start` to a posterior whose bound on a draw's errors or misses is least nearby.
// The prior's scale is taken to be the best in its range, which is near some value of its grid.
Drawn learn_drawn(const DrawnProblem& problem, const Drawn& start, Monitor& monitor);

}  // namespace pacbayes

#endif
