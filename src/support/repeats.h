#ifndef PACBAYES_SUPPORT_REPEATS_H
#define PACBAYES_SUPPORT_REPEATS_H

#include <vector>

#include "support/fingerprint.h"

namespace pacbayes {

// How surprising it is that a row repeats, judged by the measurements: the first 50 columns of at
// least 20 different numbers.
struct Rarity {
  // That another row has the same measurements, were the columns independent.
  std::vector<double> chance;
  // How many of them have over six digits, in a column that tells rows apart.
  std::vector<double> precise;
};

// `is_first` says of each row whether it differs from all before it.
Rarity measure_rarity(const std::vector<HashedColumn>& columns, const std::vector<int>& is_first);

}  // namespace pacbayes

#endif
