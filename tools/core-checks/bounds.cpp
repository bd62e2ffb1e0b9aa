#include <algorithm>
#include <cmath>

#include "bounds/gaussian.h"
#include "bounds/kl.h"
#include "bounds/supremum.h"
#include "check.h"
#include "support/log_space.h"

namespace pacbayes {
namespace {

// Between Gaussians whose parameters are all alike, against a standard normal posterior.
double divergence(std::size_t size, double prior_mean, double prior_root, double alpha) {
  const std::vector<double> zeros(size), ones(size, 1);
  const std::vector<double> means(size, prior_mean), roots(size, prior_root);
  const GaussianTerms terms =
      gaussian_terms({zeros.data(), ones.data()}, {means.data(), roots.data()}, size, alpha, 0);
  return terms.rest + terms.log_ratio;
}

// For a root of 1 + d, the KL of one parameter is d + d^2 / 2 - ln(1 + d), whose series does not
// cancel. Each part is rounded at the size of d, and adding a million of them must lose no more.
const Check gaussians("the divergence of Gaussians", [] {
  constexpr std::size_t size = 1000000;
  for (const double root : {1 + 1e-5, 1 - 1e-6, 1 + 1e-9, 1 - 1e-12}) {
    const double d = root - 1;
    expect_near(divergence(size, 0, root, 1), size * d * d * (1 - d / 3 + d * d / 4),
                4 * epsilon * size * std::fabs(d), "near twins");
  }
  expect_near(divergence(3, 2, 0.5, 1), 3 * (0.125 + std::log(2.0)), 1e-14, "KL");
  expect_near(divergence(3, 2, 1, 2), 12, 1e-14, "order 2");
  expect_near(divergence(3, 0, 2, 2), infinity, 0, "a prior that is too narrow");
  expect_near(divergence(5, 1e154, 1, 1), infinity, 0, "a sum that overflows");
});

double plain_kl(double q, double p) {
  return (q > 0 ? q * std::log(q / p) : 0) + (q < 1 ? (1 - q) * std::log((1 - q) / (1 - p)) : 0);
}

// The last p on the way from q to `end` that is within the budget.
double bisect_kl(double q, double budget, double end) {
  double inside = q;
  for (int step = 0; step < 200; ++step) {
    const double middle = (inside + end) / 2;
    (plain_kl(q, middle) <= budget ? inside : end) = middle;
  }
  return inside;
}

const Check inverses("the inverse of kl", [] {
  for (const double q : {0.0, 1e-9, 0.01, 0.3, 0.5, 0.9, 0.999, 1.0}) {
    for (const double budget : {1e-6, 1e-3, 0.1, 1.0, 20.0}) {
      const double upper = kl_inverse_upper(q, budget), lower = kl_inverse_lower(q, budget);
      expect_near(upper, bisect_kl(q, budget, 1), 1e-12, "upper");
      expect_near(lower, bisect_kl(q, budget, 0), 1e-12, "lower");
      expect(upper == 1 || kl_bernoulli(q, upper) >= budget, "upper is rounded up");
      expect(lower == 0 || kl_bernoulli(q, lower) >= budget, "lower is rounded down");
    }
  }
});

// ln M(r), from every term.
double plain_log_moment(int n, Comparator::Type type, Theorem theorem, double r) {
  double sum = 0, chance = std::pow(1 - r, n);
  for (int k = 0; k <= n; ++k) {
    const double q = static_cast<double>(k) / n;
    const double d = type == Comparator::Type::kl          ? plain_kl(q, r)
                     : type == Comparator::Type::quadratic ? 2 * (q - r) * (q - r)
                                                           : r - q;
    sum +=
        chance * (theorem.alpha == 1 ? std::exp(theorem.lambda * d)
                                     : std::pow(std::fabs(d), theorem.alpha / (theorem.alpha - 1)));
    chance *= (n - k) / (k + 1.0) * r / (1 - r);
  }
  return std::log(sum);
}

void check_supremum(int n, Comparator::Type type, Theorem theorem) {
  // Each grid lies around the best point of the one before.
  double wanted = -infinity, best = 0.5, reach = 0.4995;
  for (int grid = 0; grid < 3; ++grid) {
    const double centre = best;
    for (int i = -250; i <= 250; ++i) {
      const double r = std::clamp(centre + reach * i / 250, 0.0005, 0.9995);
      const double value = plain_log_moment(n, type, theorem, r);
      if (value > wanted) best = r;
      wanted = std::max(wanted, value);
    }
    reach /= 250;
  }
  Comparator comparator;
  comparator.type = type;
  Monitor monitor;
  const double found = binomial_supremum(n, comparator, theorem, monitor).log_value;
  const std::string what = "n = " + std::to_string(n) + ", alpha " + std::to_string(theorem.alpha);
  expect_near(found, wanted, 1e-6, what);
  expect(found >= wanted - 1e-13, what + " is too small");
}

const Check suprema("the binomial supremum", [] {
  for (const int n : {7, 80}) {
    for (const auto type :
         {Comparator::Type::kl, Comparator::Type::quadratic, Comparator::Type::linear}) {
      check_supremum(n, type, {1, 1.0 * n});
      check_supremum(n, type, {2, 1});
      check_supremum(n, type, {1.5, 1});
    }
  }
});

}  // namespace
}  // namespace pacbayes
