#include "gibbs/shape.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace pacbayes {
namespace {

Matrix shifted(Matrix points, const std::vector<double>& centre, double sign) {
  for (std::size_t j = 0; j < points.columns; ++j) {
    for (std::size_t i = 0; i < points.rows; ++i) points(i, j) += sign * centre[j];
  }
  return points;
}

// Standard normal, by Marsaglia's polar method, which is three times as fast as Random::normal().
Matrix normal_matrix(std::size_t rows, std::size_t columns, Random& random) {
  Matrix noise(rows, columns);
  for (std::size_t k = 0; k < noise.values.size();) {
    const double a = 2 * random.uniform() - 1;
    const double b = 2 * random.uniform() - 1;
    const double square = a * a + b * b;
    if (square >= 1) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    noise.values[k++] = scale * a;
    if (k < noise.values.size()) noise.values[k++] = scale * b;
  }
  return noise;
}

// For at least 2 degrees of freedom, by the method of Marsaglia and Tsang.
double draw_chi_square(double freedom, Random& random) {
  const double level = freedom / 2 - 1.0 / 3;
  while (true) {
    const double x = random.normal();
    const double cube = std::pow(1 + x / std::sqrt(9 * level), 3);
    if (cube > 0 && std::log(random.uniform()) < x * x / 2 + level * (1 - cube + std::log(cube))) {
      return 2 * level * cube;
    }
  }
}

// Normal rows, each with the scale that a Student row has, given that `known` of its numbers have
// the sum of squares in `squares`.
Matrix student_noise(const Shape& shape, const std::vector<double>& squares, double known,
                     Random& random) {
  Matrix noise = normal_matrix(squares.size(), shape.centre.size(), random);
  if (shape.freedom == infinity) return noise;
  for (std::size_t i = 0; i < noise.rows; ++i) {
    const double scale =
        std::sqrt((shape.freedom + squares[i]) / draw_chi_square(shape.freedom + known, random));
    for (std::size_t j = 0; j < noise.columns; ++j) noise(i, j) *= scale;
  }
  return noise;
}

// The upper triangular root of weight upper'upper + ridge I.
Matrix ridged(const Matrix& upper, double weight, double ridge) {
  Matrix stack(upper.rows + upper.columns, upper.columns);
  place(stack, 0, upper, std::sqrt(weight));
  place(stack, upper.rows, identity(upper.columns), std::sqrt(ridge));
  return triangle_of(stack);
}

}  // namespace

Matrix Shape::standardise(const Matrix& points) const {
  return divide_right(shifted(points, centre, -1), factor);
}

Matrix Shape::locate(const Matrix& standard) const {
  return shifted(multiply(standard, factor), centre, 1);
}

std::vector<double> Shape::log_density(const Matrix& standard) const {
  const auto size = static_cast<double>(centre.size());
  const double power = (freedom + size) / 2;
  double top = 0;
  if (freedom < infinity) {
    top = std::lgamma(power) - std::lgamma(freedom / 2) - size / 2 * std::log(freedom / 2);
  }
  for (std::size_t j = 0; j < factor.rows; ++j) top -= std::log(factor(j, j));
  std::vector<double> logs = row_squares(standard);
  for (double& value : logs) {
    value = top - (freedom < infinity ? power * std::log1p(value / freedom) : value / 2);
  }
  return logs;
}

Matrix Shape::draw(std::size_t count, Random& random) const {
  return student_noise(*this, std::vector<double>(count), 0, random);
}

Matrix Shape::propose(Matrix standard, double step, Random& random) const {
  const Matrix noise =
      student_noise(*this, row_squares(standard), static_cast<double>(centre.size()), random);
  const double kept = std::sqrt(1 - step * step);
  for (std::size_t k = 0; k < noise.values.size(); ++k) {
    standard.values[k] = kept * standard.values[k] + step * noise.values[k];
  }
  return standard;
}

Shape standard_shape(std::size_t dimension) {
  return {std::vector<double>(dimension), identity(dimension)};
}

Matrix inverse_root(const Matrix& upper) {
  return triangle_of(transpose(divide_left(upper, identity(upper.rows))));
}

// The covariance shrinks by the rule of Ledoit and Wolf. Some of the earlier one always stays,
// which keeps it positive definite however few of the points differ.
Shape fit_shape(const Matrix& points, double worth, const Shape& earlier) {
  const auto count = static_cast<double>(points.rows);
  const auto size = static_cast<double>(points.columns);
  Shape shape{std::vector<double>(points.columns), earlier.factor};
  for (std::size_t j = 0; j < points.columns; ++j) {
    for (std::size_t i = 0; i < points.rows; ++i) shape.centre[j] += points(i, j) / count;
  }
  const Matrix standard = shape.standardise(points);
  const double total = sum_of_squares(standard);
  if (!(total > 1e-20)) return shape;
  const double change =
      size * size * sum_of_squares(multiply(transpose(standard), standard)) / (total * total) -
      size;
  const double chance = (size * size + size) / worth;
  const double kept = change > chance ? chance / change : 1;
  shape.factor =
      multiply(ridged(standard, (1 - kept) / count, kept * total / (count * size)), earlier.factor);
  return shape;
}

Shape widen(const Shape& shape) {
  const auto size = static_cast<double>(shape.centre.size());
  const double kept = std::pow(std::clamp(size / 100, 0.125, 0.5), 2);
  return {shape.centre, inverse_root(ridged(inverse_root(shape.factor), kept, 1 - kept))};
}

}  // namespace pacbayes
