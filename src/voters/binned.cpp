#include "voters/binned.h"

#include <algorithm>
#include <array>

#include "support/parallel.h"

namespace pacbayes::voters {

BinnedTable::BinnedTable(const Table& table, const Labels& labels, int threads, Monitor& monitor)
    : rows(table.rows), classes(labels.classes), columns(table.columns.size()) {
  if (rows * columns.size() < 500000) threads = 1;
  sort_by_class(labels);
  const std::vector<std::size_t> sample = Bins::sample_rows(rows);
  parallel_for(columns.size(), threads, monitor, [&](std::size_t column, std::size_t) {
    columns[column].bins = Bins(table.columns[column], rows, sample);
  });
  lay_out_columns();
  encode_rows(table, threads, monitor);
}

void BinnedTable::sort_by_class(const Labels& labels) {
  std::vector<std::size_t> counts(classes);
  for (const int label : labels.of_row) ++counts[label];
  std::vector<std::uint32_t> next(classes);
  std::size_t first = 0;
  for (std::size_t label = 0; label < classes; ++label) {
    next[label] = static_cast<std::uint32_t>(first);
    for (std::size_t left = counts[label]; left > 0;) {
      const std::size_t size = left / groups_of(Shard::most_rows, left);
      shards.push_back({first, size, label});
      first += size;
      left -= size;
    }
  }
  position.resize(rows);
  for (std::size_t row = 0; row < rows; ++row) position[row] = next[labels.of_row[row]]++;
}

void BinnedTable::lay_out_columns() {
  for (const bool is_wide : {false, true}) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      BinnedColumn& column = columns[index];
      if ((column.bins.size() > Bins::most_ranges) != is_wide) continue;
      if (is_wide || panels.empty() || panels.back().columns.size() == 8) {
        panels.push_back({{}, is_wide});
      }
      column.panel = panels.size() - 1;
      column.shift = static_cast<unsigned>(8 * panels.back().columns.size());
      column.mask = is_wide ? ~std::uint64_t{0} : 0xffU;
      column.slot = slots;
      slots += column.bins.size() + 1;
      panels.back().columns.push_back(index);
    }
  }
  slots = 4 * groups_of(4, slots);
}

void BinnedTable::encode_rows(const Table& table, int threads, Monitor& monitor) {
  constexpr std::size_t block_rows = 2048;
  // Left uninitialised, so that the threads share the cost of first touching the pages.
  words_.reset(new std::uint64_t[panels.size() * rows]);
  const std::size_t blocks = groups_of(block_rows, rows);
  parallel_for(panels.size() * blocks, threads, monitor, [&](std::size_t task, std::size_t) {
    const std::size_t panel = task / blocks;
    const std::size_t first = task % blocks * block_rows;
    const std::size_t count = std::min(block_rows, rows - first);
    std::array<std::uint64_t, block_rows> block{};
    for (const std::size_t index : panels[panel].columns) {
      const BinnedColumn& column = columns[index];
      column.bins.encode(table.columns[index], first, count, column.shift, block.data());
    }
    std::uint64_t* out = &words_[panel * rows];
    for (std::size_t i = 0; i < count; ++i) out[position[first + i]] = block[i];
  });
}

}  // namespace pacbayes::voters
