#ifndef PACBAYES_GIBBS_SAMPLER_H
#define PACBAYES_GIBBS_SAMPLER_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gibbs/matrix.h"
#include "gibbs/particles.h"
#include "support/monitor.h"

namespace pacbayes {

// All counts are at least 1, and lambda is finite and not negative.
struct SamplerSettings {
  std::size_t dimension = 1;
  std::size_t particles = 1;
  std::size_t runs = 1;
  std::size_t most_moves = 1;  // At one temperature.
  bool is_near = false;        // Whether the standard normal is a start fitted to the target.
  bool wants_draws = true;     // If not, nothing moves at the last temperature.
  double lambda = 0;
  std::uint64_t seed = 0;
};

// The runs follow one another in `points` and `risks`.
struct Sample {
  Matrix points;
  std::vector<double> risks;
  std::vector<double> log_evidence;  // One per run; the exponential of each is unbiased for Z.
  std::vector<double> temperatures;
};

// Tempered sequential Monte Carlo from a standard normal prior. A pilot run chooses the
// temperatures and the moves and is thrown away; the runs that count adapt nothing, which is what
// makes them unbiased. `loss` is called on this thread only.
Sample sample_gibbs(const BatchLoss& loss, const SamplerSettings& settings, Monitor& monitor);

}  // namespace pacbayes

#endif
