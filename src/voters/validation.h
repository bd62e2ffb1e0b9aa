#ifndef PACBAYES_VOTERS_VALIDATION_H
#define PACBAYES_VOTERS_VALIDATION_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "voters/calibration.h"
#include "voters/forest.h"
#include "voters/samme.h"
#include "voters/table.h"

namespace pacbayes::voters {

// Follows boosting on rows that it does not see, and judges each round by their log loss once it is
// calibrated on them.
class Validation {
 public:
  // The table has rows. For `weights`, see Calibrator. With a `patience` of 0, every round counts
  // as the best so far.
  Validation(Table table, const Labels& labels, const std::vector<double>& weights,
             std::size_t patience, Team& team, Monitor& monitor);

  // Each takes a round, and returns whether one of the last `patience` rounds was the best so far.
  // Its voter is a tree of a pool that is linked for the table, or else the one tree that has been
  // appended to a forest since the last round.
  bool add_picked(const Forest& pool, std::size_t tree, double weight);
  bool add_grown(const Forest& forest, double weight);

  // Drops the rounds after the best: from `samme`, from the forest that they were grown in (which
  // is empty with a pool), and from `calibrations` and `best`.
  void keep_best(Samme& samme, Forest& grown);

  // For each round: its log loss, its calibration, and how many rounds were best up to then.
  std::vector<double> log_losses;
  std::vector<Calibration> calibrations;
  std::vector<std::size_t> best;

 private:
  struct ForestSize {
    std::size_t nodes = 0;
    std::size_t sets = 0;
  };

  Table table_;
  std::size_t classes_;
  std::size_t patience_;
  Team& team_;
  Calibrator calibrator_;
  std::vector<double> scores_;
  double total_ = 0;
  ForestSize seen_;
  ForestSize kept_;
};

}  // namespace pacbayes::voters

#endif
