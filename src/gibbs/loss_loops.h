#ifndef PACBAYES_GIBBS_LOSS_LOOPS_H
#define PACBAYES_GIBBS_LOSS_LOOPS_H

#include <cstddef>
#include <cstring>
#include <vector>

#include "gibbs/kernels.h"
#include "support/vector_math.h"

namespace pacbayes {

// A Kernel's links and losses, with a draw in each lane, to a relative error of about 1e-13.
template <typename Vector, typename Bits>
struct LossLoops {
  static constexpr std::size_t lanes = sizeof(Vector) / sizeof(double);
  static constexpr std::size_t vectors = bundle_draws / lanes;
  using Math = VectorMath<Vector, Bits>;

  // The loss of a success at the score x is lead + ln(1 + odds), with odds in [0, 1e16].
  template <Link link>
  static PACBAYES_INLINE void split_loss(const Vector& x, Vector& lead, Vector& odds) {
    const auto size = reinterpret_cast<Vector>(reinterpret_cast<Bits>(x) << 1 >> 1);
    Vector power, rest;
    if constexpr (link == Link::logit) {
      Math::split_exp(-size, power, rest);
      lead = 0.5 * (size - x);
      odds = power + power * rest;
    } else {
      // (a + 5) exp(a^2 / 2) Pr(Z > a) in powers of (a - 5) / (a + 5), by least squares on the
      // relative error at Chebyshev nodes.
      static constexpr double fitted[] = {
          0.76919304975005753,     -0.66538250289019596,    0.49530561597123163,
          -0.31353315666238252,    0.16502036612430288,     -0.069118638873298055,
          0.020795067446232416,    -0.002993375349675277,   -0.00079787395567498408,
          0.00054489247788609414,  -5.9357380756140153e-05, -4.9744613879826058e-05,
          1.6636328780783941e-05,  3.9495799614616295e-06,  -2.7011329338645989e-06,
          -3.0256139089057837e-07, 3.7011783520879041e-07,  1.9180647329797289e-08,
          -3.3068374511001539e-08, -8.6944993292307837e-11};
      const Vector zero{};
      const Vector half_square = 0.5 * x * x;
      // Beyond the cap, the odds are lost in the rounding of the lead.
      const Vector inverse = 1 / ((size < 1e15 ? size : zero + 1e15) + 5);
      Vector tail;
      Math::polynomial(fitted, 1 - 10 * inverse, tail);
      tail *= inverse;
      Math::split_exp(-half_square, power, rest);
      const Vector miss = x > 0 ? tail * (power + power * rest) : 1 - tail;
      lead = x > 0 ? zero : half_square;
      odds = miss / (x > 0 ? 1 - miss : tail);
    }
  }

  // Up to 16 terms of one weight share a logarithm: `excess` is the product of their 1 + odds,
  // less 1.
  template <Link link>
  static PACBAYES_INLINE void add_binomial(const std::vector<LossTerm>& terms, const double* scores,
                                           Vector* sums) {
    Vector excess[vectors] = {};
    for (std::size_t t = 0; t < terms.size(); ++t) {
      const LossTerm term = terms[t];
      PACBAYES_UNROLL
      for (std::size_t v = 0; v < vectors; ++v) {
        Vector score, lead, odds;
        std::memcpy(&score, scores + term.row * bundle_draws + v * lanes, sizeof score);
        split_loss<link>(term.sign * score + term.shift, lead, odds);
        sums[v] += term.weight * lead;
        excess[v] += odds * (1 + excess[v]);
      }
      if (t % 16 < 15 && t + 1 < terms.size() && terms[t + 1].weight == term.weight) continue;
      for (std::size_t v = 0; v < vectors; ++v) {
        Math::add_log1p(term.weight, excess[v], sums[v]);
        excess[v] = Vector{};
      }
    }
  }

  // For a count y, the loss y (exp(x) - 1 - x) keeps its digits however large y is.
  static PACBAYES_INLINE void add_poisson(const std::vector<LossTerm>& terms, const double* scores,
                                          Vector* sums) {
    const Vector most = Vector{} + 710;
    for (const LossTerm term : terms) {
      const double unit = term.weight > 0 ? term.weight : 1;
      PACBAYES_UNROLL
      for (std::size_t v = 0; v < vectors; ++v) {
        Vector x, power, rest;
        std::memcpy(&x, scores + term.row * bundle_draws + v * lanes, sizeof x);
        x += term.shift;
        Math::split_exp(x > most ? most : x, power, rest);
        power *= unit;
        sums[v] += (power - term.weight) + (power * rest - term.weight * x);
      }
    }
  }

  static PACBAYES_INLINE void add_losses(Link link, const std::vector<LossTerm>& terms,
                                         const double* scores, double* losses) {
    Vector sums[vectors] = {};
    if (link == Link::logit) add_binomial<Link::logit>(terms, scores, sums);
    if (link == Link::probit) add_binomial<Link::probit>(terms, scores, sums);
    if (link == Link::log) add_poisson(terms, scores, sums);
    for (std::size_t d = 0; d < bundle_draws; ++d) losses[d] += sums[d / lanes][d % lanes];
  }

  static PACBAYES_INLINE void invert_link(Link link, double* scores, std::size_t bundles) {
    const Vector most = Vector{} + 710;
    for (std::size_t v = 0; v < bundles * vectors; ++v) {
      Vector x, power, rest;
      std::memcpy(&x, scores + v * lanes, sizeof x);
      Vector lead = -(x > most ? most : x), odds{};
      if (link == Link::logit) split_loss<Link::logit>(x, lead, odds);
      if (link == Link::probit) split_loss<Link::probit>(x, lead, odds);
      Math::split_exp(-lead, power, rest);
      x = power * (1 + rest) / (1 + odds);
      std::memcpy(scores + v * lanes, &x, sizeof x);
    }
  }
};

}  // namespace pacbayes

#endif
