#ifndef PACBAYES_SUPPORT_SPECIAL_H
#define PACBAYES_SUPPORT_SPECIAL_H

#include <cmath>

namespace pacbayes {

// Pr(Z > z) for a standard normal Z. Far tails are rounded up rather than computed.
inline double normal_tail(double z) {
  return z > 9 ? 2e-19 : 0.5 * std::erfc(z * 0.70710678118654752440);
}

// The slope of that function, negated.
inline double normal_density(double z) {
  return std::fabs(z) > 9 ? 0 : 0.39894228040143267794 * std::exp(-z * z / 2);
}

// The standard library lacks these, so r_support.cpp supplies R's. Workers must not call them.

// Pr(Beta(a, b) > x), for positive a and b.
double beta_tail(double x, double a, double b);

// The first and second derivatives of ln Gamma, for positive x.
double digamma(double x);
double trigamma(double x);

}  // namespace pacbayes

#endif
