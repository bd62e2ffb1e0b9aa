#ifndef PACBAYES_VOTERS_BINNED_H
#define PACBAYES_VOTERS_BINNED_H

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "support/monitor.h"
#include "support/team.h"
#include "voters/bins.h"
#include "voters/table.h"

namespace pacbayes::voters {

// A run of positions whose rows are all of one class: the unit of work for a thread.
struct Shard {
  static constexpr std::size_t most_rows = 8192;
  std::size_t first = 0;
  std::size_t size = 0;
  std::size_t label = 0;
};

// Up to eight columns whose codes share a 64-bit word in each row. A factor with more than 255
// levels is a panel by itself. In a histogram, a panel has `height` lines, one for each code, with
// a slot for each lane. So it fits in the first-level cache, and one vector spans several columns.
struct Panel {
  static constexpr std::size_t most_lanes = 8;

  std::size_t size() const { return height * lanes; }

  std::vector<std::size_t> columns;
  std::size_t lanes = most_lanes;  // Or 1, for a factor by itself.
  std::size_t height = 0;          // Even. The last line is for missing values.
  std::size_t slot = 0;            // Where it starts in a histogram.
  bool has_factors = false;        // Factors and numbers never share a panel.
  bool has_missing = false;
  bool is_sparse = false;  // Whether many rows have the code 0 in every lane.
};

struct BinnedColumn {
  Bins bins;
  std::size_t panel = 0;
  std::size_t lane = 0;
  unsigned shift = 0;  // The code is (word >> shift) & mask.
  std::uint64_t mask = 0;
  std::size_t missing = 0;  // The code of missing values, which is above all others.
};

// Training rows as bin codes, sorted by class. A row's place in that order is its position.
struct BinnedTable {
  // The table has at least one row and one column.
  BinnedTable(const Table& table, const Labels& labels, Team& team, Monitor& monitor);

  // The words of one panel, by position.
  const std::uint64_t* words(std::size_t panel) const { return &words_[panel * rows]; }

  // Whether a node should have a histogram, to hand down to its children. For one with few rows to
  // a slot, it is quicker to count the rows again than to clear, subtract and store the slots.
  bool merits_histogram(std::size_t node_rows, std::size_t node_classes) const;

  std::size_t rows;
  std::size_t classes;
  std::size_t slots = 0;       // The length of one class's histogram, a multiple of two.
  std::size_t most_codes = 0;  // The height of the tallest panel.
  std::vector<std::uint32_t> position;
  std::vector<Shard> shards;
  std::vector<Panel> panels;
  std::vector<BinnedColumn> columns;

 private:
  void sort_by_class(const Labels& labels);
  void lay_out_columns();
  void encode_rows(const Table& table, Team& team, Monitor& monitor);

  std::unique_ptr<std::uint64_t[]> words_;
};

}  // namespace pacbayes::voters

#endif
