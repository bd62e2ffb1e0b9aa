#ifndef PACBAYES_BOUNDS_SCAN_GRID_H
#define PACBAYES_BOUNDS_SCAN_GRID_H

#include <vector>

#include "bounds/comparator.h"
#include "bounds/theorem.h"

namespace pacbayes {

struct ScanGrid {
  std::vector<double> logits;  // Ascending, and symmetric about 0, which is among them.
  double blind_spot;           // How far a peak that the grid cannot resolve may rise above it.
};

// Where to look at M(r) so that each of its peaks shows.
ScanGrid scan_grid(double n, const Comparator& comparator, Theorem theorem);

}  // namespace pacbayes

#endif
