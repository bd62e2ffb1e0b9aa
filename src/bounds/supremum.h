#ifndef PACBAYES_BOUNDS_SUPREMUM_H
#define PACBAYES_BOUNDS_SUPREMUM_H

#include "bounds/binomial.h"
#include "bounds/comparator.h"
#include "bounds/theorem.h"
#include "support/monitor.h"

namespace pacbayes {

struct Supremum {
  double log_value;  // Rounded up, and infinite where M(r) has no bound.
  double log_lower;  // What M(r) reaches or approaches at the logit, rounded down.
  double logit;
};

// The supremum of M(r) over r in [0, 1]; see BinomialMoment. Unless the comparator is custom,
// `log_value` is proved.
Supremum binomial_supremum(double n, const Comparator& comparator, Theorem theorem,
                           Monitor& monitor);

}  // namespace pacbayes

#endif
