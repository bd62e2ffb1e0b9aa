#ifndef PACBAYES_GIBBS_SAMPLER_H
#define PACBAYES_GIBBS_SAMPLER_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gibbs/matrix.h"
#include "gibbs/particles.h"
#include "support/monitor.h"

namespace pacbayes {

// All counts are at least 1.
struct SamplerSettings {
  std::size_t pilot = 1;            // The particles of a pilot run.
  std::size_t least_particles = 1;  // Of a run that counts. The pilot chooses between the two.
  std::size_t most_particles = 1;
  std::size_t runs = 1;
  std::size_t most_moves = 1;  // At one temperature.
  bool wants_draws = true;     // If not, nothing moves at the last temperature.
  std::uint64_t seed = 0;
};

// The runs follow one another in `points` and `risks`.
struct Sample {
  Matrix points;
  std::vector<double> risks;
  std::vector<double> log_evidence;  // One per run; the exponential of each is unbiased for Z.
  std::vector<double> temperatures;  // The values of t.
};

// Tempered sequential Monte Carlo along a `path` with a Gaussian start. A pilot run chooses the
// start's tails, the temperatures, the moves and the number of particles, and is thrown away; the
// runs that count adapt nothing, which is what makes them unbiased. From a start that fits, it is
// importance sampling. The loss is called on this thread only.
Sample sample_gibbs(Path path, const SamplerSettings& settings, Monitor& monitor);

// A better Gaussian start for the `path`, from pilot runs that each start where the last one ended.
Shape refine_start(Path path, const SamplerSettings& settings, Monitor& monitor);

}  // namespace pacbayes

#endif
