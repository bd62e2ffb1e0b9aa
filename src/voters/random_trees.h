#ifndef PACBAYES_VOTERS_RANDOM_TREES_H
#define PACBAYES_VOTERS_RANDOM_TREES_H

#include <cstddef>
#include <cstdint>

#include "support/monitor.h"
#include "voters/forest.h"
#include "voters/table.h"

namespace pacbayes::voters {

// All but the seed are at least 1.
struct RandomTreeSettings {
  std::size_t trees = 1;
  int depth = 1;
  std::size_t mtry = 1;         // Columns tried at each split.
  std::size_t sample_size = 1;  // Rows drawn for each tree, with replacement.
  std::uint64_t seed = 0;
  int threads = 1;
};

// An unlinked forest of trees that are independent given the table, which has rows and columns.
Forest grow_random_trees(const Table& table, const Labels& labels,
                         const RandomTreeSettings& settings, Monitor& monitor);

}  // namespace pacbayes::voters

#endif
