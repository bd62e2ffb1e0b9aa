#ifndef PACBAYES_GIBBS_LAPLACE_H
#define PACBAYES_GIBBS_LAPLACE_H

#include "gibbs/sampler.h"
#include "support/monitor.h"

namespace pacbayes {

// A Gaussian that resembles the end of the `path`, by Newton's method on differences of the loss:
// to the mode, and then on towards the mean. A step asks about 2 dimension^2 points. It gives the
// best fit that it met, which for a loss with no smooth minimum may be the path's start. The loss
// gets at least two points at a time, and no more than a pilot run gives it.
Shape find_laplace(const Path& path, const SamplerSettings& settings, Monitor& monitor);

}  // namespace pacbayes

#endif
