#ifndef PACBAYES_SUPPORT_VECTOR_MATH_H
#define PACBAYES_SUPPORT_VECTOR_MATH_H

#include <cstddef>

#include "support/cpu.h"

namespace pacbayes {

// Exponentials and logarithms in each lane of a Vector of doubles, whose Bits are 64-bit integers.
// Vectors go by reference, since the way to pass them by value depends on the target.
template <typename Vector, typename Bits>
struct VectorMath {
  // Adding this rounds to a whole number, and leaves that plus the exponent's bias in the low bits.
  static constexpr double rounder = 0x1.8p52 + 1023;
  static constexpr double log_two = 0.69314718055994530942;

  // Even and odd powers are summed apart, which halves the wait for each step's result.
  template <std::size_t size>
  static PACBAYES_INLINE void polynomial(const double (&c)[size], const Vector& x, Vector& sum) {
    static_assert(size % 2 == 0);
    const Vector square = x * x;
    Vector even = square * c[size - 2] + c[size - 4];
    Vector odd = square * c[size - 1] + c[size - 3];
    PACBAYES_UNROLL
    for (std::size_t k = size - 4; k > 0; k -= 2) {
      even = even * square + c[k - 2];
      odd = odd * square + c[k - 1];
    }
    sum = even + odd * x;
  }

  // exp(x) = power (1 + rest), for x <= 710. The power of two is 0 from about -708.7 down.
  static PACBAYES_INLINE void split_exp(const Vector& x, Vector& power, Vector& rest) {
    static constexpr double series[] = {1,           1. / 2,       1. / 6,        1. / 24,
                                        1. / 120,    1. / 720,     1. / 5040,     1. / 40320,
                                        1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600};
    const Vector least = Vector{} - 709;
    const Vector bounded = x < least ? least : x;
    const Vector rounded = bounded * (1 / log_two) + rounder;
    const Vector whole = rounded - rounder;
    // The first part of ln 2 is short enough for an exact product.
    const Vector left = bounded - whole * 0x1.62e42feep-1 - whole * 0x1.a39ef35793c76p-33;
    polynomial(series, left, rest);
    rest *= left;
    power = reinterpret_cast<Vector>(reinterpret_cast<Bits>(rounded) << 52);
  }

  // Adds `weight` times ln(1 + x), for x in [0, 1e307], by the series of the inverse tanh.
  static PACBAYES_INLINE void add_log1p(double weight, const Vector& x, Vector& sum) {
    static constexpr double series[] = {2,       2. / 3,  2. / 5,  2. / 7,  2. / 9,
                                        2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19};
    const Bits exponent = reinterpret_cast<Bits>((1 + x) * 1.4142135623730951) >> 52;
    const auto shrink = reinterpret_cast<Vector>((2046 - exponent) << 52);
    const Vector whole = reinterpret_cast<Vector>(exponent | 0x4338000000000000) - rounder;
    const Vector left = x * shrink + (shrink - 1);
    const Vector ratio = left / (2 + left);
    Vector factor;
    polynomial(series, ratio * ratio, factor);
    sum += weight * (whole * log_two + ratio * factor);
  }
};

}  // namespace pacbayes

#endif
