#ifndef PACBAYES_BOUNDS_BERNSTEIN_H
#define PACBAYES_BOUNDS_BERNSTEIN_H

namespace pacbayes {

// The unexpected Bernstein bound of ?bound_bernstein, for a loss in [0, 1] with the empirical mean
// `risk` and `variance`, the mean square less the squared mean. Rounded up, and at most 1.
double bernstein_bound(double risk, double variance, double divergence, double n, double delta);

}  // namespace pacbayes

#endif
