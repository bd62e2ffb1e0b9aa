#include "gibbs/matrix.h"

#include "gibbs/eigen.h"

namespace pacbayes {
namespace {

Eigen::Index extent(std::size_t size) { return static_cast<Eigen::Index>(size); }

Eigen::Map<const Eigen::MatrixXd> view(const Matrix& a) {
  return {a.values.data(), extent(a.rows), extent(a.columns)};
}

Matrix from_eigen(const Eigen::MatrixXd& a) {
  Matrix result(a.rows(), a.cols());
  std::copy_n(a.data(), a.size(), result.values.begin());
  return result;
}

}  // namespace

Matrix identity(std::size_t size) {
  Matrix result(size, size);
  for (std::size_t j = 0; j < size; ++j) result(j, j) = 1;
  return result;
}

Matrix transpose(const Matrix& a) { return from_eigen(view(a).transpose()); }

void place(Matrix& a, std::size_t top, const Matrix& part, double scale) {
  for (std::size_t j = 0; j < part.columns; ++j) {
    for (std::size_t i = 0; i < part.rows; ++i) a(top + i, j) = scale * part(i, j);
  }
}

Matrix triangle_of(const Matrix& a) {
  const Eigen::HouseholderQR<Eigen::MatrixXd> qr(view(a));
  const Eigen::MatrixXd& packed = qr.matrixQR();
  Matrix upper(a.columns, a.columns);
  for (Eigen::Index j = 0; j < packed.cols(); ++j) {
    for (Eigen::Index i = 0; i <= j; ++i) {
      upper(i, j) = packed(i, i) < 0 ? -packed(i, j) : packed(i, j);
    }
  }
  return upper;
}

Eigensystem eigensystem_of(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(view(symmetric));
  return {from_eigen(solver.eigenvalues()).values, from_eigen(solver.eigenvectors())};
}

Matrix multiply(const Matrix& a, const Matrix& b) { return from_eigen(view(a) * view(b)); }

Matrix divide_left(const Matrix& upper, const Matrix& a) {
  Eigen::MatrixXd result = view(a);
  view(upper).triangularView<Eigen::Upper>().solveInPlace(result);
  return from_eigen(result);
}

Matrix divide_right(const Matrix& a, const Matrix& upper) {
  Eigen::MatrixXd result = view(a);
  view(upper).triangularView<Eigen::Upper>().solveInPlace<Eigen::OnTheRight>(result);
  return from_eigen(result);
}

double sum_of_squares(const Matrix& a) {
  double sum = 0;
  for (const double value : a.values) sum += value * value;
  return sum;
}

std::vector<double> row_squares(const Matrix& a) {
  std::vector<double> sums(a.rows);
  for (std::size_t j = 0; j < a.columns; ++j) {
    for (std::size_t i = 0; i < a.rows; ++i) sums[i] += a(i, j) * a(i, j);
  }
  return sums;
}

}  // namespace pacbayes
