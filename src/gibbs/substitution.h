#ifndef PACBAYES_GIBBS_SUBSTITUTION_H
#define PACBAYES_GIBBS_SUBSTITUTION_H

#include <cstddef>
#include <functional>
#include <vector>

#include "gibbs/kernels.h"
#include "gibbs/matrix.h"

namespace pacbayes {

// Makes `count` rows of some matrix, from the row `first` on. Several threads may call it at once.
using RowReader = std::function<Matrix(std::size_t first, std::size_t count)>;

// Reads the first `columns` columns of `a`, which it borrows.
RowReader rows_of(const Matrix& a, std::size_t columns);

// The first `rows` rows of A times the inverse of `upper`, by substitution. Zeros at the start of
// the rows cost nothing, so a triangular A takes a third of the time.
Matrix quotient(const RowReader& a, std::size_t rows, const Matrix& upper, const Engine& engine);

// Writes the sum of squares of each row of that quotient to `out`, without ever holding it whole.
void quotient_squares(const RowReader& a, std::size_t rows, const Matrix& upper, double* out,
                      const Engine& engine);

// The inverse of root'root for an upper triangular `root`.
Matrix covariance_of(const Matrix& root, const Engine& engine);

// How many rows of `a` are left without the rows of zeros at its foot.
std::size_t height_of(const Matrix& a);

}  // namespace pacbayes

#endif
