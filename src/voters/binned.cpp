#include "voters/binned.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <utility>

#include "support/groups.h"
#include "support/parallel.h"

namespace pacbayes::voters {

BinnedTable::BinnedTable(const Table& table, const Labels& labels, Team& team, Monitor& monitor)
    : rows(table.rows), classes(labels.classes), columns(table.columns.size()) {
  sort_by_class(labels);
  const std::vector<std::size_t> sample = Bins::sample_rows(rows);
  parallel_for(columns.size(), team, monitor, [&](std::size_t column, std::size_t) {
    columns[column].bins = Bins(table.columns[column], rows, sample);
  });
  lay_out_columns();
  encode_rows(table, team, monitor);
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

// Columns with about as many bins go together, and the lanes left over are in a short panel, so
// that few slots are wasted.
void BinnedTable::lay_out_columns() {
  const auto kind = [&](std::size_t index) {
    return std::pair(columns[index].bins.is_factor(), columns[index].bins.size());
  };
  std::vector<std::size_t> order(columns.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return kind(a) > kind(b); });
  for (const std::size_t index : order) {
    const Bins& bins = columns[index].bins;
    const bool is_alone = bins.size() > Bins::most_ranges;
    if (is_alone || panels.empty() || panels.back().columns.size() == panels.back().lanes ||
        panels.back().has_factors != bins.is_factor()) {
      panels.emplace_back();
    }
    Panel& panel = panels.back();
    if (is_alone) panel.lanes = 1;
    panel.height = std::max(panel.height, 2 * groups_of(2, bins.size() + 1));
    panel.has_factors = bins.is_factor();
    panel.columns.push_back(index);
  }
  // Short and tall panels take turns, so that any run of them is a fair share for a thread.
  for (std::size_t index = 1; 2 * index < panels.size(); index += 2) {
    std::swap(panels[index], panels[panels.size() - 1 - index]);
  }
  for (std::size_t index = 0; index < panels.size(); ++index) {
    Panel& panel = panels[index];
    panel.slot = slots;
    slots += panel.size();
    most_codes = std::max(most_codes, panel.height);
    for (std::size_t lane = 0; lane < panel.columns.size(); ++lane) {
      BinnedColumn& column = columns[panel.columns[lane]];
      column.panel = index;
      column.lane = lane;
      column.shift = static_cast<unsigned>(8 * lane);
      column.mask = panel.lanes == 1 ? ~std::uint64_t{0} : 0xffU;
      column.missing = panel.height - 1;
    }
  }
  // Or the same slot of every class could fall in one set of the cache.
  slots += Panel::most_lanes;
}

bool BinnedTable::merits_histogram(std::size_t node_rows, std::size_t node_classes) const {
  const std::size_t size = node_classes * slots;
  const bool is_cached = size < 65536;
  return node_rows * columns.size() >= (is_cached ? 2 : 6) * size;
}

void BinnedTable::encode_rows(const Table& table, Team& team, Monitor& monitor) {
  constexpr std::size_t block_rows = 2048;
  // Left uninitialised, so that the threads share the cost of first touching the pages.
  words_.reset(new std::uint64_t[panels.size() * rows]);
  const std::size_t blocks = groups_of(block_rows, rows);
  std::vector<std::atomic<bool>> has_missing(panels.size());
  std::vector<std::atomic<std::size_t>> zeros(panels.size());
  parallel_for(panels.size() * blocks, team, monitor, [&](std::size_t task, std::size_t) {
    const std::size_t panel = task / blocks;
    const std::size_t first = task % blocks * block_rows;
    const std::size_t count = std::min(block_rows, rows - first);
    std::array<std::uint64_t, block_rows> block{};
    for (const std::size_t index : panels[panel].columns) {
      const BinnedColumn& column = columns[index];
      if (column.bins.encode(table.columns[index], first, count, column.missing, column.shift,
                             block.data())) {
        has_missing[panel] = true;
      }
    }
    std::uint64_t* out = &words_[panel * rows];
    for (std::size_t i = 0; i < count; ++i) out[position[first + i]] = block[i];
    zeros[panel] += std::count(block.begin(), block.begin() + count, 0U);
  });
  for (std::size_t panel = 0; panel < panels.size(); ++panel) {
    panels[panel].has_missing = has_missing[panel];
    panels[panel].is_sparse = 4 * zeros[panel] > rows;
  }
}

}  // namespace pacbayes::voters
