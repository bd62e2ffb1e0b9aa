#include "gibbs/bidiagonal.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "gibbs/householder.h"

namespace pacbayes {
namespace {

double largest_magnitude(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::fabs(value));
  return largest;
}

// Here and below, `a` is a square matrix followed by the response, which only the reflections of
// rows act on. This leaves `panel_width` diagonals above the main one, by products of matrices.
void reduce_to_band(Matrix& a, const Engine& engine) {
  for (std::size_t first = 0; first < a.rows; first += panel_width) {
    const std::size_t end = std::min(first + panel_width, a.rows);
    clear_below(a, first, end, engine);
    if (end < a.rows) clear_beside(a, first, end, a.rows, engine);
  }
}

// Clears the given `row` in the columns (first, end), which fills a bulge below the diagonal.
void clear_row(Matrix& a, std::size_t row, std::size_t first, std::size_t end,
               const Kernel& kernel) {
  std::array<double, panel_width> v{};
  for (std::size_t j = first; j < end; ++j) {
    v[j - first] = a(row, j);
    a(row, j) = 0;
  }
  const Reflection reflection = make_reflection(v.data(), end - first, kernel);
  a(row, first) = reflection.image;
  std::array<double, 2 * panel_width> sums{};
  const std::size_t height = end - row - 1;
  for (std::size_t j = first; j < end; ++j) {
    kernel.add_multiple(v[j - first], &a(row + 1, j), sums.data(), height);
  }
  for (std::size_t j = first; j < end; ++j) {
    kernel.add_multiple(-reflection.weight * v[j - first], sums.data(), &a(row + 1, j), height);
  }
}

// Clears the column `first` in the rows (first, end), which fills a bulge beyond the band.
void clear_column(Matrix& a, std::size_t first, std::size_t end, const Kernel& kernel) {
  const Reflection reflection = make_reflection(&a(first, first), end - first, kernel);
  for (std::size_t j = first + 1; j < std::min(end + panel_width, a.rows); ++j) {
    reflection.apply(&a(first, j), kernel);
  }
  reflection.apply(&a(first, a.rows), kernel);
  std::fill_n(&a(first, first), end - first, 0.0);
  a(first, first) = reflection.image;
}

// Each sweep finishes one row, and chases the first row and column of its bulges down the band.
// What it leaves of them lies within those of the next sweep.
void narrow_band(Matrix& a, const Engine& engine) {
  for (std::size_t sweep = 0; sweep + 1 < a.rows; ++sweep) {
    std::size_t row = sweep;
    for (std::size_t first = sweep + 1; first < a.rows; first += panel_width) {
      const std::size_t end = std::min(first + panel_width, a.rows);
      clear_row(a, row, first, end, engine.kernel);
      clear_column(a, first, end, engine.kernel);
      row = first;
    }
    engine.monitor.tick();
  }
}

}  // namespace

Bidiagonal bidiagonalise(Matrix x, const double* y, const Engine& engine) {
  const std::size_t size = x.rows;
  // In this unit no square overflows.
  const double largest = largest_magnitude(x.values);
  const double unit = largest > 0 ? largest : 1;
  for (double& value : x.values) value /= unit;
  if (size < x.columns) {
    x = transpose(x);
    triangulate(x, engine);
    x = transpose(upper_triangle(x, size));
  }
  x.values.insert(x.values.end(), y, y + size);
  ++x.columns;
  reduce_to_band(x, engine);
  narrow_band(x, engine);
  Bidiagonal b;
  for (std::size_t i = 0; i < size; ++i) {
    b.diagonal.push_back(unit * x(i, i));
    b.above.push_back(i + 1 < size ? unit * x(i, i + 1) : 0);
    b.response.push_back(x(i, size));
  }
  return b;
}

}  // namespace pacbayes
