#ifndef PACBAYES_R_GIBBS_H
#define PACBAYES_R_GIBBS_H

#include <cstddef>
#include <string>

#include "gibbs/design.h"
#include "gibbs/kernels.h"
#include "gibbs/matrix.h"
#include "r_support.h"

// Matrices and designs, between R and the core. Each reader throws on what the core could not run.
namespace pacbayes {

inline constexpr const char* mismatch = "The parts of the model do not match in size or type.";

Matrix as_matrix(const Rcpp::NumericVector& values, std::size_t rows, std::size_t columns);

Rcpp::NumericMatrix to_r(const Matrix& a);

// Tests name a `kernel`. Any other name gives the fastest.
Engine as_engine(const std::string& kernel, int threads, Monitor& monitor);

// Borrows a vector of doubles with an entry for each row. NULL gives a null pointer.
const double* as_row_values(SEXP values, int rows);

// Borrows the vectors and matrices in `parts`. NULL stands for a column of ones. An attribute
// "order" rearranges the leading columns, by their 1-based positions, and one named "scales"
// multiplies the rows.
Design as_design(const Rcpp::List& parts, int rows);

}  // namespace pacbayes

#endif
