#ifndef PACBAYES_GIBBS_EVIDENCE_SEARCH_H
#define PACBAYES_GIBBS_EVIDENCE_SEARCH_H

#include <cstddef>
#include <vector>

#include "gibbs/bidiagonal.h"
#include "support/monitor.h"

namespace pacbayes {

// A regression whose design is bidiagonal, and whose prior is standard normal times a scale. There
// the evidence costs one term per row.
struct ReducedRegression {
  Bidiagonal rows;
  double rest = 0;  // The norm of the response outside their span.
  double lambda = 0;
  // The norm, times its prior deviation, of one more column, which is orthogonal to the others and
  // to the response. Its prior does not take the scale.
  double intercept = 0;
};

struct EvidenceChoice {
  std::size_t scale = 0;  // An index into the scales that were offered.
  double sigma = 0;
  bool is_noiseless = false;  // The least sigma on offer explains the rows just as well.
};

// The prior scale, and the sigma in [least_sigma, most_sigma], of highest evidence. Equal limits
// fix sigma. Needs at least one scale, and positive finite limits.
EvidenceChoice search_evidence(const ReducedRegression& regression,
                               const std::vector<double>& scales, double least_sigma,
                               double most_sigma, Monitor& monitor);

}  // namespace pacbayes

#endif
