#ifndef PACBAYES_BOUNDS_CLASS_MEANS_H
#define PACBAYES_BOUNDS_CLASS_MEANS_H

#include <vector>

#include "support/monitor.h"

namespace pacbayes {

// Rows that each stand for `counts` independent cases, which are whole and under 2^31 in all.
// Labels run from 0.
struct LabelledRows {
  std::vector<int> labels;
  std::vector<double> counts;
};

// An upper limit on the mean of the classes' mean `losses`, which lie in [0, 1]. A class without a
// case is left out.
double balanced_limit(const LabelledRows& rows, const std::vector<double>& losses, double delta,
                      Monitor& monitor);

// The rows from one model's lowest score to its highest, in runs of equal scores. Its loss is the
// chance that a case of label 1 scores above one of label 0, where a tie counts a half.
struct Ranking {
  std::vector<int> rows;
  std::vector<int> run_ends;
};

// The loss on the rows themselves, with these weights. Labels are 0 or 1.
double ranking_loss(const Ranking& ranking, const std::vector<int>& labels,
                    const std::vector<double>& weights);

// An upper limit on the loss of one ranking, or for two on (1 + the first's - the second's) / 2.
// Labels are 0 or 1, and without a case of each the limit is 1.
double ranking_limit(const LabelledRows& rows, const std::vector<Ranking>& rankings, double delta,
                     Monitor& monitor);

}  // namespace pacbayes

#endif
