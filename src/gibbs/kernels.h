#ifndef PACBAYES_GIBBS_KERNELS_H
#define PACBAYES_GIBBS_KERNELS_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gibbs/matrix.h"
#include "support/monitor.h"

namespace pacbayes {

// Part of a matrix that is stored by columns: its first entry, and the step between its columns.
template <typename Number>
struct Part {
  Number* first;
  std::size_t stride;
};

// The part of `a` that starts at row `i` and column `j`, to read from or to write into.
inline Part<const double> from(const Matrix& a, std::size_t i = 0, std::size_t j = 0) {
  return {a.values.data() + i + j * a.rows, a.rows};
}

inline Part<double> into(Matrix& a, std::size_t i = 0, std::size_t j = 0) {
  return {a.column(j) + i, a.rows};
}

// `sum` (rows by columns) gains `scale` times the product of `left` (rows by depth) and `right`
// (depth by columns). It must overlap neither.
struct Product {
  std::size_t rows, columns, depth;
  Part<const double> left, right;
  Part<double> sum;
  double scale = 1;
};

enum class Link : std::uint8_t { logit, probit, log };

// One term of a likelihood, at x = `sign` times the score of `row`, plus `shift`. For the log link
// it is that of a Poisson count of `weight`, whose mean is exp(x) times the count, or exp(x) for a
// count of 0. Otherwise it is that of `weight` successes.
struct LossTerm {
  std::size_t row;
  double sign, shift, weight;
};

// How many draws have their losses summed at once.
constexpr std::size_t bundle_draws = 32;

// The inner loops of factorisations and likelihoods, for one set of vector instructions. The sets
// differ in rounding alone. No alignment is needed.
struct Kernel {
  const char* name;
  double (*dot)(const double* x, const double* y, std::size_t size);
  void (*add_multiple)(double scale, const double* x, double* sum, std::size_t size);
  void (*add_product)(const Product& product);
  // `scores` has a bundle of draws for each row in turn, and `losses` an entry for each draw.
  void (*add_losses)(Link link, const std::vector<LossTerm>& terms, const double* scores,
                     double* losses);
  // Turns the scores of `bundles` bundles into chances of success, or into Poisson means.
  void (*invert_link)(Link link, double* scores, std::size_t bundles);
};

// The kernels that this processor can run, fastest first. The last is portable.
std::vector<Kernel> matrix_kernels();

// What a factorisation runs on. Work is divided by shape alone, so any number of threads gives the
// same bits.
struct Engine {
  Kernel kernel;
  int threads;
  Monitor& monitor;

  // A thread is not worth starting for a few multiplications.
  int threads_for(std::size_t rows, std::size_t columns, std::size_t depth) const {
    return rows * columns < (std::size_t{1} << 21) / (depth + 1) ? 1 : threads;
  }
};

}  // namespace pacbayes

#endif
