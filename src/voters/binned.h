#ifndef PACBAYES_VOTERS_BINNED_H
#define PACBAYES_VOTERS_BINNED_H

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "support/monitor.h"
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

// Up to eight columns whose codes share a 64-bit word in each row. Their histograms for one class
// fit in the first-level cache together. A factor with more than 255 levels is a panel by itself.
struct Panel {
  std::vector<std::size_t> columns;
  bool is_wide = false;
};

struct BinnedColumn {
  Bins bins;
  std::size_t panel = 0;
  unsigned shift = 0;  // The code is (word >> shift) & mask.
  std::uint64_t mask = 0;
  std::size_t slot = 0;  // Where its bins, and then its missing values, start in a histogram.
};

// Training rows as bin codes, sorted by class. A row's place in that order is its position.
struct BinnedTable {
  // The table has at least one row and one column.
  BinnedTable(const Table& table, const Labels& labels, int threads, Monitor& monitor);

  // The words of one panel, by position.
  const std::uint64_t* words(std::size_t panel) const { return &words_[panel * rows]; }

  std::size_t rows;
  std::size_t classes;
  std::size_t slots = 0;  // The length of one class's histogram, a multiple of four.
  std::vector<std::uint32_t> position;
  std::vector<Shard> shards;
  std::vector<Panel> panels;
  std::vector<BinnedColumn> columns;

 private:
  void sort_by_class(const Labels& labels);
  void lay_out_columns();
  void encode_rows(const Table& table, int threads, Monitor& monitor);

  std::unique_ptr<std::uint64_t[]> words_;
};

}  // namespace pacbayes::voters

#endif
