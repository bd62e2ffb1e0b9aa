#include "gibbs/householder.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "support/groups.h"
#include "support/parallel.h"

namespace pacbayes {
namespace {

// The columns, or rows, that one task reflects.
constexpr std::size_t task_columns = 96;
constexpr std::size_t task_rows = 128;

// The QR factorisation of a narrow matrix, one reflection at a time.
struct Panel {
  Matrix v;  // The vector of each reflection, as a column.
  std::vector<double> weights;
  Matrix upper;

  Panel(Matrix a, const Kernel& kernel) : v(std::move(a)), upper(v.columns, v.columns) {
    weights.resize(v.columns);
    for (std::size_t j = 0; j < v.columns; ++j) {
      const std::size_t above = std::min(j, v.rows);
      std::copy_n(v.column(j), above, upper.column(j));
      std::fill_n(v.column(j), above, 0.0);
      if (j >= v.rows) continue;
      const Reflection reflection = make_reflection(&v(j, j), v.rows - j, kernel);
      weights[j] = reflection.weight;
      upper(j, j) = reflection.image;
      for (std::size_t k = j + 1; k < v.columns; ++k) reflection.apply(&v(j, k), kernel);
    }
  }

  // The Y for which Q' = I - Y V'. It is V T', where Q = I - V T V' with T upper triangular.
  Matrix gathered(const Matrix& v_transposed, const Kernel& kernel) const {
    const std::size_t count = v.columns;
    Matrix inner(count, count), t(count, count), y(v.rows, count);
    kernel.add_product({count, count, v.rows, from(v_transposed), from(v), into(inner)});
    for (std::size_t j = 0; j < count; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        kernel.add_multiple(-weights[j] * inner(k, j), t.column(k), t.column(j), k + 1);
      }
      t(j, j) = weights[j];
    }
    const Matrix t_transposed = transpose(t);
    kernel.add_product({v.rows, count, count, from(v), from(t_transposed), into(y)});
    return y;
  }
};

struct Range {
  std::size_t first, size;
};

// The least range of the rows from `top` down that holds every nonzero of the columns [first, end).
Range nonzero_rows(const Matrix& a, std::size_t top, std::size_t first, std::size_t end) {
  std::size_t low = a.rows, high = top;
  for (std::size_t j = first; j < end; ++j) {
    std::size_t i = top;
    while (i < low && a(i, j) == 0) ++i;
    low = i;
    i = a.rows;
    while (i > high && a(i - 1, j) == 0) --i;
    high = i;
  }
  return low < high ? Range{low, high - low} : Range{top, 0};
}

}  // namespace

Reflection make_reflection(double* x, std::size_t size, const Kernel& kernel) {
  const double head = x[0];
  const double tail = kernel.dot(x + 1, x + 1, size - 1);
  x[0] = 1;
  if (tail <= std::numeric_limits<double>::min()) return {x, size, 0, head};
  const double norm = std::sqrt(head * head + tail);
  const double image = head < 0 ? norm : -norm;
  const double scale = 1 / (head - image);
  for (std::size_t i = 1; i < size; ++i) x[i] *= scale;
  return {x, size, (image - head) / image, image};
}

void clear_below(Matrix& a, std::size_t first, std::size_t end, const Engine& engine) {
  const Kernel& kernel = engine.kernel;
  const std::size_t count = end - first;
  const std::size_t head = std::min(end, a.rows) - first;
  const Range tail = nonzero_rows(a, first + head, first, end);
  Matrix rows(head + tail.size, count);
  for (std::size_t j = 0; j < count; ++j) {
    double* column = a.column(first + j);
    std::copy_n(column + first, head, rows.column(j));
    std::copy_n(column + tail.first, tail.size, rows.column(j) + head);
    std::fill_n(column + tail.first, tail.size, 0.0);
  }
  Panel panel(std::move(rows), kernel);
  for (std::size_t j = 0; j < count; ++j) {
    std::copy_n(panel.upper.column(j), head, &a(first, first + j));
  }
  if (end == a.columns) return;

  const Matrix v = transpose(panel.v);
  const Matrix y = panel.gathered(v, kernel);
  const int threads = engine.threads_for(y.rows, a.columns - end, count);
  Monitor silent;
  parallel_for(groups_of(task_columns, a.columns - end), threads, silent,
               [&](std::size_t task, std::size_t) {
                 const std::size_t j = end + task * task_columns;
                 const std::size_t width = std::min(task_columns, a.columns - j);
                 Matrix w(count, width);
                 kernel.add_product({count, width, head, from(v), from(a, first, j), into(w)});
                 kernel.add_product(
                     {count, width, tail.size, from(v, 0, head), from(a, tail.first, j), into(w)});
                 kernel.add_product({head, width, count, from(y), from(w), into(a, first, j), -1});
                 kernel.add_product(
                     {tail.size, width, count, from(y, head), from(w), into(a, tail.first, j), -1});
               });
  engine.monitor.tick();
}

void clear_beside(Matrix& a, std::size_t first, std::size_t end, std::size_t last,
                  const Engine& engine) {
  const Kernel& kernel = engine.kernel;
  const std::size_t count = end - first;
  const std::size_t width = last - end;
  Matrix columns(width, count);
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < count; ++i) columns(j, i) = a(first + i, end + j);
  }
  const Panel panel(std::move(columns), kernel);
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < count; ++i) {
      a(first + i, end + j) = j < count ? panel.upper(j, i) : 0;
    }
  }

  const Matrix y = transpose(panel.gathered(transpose(panel.v), kernel));
  const int threads = engine.threads_for(a.rows - end, width, count);
  Monitor silent;
  parallel_for(
      groups_of(task_rows, a.rows - end), threads, silent, [&](std::size_t task, std::size_t) {
        const std::size_t i = end + task * task_rows;
        const std::size_t height = std::min(task_rows, a.rows - i);
        Matrix w(height, count);
        kernel.add_product({height, count, width, from(a, i, end), from(panel.v), into(w)});
        kernel.add_product({height, width, count, from(w), from(y), into(a, i, end), -1});
      });
  engine.monitor.tick();
}

void triangulate(Matrix& a, const Engine& engine) {
  for (std::size_t first = 0; first < std::min(a.rows, a.columns); first += panel_width) {
    clear_below(a, first, std::min(first + panel_width, a.columns), engine);
  }
}

Matrix upper_triangle(const Matrix& a, std::size_t size) {
  std::vector<double> signs(std::min(size, a.rows));
  for (std::size_t i = 0; i < signs.size(); ++i) signs[i] = a(i, i) < 0 ? -1 : 1;
  Matrix upper(size, size);
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i < std::min(j + 1, a.rows); ++i) upper(i, j) = signs[i] * a(i, j);
  }
  return upper;
}

}  // namespace pacbayes
