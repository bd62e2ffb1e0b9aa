#ifndef PACBAYES_GIBBS_DESIGN_H
#define PACBAYES_GIBBS_DESIGN_H

#include <cstddef>
#include <vector>

#include "gibbs/kernels.h"
#include "gibbs/matrix.h"
#include "support/monitor.h"

namespace pacbayes {

// One column, borrowed from its owner. With neither pointer set it is all ones. The integer INT_MIN
// is R's missing value and reads as NaN.
struct DesignColumn {
  const double* doubles = nullptr;
  const int* integers = nullptr;
};

// A design matrix that is never held whole: it is read a block of rows at a time.
struct Design {
  std::size_t rows = 0;
  std::vector<DesignColumn> columns;
  const double* scales = nullptr;  // If set, each row is read times its entry.
};

// A copy of `count` rows, from `first` on.
Matrix read_block(const Design& design, std::size_t first, std::size_t count);

// The upper triangular R with R'R = X'X, by QR factorisations of blocks of rows. The blocks depend
// on the shape of X alone, so any number of threads gives the same bits. R has no more nonzero rows
// than X has rows.
Matrix reduce_rows(const Design& design, const Engine& engine);

// The triangle of the rows of two such triangles together.
Matrix merge_triangles(const Matrix& a, const Matrix& b, const Engine& engine);

// Writes x'w for each row x to `out`. `weights` has one entry per column.
void linear_predictor(const Design& design, const double* weights, double* out, Monitor& monitor);

// The sum of the rows, each times its entry of `weights`, as one row.
Matrix weigh_rows(const Design& design, const double* weights);

// Writes the standard deviation of x'w for each row x to `out`, where w is Gaussian with precision
// root'root.
void predictor_sd(const Design& design, const Matrix& root, double* out, const Engine& engine);

}  // namespace pacbayes

#endif
