#ifndef PACBAYES_GIBBS_SHAPE_H
#define PACBAYES_GIBBS_SHAPE_H

#include <vector>

#include "gibbs/matrix.h"
#include "support/log_space.h"
#include "support/random.h"

namespace pacbayes {

// The distribution of centre + u factor, for a row u from the standard Student distribution with
// `freedom` degrees, which at infinity is the standard normal. `factor` is upper triangular.
struct Shape {
  std::vector<double> centre;
  Matrix factor;
  double freedom = infinity;

  // From points, one per row, to their u, and back.
  Matrix standardise(const Matrix& points) const;
  Matrix locate(const Matrix& standard) const;

  // At each row u, less the constant of the standard normal density.
  std::vector<double> log_density(const Matrix& standard) const;

  // `count` independent rows u.
  Matrix draw(std::size_t count, Random& random) const;

  // A proposal for each row u that is reversible for this distribution: sqrt(1 - step^2) u, plus
  // `step` times noise. Its scale is drawn given u, so that points in the tails move as far.
  Matrix propose(Matrix standard, double step, Random& random) const;
};

Shape standard_shape(std::size_t dimension);

// The upper triangular root of the inverse of upper'upper. It turns the factor of a covariance into
// the root of a precision, and back.
Matrix inverse_root(const Matrix& upper);

// The Gaussian of `points`, which are worth `worth` independent ones. It keeps the proportions of
// the `earlier` shape as far as chance explains the difference.
Shape fit_shape(const Matrix& points, double worth, const Shape& earlier);

// A Gaussian that is wider than `shape` wherever that is far narrower than the prior, which is
// standard normal: eight times, and down to twice in many dimensions, where width costs more.
Shape widen(const Shape& shape);

}  // namespace pacbayes

#endif
