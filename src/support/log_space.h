#ifndef PACBAYES_SUPPORT_LOG_SPACE_H
#define PACBAYES_SUPPORT_LOG_SPACE_H

#include <cmath>
#include <limits>

namespace pacbayes {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double epsilon = std::numeric_limits<double>::epsilon();

// The logarithm of a sum, fed the logarithms of its terms. An empty sum gives -infinity.
class LogSum {
 public:
  void add(double log_term) {
    if (log_term == -infinity || peak_ == infinity) return;
    if (log_term > peak_) {
      scaled_ = scaled_ * std::exp(peak_ - log_term) + 1;
      peak_ = log_term;
    } else {
      scaled_ += std::exp(log_term - peak_);
    }
  }

  double value() const { return peak_ + std::log(scaled_); }

 private:
  double peak_ = -infinity;
  double scaled_ = 0;
};

// ln(exp(a) + exp(b)).
inline double log_add(double a, double b) {
  const double high = std::fmax(a, b);
  return std::isinf(high) ? high : high + std::log1p(std::exp(-std::fabs(a - b)));
}

}  // namespace pacbayes

#endif
