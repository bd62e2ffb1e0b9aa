#ifndef PACBAYES_GIBBS_LAPLACE_H
#define PACBAYES_GIBBS_LAPLACE_H

#include "gibbs/regression.h"
#include "gibbs/sampler.h"
#include "support/monitor.h"

namespace pacbayes {

// A Gaussian that resembles the standard normal times exp(-lambda loss), by Newton's method on
// differences of the loss: to the mode, and then on towards the mean. A step asks about
// 2 dimension^2 points. It gives the best fit that it met, which for a loss with no smooth minimum
// may be the standard normal itself. `loss` gets at least two points at a time, and no more than
// the sampler's pilot run gives it.
Gaussian find_laplace(const BatchLoss& loss, const SamplerSettings& settings, Monitor& monitor);

}  // namespace pacbayes

#endif
