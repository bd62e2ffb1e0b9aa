#include "voters/logistic_sums.h"

#include <cstdint>
#include <cstring>

#include "support/vector_math.h"

namespace pacbayes::voters {
namespace {

template <typename Vector, typename Bits>
PACBAYES_INLINE void add_sums(const LogisticRows* rows, std::size_t count, double scale,
                              double shift, double* sums) {
  using Math = VectorMath<Vector, Bits>;
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(double);
  const Vector zero{};
  Vector parts[logistic_sums] = {};
  for (std::size_t i = 0; i < count * LogisticRows::size; i += lanes) {
    const LogisticRows& row = rows[i / LogisticRows::size];
    const std::size_t at = i % LogisticRows::size;
    Vector lead, sign, doubt, weight, power, rest;
    std::memcpy(&lead, &row.lead[at], sizeof lead);
    std::memcpy(&sign, &row.sign[at], sizeof sign);
    std::memcpy(&doubt, &row.doubt[at], sizeof doubt);
    std::memcpy(&weight, &row.weight[at], sizeof weight);
    const Vector margin = sign * (scale * lead + shift);
    const auto size = reinterpret_cast<Vector>(reinterpret_cast<Bits>(margin) << 1 >> 1);
    Math::split_exp(-size, power, rest);
    const Vector odds = power + power * rest;
    const Vector likelier = 1 / (1 + odds);
    Vector loss = 0.5 * (size - margin);
    Math::add_log1p(1, odds, loss);
    const Vector slope = weight * sign * (doubt - (margin > 0 ? odds * likelier : likelier));
    const Vector curvature = weight * odds * likelier * likelier;
    parts[doubted_loss] += weight * (loss + doubt * margin);
    parts[plain_loss] += weight * loss;
    parts[wrong_weight] += margin > 0 ? zero : weight;
    parts[shift_slope] += slope;
    parts[scale_slope] += slope * lead;
    parts[shift_curvature] += curvature;
    parts[cross_curvature] += curvature * lead;
    parts[scale_curvature] += curvature * lead * lead;
  }
  for (std::size_t i = 0; i < logistic_sums * lanes; ++i)
    sums[i / lanes] += parts[i / lanes][i % lanes];
}

#ifdef PACBAYES_AVX
__attribute__((target("avx2,fma"))) void add_avx2(const LogisticRows* rows, std::size_t count,
                                                  double scale, double shift, double* sums) {
  using Vector = double __attribute__((vector_size(32)));
  using Bits = std::uint64_t __attribute__((vector_size(32)));
  add_sums<Vector, Bits>(rows, count, scale, shift, sums);
}
#endif

}  // namespace

void add_logistic_sums(const LogisticRows* rows, std::size_t count, double scale, double shift,
                       double* sums) {
#ifdef PACBAYES_AVX
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return add_avx2(rows, count, scale, shift, sums);
  }
#endif
  using Vector = double __attribute__((vector_size(16)));
  using Bits = std::uint64_t __attribute__((vector_size(16)));
  add_sums<Vector, Bits>(rows, count, scale, shift, sums);
}

}  // namespace pacbayes::voters
