#include "bounds/binomial.h"

#include <array>
#include <cmath>
#include <cstddef>

namespace pacbayes {
namespace {

constexpr double pi = 3.141592653589793;
constexpr std::size_t tabled = 512;

double stirling_series(double k) {
  const double inverse = 1 / k;
  const double square = inverse * inverse;
  return inverse * (1.0 / 12 - square * (1.0 / 360 - square * (1.0 / 1260)));
}

// ln k! - (k ln k - k + ln(2 pi k) / 2), for k >= 1.
double stirling_error(double k) {
  static const std::array<double, tabled> table = [] {
    std::array<double, tabled> errors{};
    double error = stirling_series(tabled);
    for (std::size_t i = tabled - 1; i >= 1; --i) {
      const double count = static_cast<double>(i);
      error += (count + 0.5) * std::log1p(1 / count) - 1;
      errors[i] = error;
    }
    return errors;
  }();
  return k < tabled ? table[static_cast<std::size_t>(k)] : stirling_series(k);
}

}  // namespace

double log_binomial_peak(double k, double n) {
  if (k == 0 || k == n) return 0;
  return stirling_error(n) - stirling_error(k) - stirling_error(n - k) -
         0.5 * std::log(2 * pi * k * (n - k) / n);
}

// xi(n) - 1 is Ramanujan's Q function: the sum of n! / ((n - k)! n^k) over k >= 1.
double log_xi(double n) {
  // The asymptotic series, cut before a negative term.
  double xi = std::sqrt(pi * n / 2) + 2.0 / 3 + std::sqrt(pi / (2 * n)) / 12;
  if (n <= 1e6) {
    xi = 1;
    double term = 1;
    for (int k = 1; term > 1e-20; ++k) {
      xi += term;
      term *= (n - k) / n;
    }
  }
  return std::log(xi) + 1e-15 * std::sqrt(std::fmin(n, 1e6)) + 1e-14;
}

}  // namespace pacbayes
