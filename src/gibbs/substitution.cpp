#include "gibbs/substitution.h"

#include <algorithm>

#include "support/groups.h"
#include "support/parallel.h"

namespace pacbayes {
namespace {

constexpr std::size_t step_columns = 48;

// The rows of one task, which should stay in the cache.
std::size_t task_rows(std::size_t columns) { return columns > 256 ? 128 : 512; }

bool is_nonzero(double value) { return value != 0; }

// Divides the `block` by `upper`, in place.
void substitute(Matrix& block, const Matrix& upper, const Kernel& kernel) {
  const auto nonzero = std::find_if(block.values.begin(), block.values.end(), is_nonzero);
  const std::size_t start = static_cast<std::size_t>(nonzero - block.values.begin()) / block.rows;
  for (std::size_t first = start; first < block.columns; first += step_columns) {
    const std::size_t end = std::min(first + step_columns, block.columns);
    kernel.add_product({block.rows, end - first, first - start, from(block, 0, start),
                        from(upper, start, first), into(block, 0, first), -1});
    for (std::size_t j = first; j < end; ++j) {
      double* column = block.column(j);
      for (std::size_t k = first; k < j; ++k) {
        kernel.add_multiple(-upper(k, j), block.column(k), column, block.rows);
      }
      const double inverse = 1 / upper(j, j);
      for (std::size_t i = 0; i < block.rows; ++i) column[i] *= inverse;
    }
  }
}

// Calls use(first, block) for each block of rows of the quotient, where `first` is its first row.
template <typename Use>
void for_each_block(const RowReader& a, std::size_t rows, const Matrix& upper, const Engine& engine,
                    const Use& use) {
  const std::size_t height = task_rows(upper.columns);
  parallel_for(groups_of(height, rows), engine.threads, engine.monitor,
               [&](std::size_t task, std::size_t) {
                 Matrix block = a(task * height, std::min(height, rows - task * height));
                 substitute(block, upper, engine.kernel);
                 use(task * height, block);
               });
}

RowReader identity_rows(std::size_t size) {
  return [size](std::size_t first, std::size_t count) {
    Matrix block(count, size);
    for (std::size_t i = 0; i < count; ++i) block(i, first + i) = 1;
    return block;
  };
}

}  // namespace

RowReader rows_of(const Matrix& a, std::size_t columns) {
  return [&a, columns](std::size_t first, std::size_t count) {
    Matrix block(count, columns);
    for (std::size_t j = 0; j < columns; ++j) {
      std::copy_n(from(a, first, j).first, count, block.column(j));
    }
    return block;
  };
}

Matrix quotient(const RowReader& a, std::size_t rows, const Matrix& upper, const Engine& engine) {
  Matrix result(rows, upper.columns);
  for_each_block(a, rows, upper, engine,
                 [&](std::size_t first, const Matrix& block) { place(result, first, block); });
  return result;
}

void quotient_squares(const RowReader& a, std::size_t rows, const Matrix& upper, double* out,
                      const Engine& engine) {
  for_each_block(a, rows, upper, engine, [out](std::size_t first, const Matrix& block) {
    const std::vector<double> squares = row_squares(block);
    std::copy(squares.begin(), squares.end(), out + first);
  });
}

Matrix covariance_of(const Matrix& root, const Engine& engine) {
  const std::size_t size = root.columns;
  const Matrix inverse = quotient(identity_rows(size), size, root, engine);
  Matrix result(size, size);
  parallel_for(groups_of(step_columns, size), engine.threads, engine.monitor,
               [&](std::size_t task, std::size_t) {
                 const std::size_t first = task * step_columns;
                 const std::size_t end = std::min(first + step_columns, size);
                 const Matrix right = transpose(rows_of(inverse, size)(first, end - first));
                 engine.kernel.add_product({end, end - first, size - first, from(inverse, 0, first),
                                            from(right, first), into(result, 0, first)});
                 for (std::size_t i = 0; i < end; ++i) {
                   for (std::size_t j = std::max(first, i); j < end; ++j)
                     result(j, i) = result(i, j);
                 }
               });
  return result;
}

std::size_t height_of(const Matrix& a) {
  std::size_t height = 0;
  for (std::size_t j = a.columns; j-- > 0;) {
    std::size_t i = a.rows;
    while (i > height && a(i - 1, j) == 0) --i;
    height = i;
  }
  return height;
}

}  // namespace pacbayes
