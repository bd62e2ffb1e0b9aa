#ifndef PACBAYES_GIBBS_HOUSEHOLDER_H
#define PACBAYES_GIBBS_HOUSEHOLDER_H

#include <cstddef>

#include "gibbs/kernels.h"
#include "gibbs/matrix.h"

namespace pacbayes {

// How many reflections are gathered before they are applied to the rest of a matrix.
constexpr std::size_t panel_width = 32;

// The reflection I - weight v v', which takes some vector to `image` times the first axis.
struct Reflection {
  const double* v;
  std::size_t size;
  double weight, image;

  void apply(double* x, const Kernel& kernel) const {
    kernel.add_multiple(-weight * kernel.dot(v, x, size), v, x, size);
  }
};

// Overwrites `x` with the v of its reflection.
Reflection make_reflection(double* x, std::size_t size, const Kernel& kernel);

// Makes the columns [first, end) of `a` upper triangular by reflecting its rows from `first` down,
// in those columns and all later ones. Needs end - first <= panel_width.
void clear_below(Matrix& a, std::size_t first, std::size_t end, const Engine& engine);

// The mirror image, for a band: makes the rows [first, end) lower triangular within the columns
// [end, last), by reflecting those columns in these rows and all later ones. Needs end < last.
void clear_beside(Matrix& a, std::size_t first, std::size_t end, std::size_t last,
                  const Engine& engine);

// Replaces `a` by the R of its QR factorisation, with zeros below. Rows that have not yet begun
// cost nothing, so a triangle on top of further rows, or of a second triangle, is quick.
void triangulate(Matrix& a, const Engine& engine);

// The first `size` rows and columns of a triangulated matrix, with zeros for rows that it lacks,
// and with each row's sign such that the diagonal is not negative.
Matrix upper_triangle(const Matrix& a, std::size_t size);

}  // namespace pacbayes

#endif
