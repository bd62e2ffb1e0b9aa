#ifndef PACBAYES_VOTES_TALLY_H
#define PACBAYES_VOTES_TALLY_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "votes/bits.h"
#include "votes/popcount.h"

namespace pacbayes {

// Who was wrong, and where they may be judged. The independent units are rows or groups of rows.
struct Tally {
  Bits errors;  // Rows by voters; clear wherever a voter may not be judged.
  Bits valid;   // Units by voters; its data is null if all may be judged everywhere.
  double units = 0;
  // Empty if the units are rows. Otherwise one over the size of each row's group, padded to
  // 64 * errors.words values.
  std::vector<double> row_weights;
  CountCommon count_common = nullptr;

  std::size_t voters() const { return errors.columns; }
  bool is_masked() const { return valid.data != nullptr; }
};

// For each voter, the sum of its losses and the number of its valid units.
void tally_voters(const Tally& tally, double* losses, double* counts);

struct PairSummary {
  double risk = 0;    // The tandem risk: each pair's own rate of joint errors, averaged.
  double fewest = 0;  // The fewest units valid for both of a pair. If 0, `risk` means nothing.
};

// Visits all pairs, whatever their `weights`, and stops early at one that shares no unit. Stores
// nothing per pair unless `rates`, voters by voters, is not null.
PairSummary tally_pairs(const Tally& tally, const double* weights, double* rates, int threads,
                        Monitor& monitor);

// The weight of the voters that are wrong on each row, padded to 64 * errors.words values.
std::vector<double> wrong_shares(const Bits& errors, const double* weights);

// The sum of the `values` of the rows on which `voter` is wrong.
double sum_over_errors(const Bits& errors, std::size_t voter, const std::vector<double>& values);

// That sum for each voter.
std::vector<double> sums_over_errors(const Bits& errors, const std::vector<double>& values);

// The tandem risk without visiting pairs, for a tally with no mask. Unless `slopes` is null it
// receives the risk's derivative in each weight.
double unmasked_tandem_risk(const Tally& tally, const double* weights, double* slopes);

}  // namespace pacbayes

#endif
