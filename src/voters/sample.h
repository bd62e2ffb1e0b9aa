#ifndef PACBAYES_VOTERS_SAMPLE_H
#define PACBAYES_VOTERS_SAMPLE_H

#include <cstddef>
#include <vector>

#include "voters/histogram.h"

namespace pacbayes::voters {

// Weighted rows to grow a tree on.
class Sample {
 public:
  // For about `rows` rows of the table.
  Sample(const BinnedTable& table, std::size_t rows, Team& team)
      : weights(table.rows),
        lists(table.shards.size()),
        histogram(table.merits_histogram(rows, table.classes) ? table.classes * table.slots : 0),
        accumulator_(table, team) {
    for (std::size_t at = 0; at < histogram.size(); at += table.slots) {
      targets_.push_back(&histogram[at]);
    }
  }

  // Adds rows to the histogram, and calls mass(position) once for each even if there is none.
  template <typename MassAt>
  void count(const std::vector<RowList>& rows, const MassAt& mass) {
    const auto nothing = [](auto...) {};
    if (histogram.empty()) {
      accumulator_.gather(rows, mass);
    } else {
      accumulator_.add(rows, targets_, mass, nothing, nothing);
    }
  }

  std::vector<double> weights;  // By position.
  std::vector<RowList> lists;   // The rows that count, for each shard.
  Histogram histogram;          // Of mass_of() their weights, or empty if they merit none.

 private:
  Accumulator accumulator_;
  std::vector<Mass*> targets_;
};

}  // namespace pacbayes::voters

#endif
