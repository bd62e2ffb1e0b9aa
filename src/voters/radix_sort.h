#ifndef PACBAYES_VOTERS_RADIX_SORT_H
#define PACBAYES_VOTERS_RADIX_SORT_H

#include <vector>

namespace pacbayes::voters {

// Sorts fewer than 2^32 numbers, none of them NaN, several times as fast as std::sort.
void radix_sort(std::vector<double>& values);

}  // namespace pacbayes::voters

#endif
