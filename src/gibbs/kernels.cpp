#include "gibbs/kernels.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "gibbs/loss_loops.h"
#include "support/cpu.h"

namespace pacbayes {
namespace {

constexpr std::size_t tile_columns = 6;
constexpr std::size_t tile_depth = 64;
constexpr std::size_t sweep_columns = 32 * tile_columns;

// A tile of a product is `stacked` vectors high, which leaves all of its sums in registers.
template <typename Vector, std::size_t stacked>
struct Loops {
  static constexpr std::size_t lanes = sizeof(Vector) / sizeof(double);
  static constexpr std::size_t tile_rows = stacked * lanes;

  static PACBAYES_INLINE void add_vector_product(const double* x, const double* y, Vector& sum) {
    Vector a, b;
    std::memcpy(&a, x, sizeof a);
    std::memcpy(&b, y, sizeof b);
    sum += a * b;
  }

  static PACBAYES_INLINE void add_vector(double scale, const Vector& x, double* sum) {
    Vector total;
    std::memcpy(&total, sum, sizeof total);
    total += scale * x;
    std::memcpy(sum, &total, sizeof total);
  }

  static PACBAYES_INLINE double dot(const double* x, const double* y, std::size_t size) {
    Vector sums[4] = {};
    std::size_t i = 0;
    for (; i + 4 * lanes <= size; i += 4 * lanes) {
      PACBAYES_UNROLL
      for (std::size_t v = 0; v < 4; ++v) {
        add_vector_product(x + i + v * lanes, y + i + v * lanes, sums[v]);
      }
    }
    for (; i + lanes <= size; i += lanes) add_vector_product(x + i, y + i, sums[0]);
    const Vector total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    double sum = 0;
    for (; i < size; ++i) sum += x[i] * y[i];
    PACBAYES_UNROLL
    for (std::size_t lane = 0; lane < lanes; ++lane) sum += total[lane];
    return sum;
  }

  static PACBAYES_INLINE void add_multiple(double scale, const double* x, double* sum,
                                           std::size_t size) {
    std::size_t i = 0;
    for (; i + lanes <= size; i += lanes) {
      Vector values;
      std::memcpy(&values, x + i, sizeof values);
      add_vector(scale, values, sum + i);
    }
    for (; i < size; ++i) sum[i] += scale * x[i];
  }

  // A product of at most one tile, whose left factor is in `strip`. Columns that it lacks repeat
  // its last, and are thrown away.
  static PACBAYES_INLINE void add_tile(const Vector* strip, const Product& tile) {
    const double* right[tile_columns];
    Vector sums[tile_columns][stacked];
    PACBAYES_UNROLL
    for (std::size_t j = 0; j < tile_columns; ++j) {
      const std::size_t column = std::min(j, tile.columns - 1);
      right[j] = tile.right.first + column * tile.right.stride;
      PACBAYES_UNROLL
      for (std::size_t v = 0; v < stacked; ++v) {
        sums[j][v] = Vector{};
        __builtin_prefetch(tile.sum.first + column * tile.sum.stride +
                           std::min(v * lanes, tile.rows - 1));
      }
    }
    for (std::size_t k = 0; k < tile.depth; ++k) {
      PACBAYES_UNROLL
      for (std::size_t j = 0; j < tile_columns; ++j) {
        PACBAYES_UNROLL
        for (std::size_t v = 0; v < stacked; ++v)
          sums[j][v] += strip[k * stacked + v] * right[j][k];
      }
    }
    PACBAYES_UNROLL
    for (std::size_t j = 0; j < tile_columns; ++j) {
      if (j >= tile.columns) break;
      double* sum = tile.sum.first + j * tile.sum.stride;
      PACBAYES_UNROLL
      for (std::size_t v = 0; v < stacked; ++v) {
        const Vector values = sums[j][v];
        if ((v + 1) * lanes <= tile.rows) {
          add_vector(tile.scale, values, sum + v * lanes);
        } else {
          for (std::size_t i = v * lanes; i < tile.rows; ++i) {
            sum[i] += tile.scale * values[i - v * lanes];
          }
        }
      }
    }
  }

  // Copies a left factor of at most one tile's rows and depth, with zeros for the rows it lacks.
  static PACBAYES_INLINE void fill_strip(const Product& tile, Vector* strip) {
    for (std::size_t k = 0; k < tile.depth; ++k) {
      const double* column = tile.left.first + k * tile.left.stride;
      Vector* out = strip + k * stacked;
      if (tile.rows == tile_rows) {
        PACBAYES_UNROLL
        for (std::size_t v = 0; v < stacked; ++v) {
          Vector values;
          std::memcpy(&values, column + v * lanes, sizeof values);
          out[v] = values;
        }
      } else {
        std::memset(out, 0, tile_rows * sizeof(double));
        std::memcpy(out, column, tile.rows * sizeof(double));
      }
    }
  }

  // The strip stays in the first cache while it meets a sweep of columns, which stay in the second.
  static PACBAYES_INLINE void add_product(const Product& whole) {
    Vector strip[tile_depth * stacked];
    Product tile = whole;
    for (std::size_t start = 0; start < whole.columns; start += sweep_columns) {
      const std::size_t end = std::min(start + sweep_columns, whole.columns);
      for (std::size_t k = 0; k < whole.depth; k += tile_depth) {
        tile.depth = std::min(tile_depth, whole.depth - k);
        for (std::size_t i = 0; i < whole.rows; i += tile_rows) {
          tile.rows = std::min(tile_rows, whole.rows - i);
          tile.left.first = whole.left.first + i + k * whole.left.stride;
          fill_strip(tile, strip);
          for (std::size_t j = start; j < end; j += tile_columns) {
            tile.columns = std::min(tile_columns, end - j);
            tile.right.first = whole.right.first + k + j * whole.right.stride;
            tile.sum.first = whole.sum.first + i + j * whole.sum.stride;
            add_tile(strip, tile);
          }
        }
      }
    }
  }
};

// Defines `name`_kernel, of vectors of `bytes` bytes, with the function attribute `target`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PACBAYES_KERNEL(name, target, bytes, stacked)                                             \
  using name##_vector = double __attribute__((vector_size(bytes)));                               \
  using name##_bits = std::uint64_t __attribute__((vector_size(bytes)));                          \
  target double name##_dot(const double* x, const double* y, std::size_t size) {                  \
    return Loops<name##_vector, stacked>::dot(x, y, size);                                        \
  }                                                                                               \
  target void name##_add_multiple(double scale, const double* x, double* sum, std::size_t size) { \
    Loops<name##_vector, stacked>::add_multiple(scale, x, sum, size);                             \
  }                                                                                               \
  target void name##_add_product(const Product& product) {                                        \
    Loops<name##_vector, stacked>::add_product(product);                                          \
  }                                                                                               \
  target void name##_add_losses(Link link, const std::vector<LossTerm>& terms,                    \
                                const double* scores, double* losses) {                           \
    LossLoops<name##_vector, name##_bits>::add_losses(link, terms, scores, losses);               \
  }                                                                                               \
  target void name##_invert_link(Link link, double* scores, std::size_t bundles) {                \
    LossLoops<name##_vector, name##_bits>::invert_link(link, scores, bundles);                    \
  }                                                                                               \
  constexpr Kernel name##_kernel{#name,                                                           \
                                 name##_dot,                                                      \
                                 name##_add_multiple,                                             \
                                 name##_add_product,                                              \
                                 name##_add_losses,                                               \
                                 name##_invert_link};
// NOLINTEND(bugprone-macro-parentheses)

PACBAYES_KERNEL(portable, , 16, 2)
#ifdef PACBAYES_AVX
PACBAYES_KERNEL(avx2, __attribute__((target("avx2,fma"))), 32, 2)
PACBAYES_KERNEL(avx512, __attribute__((target("avx512f,fma"))), 64, 4)
#endif

}  // namespace

std::vector<Kernel> matrix_kernels() {
  std::vector<Kernel> kernels;
#ifdef PACBAYES_AVX
  if (__builtin_cpu_supports("fma")) {
    if (__builtin_cpu_supports("avx512f")) kernels.push_back(avx512_kernel);
    if (__builtin_cpu_supports("avx2")) kernels.push_back(avx2_kernel);
  }
#endif
  kernels.push_back(portable_kernel);
  return kernels;
}

}  // namespace pacbayes
