#ifndef PACBAYES_GIBBS_BIDIAGONAL_H
#define PACBAYES_GIBBS_BIDIAGONAL_H

#include <vector>

#include "gibbs/kernels.h"
#include "gibbs/matrix.h"

namespace pacbayes {

// A design X and a response y in other axes: the square upper bidiagonal B = U'XV and U'y, for an
// orthogonal U, and a V whose orthonormal columns span the rows of X.
struct Bidiagonal {
  std::vector<double> diagonal;
  std::vector<double> above;  // Each row's entry beside the diagonal, which is 0 in the last.
  std::vector<double> response;
};

// Needs 0 < x.rows <= x.columns, and a response for each row. If X is not finite, nor is B.
Bidiagonal bidiagonalise(Matrix x, const double* y, const Engine& engine);

}  // namespace pacbayes

#endif
