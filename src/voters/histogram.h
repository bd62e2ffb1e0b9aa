#ifndef PACBAYES_VOTERS_HISTOGRAM_H
#define PACBAYES_VOTERS_HISTOGRAM_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/binned.h"
#include "voters/partition.h"
#include "voters/team.h"

namespace pacbayes::voters {

// Histograms add weights as integers. Their sums are then exact: the same in any order and for any
// number of threads, and with no rounding left behind when one is subtracted from another.
using Mass = std::int64_t;

// The weights of all rows sum to a number between these two.
inline constexpr double least_total_weight = 0x1p54;
inline constexpr double most_total_weight = 0x1p62;

// Never 0, so that a bin has mass exactly when it has rows.
inline Mass mass_of(double weight) { return static_cast<Mass>(weight) + 1; }

// The mass in each slot of a BinnedTable, for one class after another.
using Histogram = std::vector<Mass>;

// rest = whole - part, for a `size` that is a multiple of four.
void subtract_masses(const Mass* whole, const Mass* part, std::size_t size, Mass* rest);

// Some of a shard's rows, counted from its first position.
struct RowList {
  const Row* rows = nullptr;
  std::size_t count = 0;
};

// Adds rows to histograms, with a team of threads.
class Accumulator {
 public:
  Accumulator(const BinnedTable& table, Team& team);

  // Adds lists[shard] of each shard to targets[its class], which is `slots` long.
  // mass(position) is called once for each of those rows, on any thread.
  template <typename MassAt>
  void add(const std::vector<RowList>& lists, const std::vector<Mass*>& targets,
           const MassAt& mass) {
    std::size_t rows = 0;
    for (const RowList& list : lists) rows += list.count;
    // A helper's own histogram has to be merged, which only pays if the rows far outnumber it.
    const std::size_t cells = rows * table_.columns.size();
    const bool is_shared = cells > 4 * team_.size() * table_.classes * table_.slots;
    team_.run(lists.size(), is_shared ? cells : 0, [&](std::size_t shard, std::size_t worker) {
      const RowList list = lists[shard];
      const std::size_t first = table_.shards[shard].first;
      Mass* masses = workers_[worker].masses.data();
      for (std::size_t i = 0; i < list.count; ++i) masses[i] = mass(first + list.rows[i]);
      if (list.count > 0) add_list(table_.shards[shard], list, targets, worker);
    });
    if (is_shared) merge(targets);
  }

 private:
  // Worker 0 adds straight to the targets. The others' histograms are all zero between calls.
  struct Worker {
    std::vector<Mass> masses;
    Histogram histogram;
    std::vector<std::uint8_t> has_class;
  };

  void add_list(const Shard& shard, RowList list, const std::vector<Mass*>& targets,
                std::size_t worker);
  void merge(const std::vector<Mass*>& targets);

  const BinnedTable& table_;
  Team& team_;
  std::vector<Worker> workers_;
};

}  // namespace pacbayes::voters

#endif
