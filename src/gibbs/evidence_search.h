#ifndef PACBAYES_GIBBS_EVIDENCE_SEARCH_H
#define PACBAYES_GIBBS_EVIDENCE_SEARCH_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// A regression along the singular vectors of its design, where the prior is standard normal times
// a scale. There the evidence costs one term per coefficient.
struct Spectrum {
  std::vector<double> singular;   // The design's singular values.
  std::vector<double> projected;  // The response along each left singular vector.
  double rest = 0;                // The norm of the response outside their span.
  double lambda = 0;
};

struct EvidenceChoice {
  std::size_t scale = 0;  // An index into the scales that were offered.
  double sigma = 0;
  bool is_noiseless = false;  // The least sigma on offer explains the rows just as well.
};

// The prior scale, and the sigma in [least_sigma, most_sigma], of highest evidence. Equal limits
// fix sigma. Needs at least one scale, and positive finite limits.
EvidenceChoice search_evidence(const Spectrum& spectrum, const std::vector<double>& scales,
                               double least_sigma, double most_sigma, Monitor& monitor);

}  // namespace pacbayes

#endif
