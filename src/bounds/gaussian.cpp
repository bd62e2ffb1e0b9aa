#include "bounds/gaussian.h"

#include <algorithm>
#include <cmath>

#include "support/log_space.h"

namespace pacbayes {
namespace {

// A sum that keeps what each addition rounds away (Neumaier, 1974).
class CompensatedSum {
 public:
  void add(double term) {
    const double next = sum_ + term;
    lost_ += std::fabs(sum_) >= std::fabs(term) ? (sum_ - next) + term : (term - next) + sum_;
    sum_ = next;
  }

  double value() const { return std::isinf(sum_) ? sum_ : sum_ + lost_; }

 private:
  double sum_ = 0, lost_ = 0;
};

// Twice one parameter's part of `rest`. Where the prior is standard normal, the posterior has the
// mean `shift` and the variance 1 - gap.
double axis_term(double shift, double gap, double alpha) {
  if (alpha == 1) return shift * shift - gap;
  if (alpha == infinity) return gap > 0 ? shift * shift / gap : infinity;
  const double excess = (alpha - 1) * gap;
  if (excess <= -1) return infinity;
  return shift * shift * (alpha / (1 + excess)) - std::log1p(excess) / (alpha - 1);
}

}  // namespace

GaussianTerms gaussian_terms(const DiagonalGaussian& posterior, const DiagonalGaussian& prior,
                             std::size_t size, double alpha, double noise) {
  const auto shift = [&](std::size_t i) {
    return std::fabs(prior.root[i] * (posterior.mean[i] - prior.mean[i]));
  };
  double largest = 0;
  for (std::size_t i = 0; i < size; ++i) largest = std::max(largest, shift(i));
  // The two sums nearly cancel where the Gaussians are alike, so they need the extra digits.
  CompensatedSum rest, log_ratio;
  for (std::size_t i = 0; i < size; ++i) {
    const double spread = prior.root[i] / posterior.root[i];
    const double gap = (1 - spread) * (1 + spread);
    if (!std::isfinite(gap) || largest == infinity) return {infinity, 0};
    log_ratio.add(-std::log(spread));
    const bool is_equal = std::fabs(gap) <= noise && shift(i) <= noise * largest;
    if (alpha < infinity || !is_equal) rest.add(axis_term(shift(i), gap, alpha) / 2);
  }
  return {rest.value(), log_ratio.value()};
}

}  // namespace pacbayes
