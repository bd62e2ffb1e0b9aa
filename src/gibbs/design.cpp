#include "gibbs/design.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <numeric>
#include <utility>

#include "gibbs/householder.h"
#include "gibbs/substitution.h"
#include "support/groups.h"
#include "support/parallel.h"

namespace pacbayes {
namespace {

constexpr std::size_t block_rows = 512;
constexpr std::size_t most_shards = 64;
// A shard's rows must far outnumber those of its triangle, which it keeps and must merge.
constexpr std::size_t least_shard_blocks = 16;
constexpr std::size_t least_shard_triangles = 32;

void read_column(const Design& design, std::size_t j, std::size_t first, std::size_t count,
                 double* out) {
  const DesignColumn& column = design.columns[j];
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
  if (design.scales == nullptr) return;
  for (std::size_t i = 0; i < count; ++i) out[i] *= design.scales[first + i];
}

// Copies `count` rows from `first` on into `block`, from its row `top` down, with zeros below.
void read_rows(const Design& design, std::size_t first, std::size_t count, Matrix& block,
               std::size_t top) {
  for (std::size_t j = 0; j < block.columns; ++j) {
    read_column(design, j, first, count, block.column(j) + top);
    std::fill(block.column(j) + top + count, block.column(j) + block.rows, 0.0);
  }
}

}  // namespace

Matrix read_block(const Design& design, std::size_t first, std::size_t count) {
  Matrix block(count, design.columns.size());
  read_rows(design, first, count, block, 0);
  return block;
}

Matrix merge_triangles(const Matrix& a, const Matrix& b, const Engine& engine) {
  const std::size_t height = height_of(b);
  Matrix stack(a.rows + height, a.columns);
  place(stack, 0, a);
  place(stack, a.rows, rows_of(b, b.columns)(0, height));
  triangulate(stack, engine);
  return upper_triangle(stack, a.columns);
}

Matrix reduce_rows(const Design& design, const Engine& engine) {
  const std::size_t width = design.columns.size();
  if (design.rows < width) {
    Matrix all = read_block(design, 0, design.rows);
    triangulate(all, engine);
    return upper_triangle(all, width);
  }
  const std::size_t blocks = groups_of(block_rows, design.rows);
  const std::size_t shard_rows =
      std::max(least_shard_blocks * block_rows, least_shard_triangles * width);
  const std::size_t shards = std::min(most_shards, groups_of(shard_rows, design.rows));
  std::vector<Matrix> triangles(shards);
  std::atomic<std::size_t> done{0};
  std::atomic<bool> is_stopped{false};
  Monitor silent;
  parallel_for(shards, engine.threads, silent, [&](std::size_t shard, std::size_t worker) {
    try {
      // Threads that have no shard help with the columns of one.
      const Engine own{engine.kernel, std::max(engine.threads / static_cast<int>(shards), 1),
                       worker == 0 ? engine.monitor : silent};
      // Each block is factorised below the triangle so far.
      Matrix stack(width + std::min(block_rows, design.rows), width);
      const std::size_t end = blocks * (shard + 1) / shards;
      for (std::size_t b = blocks * shard / shards; b < end && !is_stopped; ++b) {
        const std::size_t first = b * block_rows;
        read_rows(design, first, std::min(block_rows, design.rows - first), stack, width);
        triangulate(stack, own);
        const double share = static_cast<double>(++done) / static_cast<double>(blocks);
        if (worker == 0) engine.monitor.tick(share);
      }
      triangles[shard] = upper_triangle(stack, width);
    } catch (...) {
      is_stopped = true;  // A shard can be long, so the other workers must not finish theirs.
      throw;
    }
  });
  for (std::size_t shard = 1; shard < shards; ++shard) {
    triangles[0] = merge_triangles(triangles[0], triangles[shard], engine);
    engine.monitor.tick();
  }
  return std::move(triangles[0]);
}

void linear_predictor(const Design& design, const double* weights, double* out, Monitor& monitor) {
  std::vector<double> values(8 * block_rows);
  for (std::size_t first = 0; first < design.rows; first += values.size()) {
    const std::size_t count = std::min(values.size(), design.rows - first);
    std::fill_n(out + first, count, 0.0);
    for (std::size_t j = 0; j < design.columns.size(); ++j) {
      const double weight = weights[j];
      read_column(design, j, first, count, values.data());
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
      read_column(design, j, first, count, values.data());
      sums(0, j) +=
          std::inner_product(weights + first, weights + first + count, values.data(), 0.0);
    }
  }
  return sums;
}

void predictor_sd(const Design& design, const Matrix& root, double* out, const Engine& engine) {
  const auto rows = [&design](std::size_t first, std::size_t count) {
    return read_block(design, first, count);
  };
  quotient_squares(rows, design.rows, root, out, engine);
  for (std::size_t i = 0; i < design.rows; ++i) out[i] = std::sqrt(out[i]);
}

}  // namespace pacbayes
