#ifndef PACBAYES_VOTERS_TABLE_H
#define PACBAYES_VOTERS_TABLE_H

#include <climits>
#include <cstddef>
#include <limits>
#include <vector>

namespace pacbayes::voters {

// A view of one predictor, as doubles or else as integers. NaN and INT_MIN are missing.
struct Column {
  const double* doubles = nullptr;
  const int* integers = nullptr;
  std::size_t levels = 0;  // Above 0 for an unordered factor, whose integers are 1-based codes.

  double value(std::size_t row) const {
    if (doubles != nullptr) return doubles[row];
    return integers[row] == INT_MIN ? std::numeric_limits<double>::quiet_NaN() : integers[row];
  }
};

// Predictors, each with `rows` values. The memory belongs to the caller.
struct Table {
  std::vector<Column> columns;
  std::size_t rows = 0;
};

// The 0-based class of each row of a table, all below `classes`.
struct Labels {
  std::vector<int> of_row;
  std::size_t classes = 0;
};

}  // namespace pacbayes::voters

#endif
