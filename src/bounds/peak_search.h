#ifndef PACBAYES_BOUNDS_PEAK_SEARCH_H
#define PACBAYES_BOUNDS_PEAK_SEARCH_H

#include "bounds/supremum.h"

namespace pacbayes {

// Scans M(r) and climbs its peaks. Nothing proves that the highest is among them.
Supremum search_supremum(double n, const Comparator& comparator, Theorem theorem, Monitor& monitor);

}  // namespace pacbayes

#endif
