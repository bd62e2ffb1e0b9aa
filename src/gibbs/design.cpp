#include "gibbs/design.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <numeric>

#include "support/parallel.h"

namespace pacbayes {
namespace {

constexpr std::size_t block_rows = 512;
constexpr std::size_t most_shards = 64;
constexpr std::size_t least_shard_blocks = 16;

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

void read_column(const DesignColumn& column, std::size_t first, std::size_t count, double* out) {
  if (column.doubles != nullptr) {
    std::copy_n(column.doubles + first, count, out);
  } else if (column.integers != nullptr) {
    for (std::size_t i = 0; i < count; ++i) {
      const int value = column.integers[first + i];
      out[i] = value == INT_MIN ? std::nan("") : value;
    }
  } else {
    std::fill_n(out, count, 1.0);
  }
}

// `count` rows from `first` on, below `top` rows of zeros.
Matrix read_block(const Design& design, std::size_t first, std::size_t count, std::size_t top) {
  Matrix block(top + count, design.columns.size());
  for (std::size_t j = 0; j < block.columns; ++j) {
    read_column(design.columns[j], first, count, block.column(j) + top);
  }
  return block;
}

}  // namespace

Matrix reduce_rows(const Design& design, int threads, Monitor& monitor) {
  const std::size_t width = design.columns.size();
  // Each block is factorised with the triangle so far, so it should be the larger of the two.
  const std::size_t height = std::max(block_rows, 2 * width);
  const std::size_t blocks = std::max<std::size_t>(divide_up(design.rows, height), 1);
  const std::size_t shards = std::min(most_shards, divide_up(blocks, least_shard_blocks));
  std::vector<Matrix> triangles(shards, Matrix(width, width));
  std::atomic<std::size_t> done{0};
  std::atomic<bool> is_stopped{false};
  Monitor silent;
  parallel_for(shards, threads, silent, [&](std::size_t shard, std::size_t worker) {
    try {
      const std::size_t end = blocks * (shard + 1) / shards;
      for (std::size_t b = blocks * shard / shards; b < end && !is_stopped; ++b) {
        const std::size_t first = b * height;
        Matrix stack = read_block(design, first, std::min(height, design.rows - first), width);
        place(stack, 0, triangles[shard]);
        triangles[shard] = triangle_of(stack);
        const double share = static_cast<double>(++done) / static_cast<double>(blocks);
        if (worker == 0) monitor.tick(share);
      }
    } catch (...) {
      is_stopped = true;  // A shard can be long, so the other workers must not finish theirs.
      throw;
    }
  });
  Matrix stack(2 * width, width);
  for (std::size_t shard = 1; shard < shards; ++shard) {
    place(stack, 0, triangles[0]);
    place(stack, width, triangles[shard]);
    triangles[0] = triangle_of(stack);
    monitor.tick();
  }
  return triangles[0];
}

void linear_predictor(const Design& design, const double* weights, double* out, Monitor& monitor) {
  std::vector<double> values(8 * block_rows);
  for (std::size_t first = 0; first < design.rows; first += values.size()) {
    const std::size_t count = std::min(values.size(), design.rows - first);
    std::fill_n(out + first, count, 0.0);
    for (std::size_t j = 0; j < design.columns.size(); ++j) {
      const double weight = weights[j];
      read_column(design.columns[j], first, count, values.data());
      for (std::size_t i = 0; i < count; ++i) out[first + i] += weight * values[i];
    }
    monitor.tick();
  }
}

Matrix weigh_rows(const Design& design, const double* weights) {
  Matrix sums(1, design.columns.size());
  std::vector<double> values(8 * block_rows);
  for (std::size_t first = 0; first < design.rows; first += values.size()) {
    const std::size_t count = std::min(values.size(), design.rows - first);
    for (std::size_t j = 0; j < sums.columns; ++j) {
      read_column(design.columns[j], first, count, values.data());
      sums(0, j) +=
          std::inner_product(weights + first, weights + first + count, values.data(), 0.0);
    }
  }
  return sums;
}

void predictor_sd(const Design& design, const Matrix& root, double* out, int threads,
                  Monitor& monitor) {
  const std::size_t blocks = divide_up(design.rows, block_rows);
  parallel_for(blocks, threads, monitor, [&](std::size_t b, std::size_t) {
    const std::size_t first = b * block_rows;
    const std::size_t count = std::min(block_rows, design.rows - first);
    const std::vector<double> variances =
        row_squares(divide_right(read_block(design, first, count, 0), root));
    for (std::size_t i = 0; i < count; ++i) out[first + i] = std::sqrt(variances[i]);
  });
}

}  // namespace pacbayes
