#ifndef PACBAYES_BOUNDS_MOMENT_H
#define PACBAYES_BOUNDS_MOMENT_H

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "bounds/comparator.h"
#include "bounds/theorem.h"
#include "support/log_space.h"

namespace pacbayes {

struct LogEstimate {
  double value;
  double error;  // What to add to the value to be on the safe side.
};

// M(r), the sum over k of Bin(k; n, r) times the theorem's weight of D(k / n, r).
//
// The range of k is cut into blocks. Convexity bounds a block from its two ends, which rules out
// most of the range wherever the terms that matter lie. A block that remains is summed from 17
// evenly spaced terms, or halved if those do not settle it, down to single terms. The cost
// therefore hardly grows with n.
class BinomialMoment {
 public:
  // Keeps a reference to the comparator. `n` is a whole number, at most 1e12.
  BinomialMoment(double n, const Comparator& comparator, Theorem theorem)
      : n_(n), comparator_(comparator), theorem_(theorem) {}

  // ln M(r), with each block summed to within `tolerance` of the whole.
  LogEstimate log_at(const Rate& r, double tolerance = 1e-11);

  // ln M(r) where a closed form makes it the same for every r inside (0, 1).
  std::optional<double> constant() const;

 private:
  static constexpr std::size_t strides = 16;

  struct Term {
    double k;
    double log_probability = 0;
    double log_weight = 0;

    double log() const { return log_probability + log_weight; }
  };

  // A range of k, as the places in `terms_` of its first and last term, and of those between
  // once it is sampled. Each end counts half, since the neighbour shares it.
  struct Block {
    std::array<std::size_t, strides + 1> nodes;
    std::size_t sampled;  // How many strides `nodes` divides the range into.
  };

  std::size_t request(double k);
  void evaluate_requests(const Rate& r);
  void lay_out(const Rate& r);
  double log_ceiling(const Block& block) const;
  void refine(const Block& block);
  void halve(const Block& block);
  void settle(double tolerance, bool is_last);
  double noise() const;

  double n_;
  const Comparator& comparator_;
  Theorem theorem_;

  // The state of one sum, kept between sums for its memory.
  std::vector<Term> terms_;
  std::size_t evaluated_ = 0;
  std::vector<Block> open_;
  std::vector<Block> next_;
  Term peak_{0};
  LogSum sum_;
  LogSum error_;
};

}  // namespace pacbayes

#endif
