// With M(t) = prod (1 - t weight)^-count, the chance is Im(integral of M(t) / t) / pi along any
// path from a point between the pole at 0 and the next one, up through the upper half plane.
// The path leaves the saddle point vertically and then runs downhill. Staying vertical would give
// the same value, but where a few terms outweigh millions it would swing for millions of turns.

#include "bounds/gamma_sum.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <stdexcept>

namespace pacbayes {
namespace {

using Complex = std::complex<double>;

constexpr double pi = 3.14159265358979323846;

// std::log() takes many times as long near the unit circle, for digits that are lost here anyway.
Complex quick_log(Complex z) { return {std::log(std::norm(z)) / 2, std::arg(z)}; }

// Kahan's sum, for terms that nearly cancel.
class CarefulSum {
 public:
  void add(double term) {
    const double adjusted = term - lost_;
    const double next = sum_ + adjusted;
    lost_ = (next - sum_) - adjusted;
    sum_ = next;
  }
  double value() const { return sum_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

// Where M(t) / t is least on (0, pole), to a twentieth of its `width` there.
struct Saddle {
  double point;
  double width;
};

Saddle find_saddle(const std::vector<GammaTerm>& terms, double pole) {
  double mean = 0, variance = 0;
  for (const GammaTerm& term : terms) {
    mean += term.count * term.weight;
    variance += term.count * term.weight * term.weight;
  }
  const double root = std::sqrt(mean * mean + 4 * variance);
  double t = std::min(mean > 0 ? 2 / (root + mean) : (root - mean) / (2 * variance), pole / 2);
  for (double low = 0, high = pole;;) {
    double slope = -1 / t, curvature = slope * slope;
    for (const GammaTerm& term : terms) {
      const double tilted = term.weight / (1 - t * term.weight);
      slope += term.count * tilted;
      curvature += term.count * tilted * tilted;
    }
    const double width = 1 / std::sqrt(curvature);
    (slope > 0 ? high : low) = t;
    if (std::fabs(slope) * width < 0.05 || high - low < 1e-14 * high) return {t, width};
    t -= slope / curvature;
    if (!(t > low && t < high * (1 - 1e-15))) t = (low + high) / 2;
  }
}

// The integrand at `saddle.point + saddle.width * s`, over its value at s = 0: a product of factors
// (1 - s w)^-count with sum(count w^2) = 1. So at most 1600 of them have |s w| > 1/4 anywhere in
// |s| < 10, and one power series stands for all the others.
class Integrand {
 public:
  Integrand(const std::vector<GammaTerm>& terms, const Saddle& saddle)
      : terms_(terms), saddle_(saddle) {
    expand(10);
  }

  // Makes the other methods valid up to |s| = radius.
  void reach(double radius) {
    if (radius > radius_) expand(3 * radius);
  }

  Complex value(Complex s) const {
    const Complex scaled = s / radius_;
    Complex exponent = 0, product = 1;
    for (int k = order_; k > 0; --k) exponent = (exponent + powers_[k] / k) * scaled;
    for (const GammaTerm& term : near_) {
      const Complex x = -s * term.weight;
      if (term.count > 1) {
        exponent -= term.count * quick_log(1.0 + x);
        continue;
      }
      product *= 1.0 + x;
      if (std::fabs(product.real()) + std::fabs(product.imag()) > 1e100) {
        exponent -= std::log(product);
        product = 1;
      }
    }
    return std::exp(exponent) / product;
  }

  // A step from `s` down the steepest slope, short enough for the quadrature rule: it goes at most
  // 0.6 of the way to any pole, and the logarithm falls by about 4 at most. It always leads away
  // from the real axis, since every term of the slope has a positive imaginary part.
  Complex downhill(Complex s) const {
    Complex slope = 0;
    for (int k = order_; k > 0; --k) slope = slope * (s / radius_) + powers_[k] / radius_;
    double curvature = powers_[2] / std::pow(radius_ - std::abs(s) / 4, 2);
    for (const GammaTerm& term : near_) {
      const Complex factor = 1.0 - s * term.weight;
      const double scale = term.count * term.weight / std::norm(factor);
      slope += scale * std::conj(factor);
      curvature += scale * term.weight;
    }
    const double steepness = std::abs(slope);
    return -std::conj(slope) / steepness * std::min(0.6 / std::sqrt(curvature), 4 / steepness);
  }

 private:
  static constexpr int max_order = 31;

  void expand(double radius) {
    radius_ = radius;
    near_.clear();
    powers_.fill(0);
    order_ = 2;
    CarefulSum linear;
    const auto add = [&](double weight, double count) {
      const double x = weight * radius;
      if (std::fabs(x) > 0.25) return near_.push_back({weight, count});
      linear.add(count * x);
      double power = count * x * x;
      // What is left out is under 1e-17 of this factor's share of the second power.
      const double least = 1e-17 * power;
      int k = 2;
      for (; k <= max_order && std::fabs(power) > least; ++k, power *= x) powers_[k] += power;
      order_ = std::max(order_, k - 1);
    };
    add(-saddle_.width / saddle_.point, 1);
    for (const GammaTerm& term : terms_) {
      add(saddle_.width * term.weight / (1 - saddle_.point * term.weight), term.count);
    }
    powers_[1] = linear.value();
  }

  const std::vector<GammaTerm>& terms_;
  Saddle saddle_;
  double radius_ = 0;
  std::vector<GammaTerm> near_;
  std::array<double, max_order + 1> powers_{};  // Sums of count (w radius)^k over the others.
  int order_ = 2;
};

// Gauss and Legendre's rule of 12 points, on the segment from `from` to `from + step`.
Complex integrate(const Integrand& integrand, Complex from, Complex step) {
  static constexpr std::array<std::array<double, 2>, 6> rule = {
      {{0.1252334085114689155, 0.2491470458134027850},
       {0.3678314989981801938, 0.2334925365383548088},
       {0.5873179542866174473, 0.2031674267230659217},
       {0.7699026741943046870, 0.1600783285433462263},
       {0.9041172563704748567, 0.1069393259953184310},
       {0.9815606342467192507, 0.0471753363865118272}}};
  const Complex half = step / 2.0, middle = from + half;
  Complex sum = 0;
  for (const auto& [node, weight] : rule) {
    sum += weight * (integrand.value(middle - node * half) + integrand.value(middle + node * half));
  }
  return sum * half;
}

}  // namespace

double log_positive_chance(const std::vector<GammaTerm>& terms, Monitor& monitor,
                           std::optional<double> mark) {
  const auto [lowest, highest] = std::minmax_element(
      terms.begin(), terms.end(),
      [](const GammaTerm& x, const GammaTerm& y) { return x.weight < y.weight; });
  if (lowest->weight >= 0) return 0;
  const double pole = 1 / highest->weight;
  const Saddle saddle = find_saddle(terms, pole);
  CarefulSum chernoff;
  for (const GammaTerm& term : terms) {
    chernoff.add(-term.count * std::log1p(-saddle.point * term.weight));
  }
  // The saddle point's own estimate is seldom too high by a tenth.
  const double rough = chernoff.value() + std::log(saddle.width / saddle.point / std::sqrt(2 * pi));
  const bool is_far = mark && (chernoff.value() < *mark || rough > *mark + 0.1);
  if (is_far || chernoff.value() < -1000) return chernoff.value();

  Integrand integrand(terms, saddle);
  Complex s = 0, step(0, 1);
  double area = 0;
  for (int segment = 0; segment < 10000; ++segment) {
    integrand.reach(std::abs(s + step));
    area += integrate(integrand, s, step).imag();
    s += step;
    // Straight up from here every factor shrinks, and those of the two poles bound what remains.
    const double rest = std::abs(integrand.value(s)) * (std::abs(s) + pole / saddle.width) * pi / 2;
    const double result =
        chernoff.value() + std::log((area + rest) * saddle.width / (pi * saddle.point));
    if (rest < 1e-13 * area || (mark && (result < *mark || rest < 1e-4 * area))) return result;
    step = integrand.downhill(s);
    monitor.tick();
  }
  throw std::runtime_error("The tail of the mean could not be computed for these values.");
}

}  // namespace pacbayes
