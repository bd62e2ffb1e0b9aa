#ifndef PACBAYES_GIBBS_MATRIX_H
#define PACBAYES_GIBBS_MATRIX_H

#include <cstddef>
#include <vector>

namespace pacbayes {

// A dense matrix, stored by columns as in R and filled with zeros at first. The functions below
// hand it to Eigen, which only matrix.cpp includes, since it is slow to compile.
struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> values;

  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  double& operator()(std::size_t i, std::size_t j) { return values[i + j * rows]; }
  double operator()(std::size_t i, std::size_t j) const { return values[i + j * rows]; }
  double* column(std::size_t j) { return values.data() + j * rows; }
};

Matrix identity(std::size_t size);

Matrix transpose(const Matrix& a);

// Writes `scale` times `part` into the first columns of `a`, from row `top` down.
void place(Matrix& a, std::size_t top, const Matrix& part, double scale = 1);

// The square upper triangular R with R'R = a'a and no negative diagonal entry, by Householder
// reflections. Needs a.rows >= a.columns.
Matrix triangle_of(const Matrix& a);

// The eigenvalues of a symmetric matrix, and a unit eigenvector for each, as columns.
struct Eigensystem {
  std::vector<double> values;
  Matrix vectors;
};

Eigensystem eigensystem_of(const Matrix& symmetric);

Matrix multiply(const Matrix& a, const Matrix& b);

// The inverse of `upper` times `a`, and `a` times that inverse, by substitution.
Matrix divide_left(const Matrix& upper, const Matrix& a);
Matrix divide_right(const Matrix& a, const Matrix& upper);

double sum_of_squares(const Matrix& a);

// The sum of squares of each row.
std::vector<double> row_squares(const Matrix& a);

}  // namespace pacbayes

#endif
