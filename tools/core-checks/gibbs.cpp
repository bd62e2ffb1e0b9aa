#include <cmath>

#include "check.h"
#include "gibbs/householder.h"
#include "gibbs/kernels.h"

namespace pacbayes {
namespace {

Matrix random_matrix(std::size_t rows, std::size_t columns) {
  Matrix a(rows, columns);
  a.values = random_values(rows * columns);
  return a;
}

// Starting one value in leaves no vector aligned, and the values around must stay as they are.
const Check vectors("dot products and multiples", [] {
  for (const Kernel& kernel : matrix_kernels()) {
    for (std::size_t size = 0; size < 80; ++size) {
      const std::vector<double> x = random_values(size + 2), y = random_values(size + 2);
      std::vector<double> found = y, wanted = y;
      double dot = 0;
      for (std::size_t i = 1; i <= size; ++i) {
        dot += x[i] * y[i];
        wanted[i] += 0.3 * x[i];
      }
      expect_near(kernel.dot(&x[1], &y[1], size), dot, 1e-13, kernel.name);
      kernel.add_multiple(0.3, &x[1], &found[1], size);
      for (std::size_t i = 0; i < y.size(); ++i) {
        expect_near(found[i], wanted[i], 1e-15, kernel.name);
      }
    }
  }
});

void check_product(const Kernel& kernel, std::size_t rows, std::size_t columns, std::size_t depth) {
  const Matrix left = random_matrix(rows + 1, depth), right = random_matrix(depth + 3, columns);
  Matrix found = random_matrix(rows + 2, columns + 1), wanted = found;
  kernel.add_product({rows, columns, depth, from(left, 1), from(right, 3), into(found, 1), -0.7});
  for (std::size_t j = 0; j < columns; ++j) {
    for (std::size_t k = 0; k < depth; ++k) {
      for (std::size_t i = 1; i <= rows; ++i) wanted(i, j) -= 0.7 * left(i, k) * right(k + 3, j);
    }
  }
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    expect_near(found.values[i], wanted.values[i], 1e-13, kernel.name);
  }
}

// The sizes lie on both sides of those of a tile and a sweep.
const Check products("matrix products", [] {
  for (const Kernel& kernel : matrix_kernels()) {
    for (const std::size_t rows : {1, 3, 4, 8, 13, 32, 45}) {
      for (const std::size_t columns : {1, 6, 11, 193}) {
        for (const std::size_t depth : {1, 64, 67}) check_product(kernel, rows, columns, depth);
      }
    }
  }
});

const Check factors("QR, on one thread and on two", [] {
  const Matrix a = random_matrix(700, 150), wanted = triangle_of(a);
  Monitor monitor;
  for (const Kernel& kernel : matrix_kernels()) {
    Matrix one = a, two = a;
    triangulate(one, {kernel, 1, monitor});
    triangulate(two, {kernel, 2, monitor});
    expect(one.values == two.values, kernel.name);
    const Matrix found = upper_triangle(one, a.columns);
    for (std::size_t i = 0; i < found.values.size(); ++i) {
      expect_near(found.values[i], wanted.values[i], 1e-12, kernel.name);
    }
  }
});

double plain_mean(Link link, double x) {
  if (link == Link::log) return std::exp(x);
  return link == Link::logit ? 1 / (1 + std::exp(-x)) : std::erfc(-x / std::sqrt(2.0)) / 2;
}

double plain_loss(Link link, const LossTerm& term, double score) {
  const double x = term.sign * score + term.shift;
  if (link == Link::log) return term.weight > 0 ? term.weight * (std::expm1(x) - x) : std::exp(x);
  return -term.weight * (x > 0 ? std::log1p(-plain_mean(link, -x)) : std::log(plain_mean(link, x)));
}

void check_link(const Kernel& kernel, Link link, double reach) {
  constexpr std::size_t rows = 50;
  const std::vector<double> scores = random_values(rows * bundle_draws, reach);
  // A run of one weight, longer than shares a logarithm, and then weights that change.
  std::vector<LossTerm> terms;
  for (std::size_t t = 0; t < rows; ++t) {
    terms.push_back({7 * t % rows, link != Link::log && t % 3 == 0 ? -1.0 : 1.0,
                     static_cast<double>(t % 5) / 8, t < 37 ? 1 : static_cast<double>(t % 4)});
  }
  std::vector<double> losses(bundle_draws, 1), means = scores;
  kernel.add_losses(link, terms, scores.data(), losses.data());
  for (std::size_t d = 0; d < bundle_draws; ++d) {
    double wanted = 1;
    for (const LossTerm& term : terms) {
      wanted += plain_loss(link, term, scores[term.row * bundle_draws + d]);
    }
    expect_near(losses[d], wanted, 1e-12 * wanted, std::string(kernel.name) + ", a loss");
  }
  const double tolerance = link == Link::probit ? 1e-12 : 1e-14;
  kernel.invert_link(link, means.data(), rows);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double wanted = plain_mean(link, scores[i]);
    expect_near(means[i], wanted, tolerance * wanted, std::string(kernel.name) + ", a mean");
  }
}

const Check links("losses and links", [] {
  for (const Kernel& kernel : matrix_kernels()) {
    for (const Link link : {Link::logit, Link::probit, Link::log}) {
      for (const double reach : {0.01, 3.0, 30.0}) check_link(kernel, link, reach);
    }
  }
});

}  // namespace
}  // namespace pacbayes
