#include "voters/divider.h"

#include <algorithm>

namespace pacbayes::voters {

Divider::Divider(const BinnedTable& table, Team& team)
    : table_(table),
      team_(team),
      accumulator_(table, team),
      spare_(team.size(), std::vector<Row>(std::min(table.rows, Shard::most_rows))),
      lists_(table.shards.size()),
      targets_(table.classes),
      surplus_(table.classes) {}

const Pieces& Divider::gather(const OpenNode& node, const double* weights) {
  for (std::size_t shard = 0; shard < lists_.size(); ++shard) {
    lists_[shard] = {node.ranges[shard].rows, node.ranges[shard].count};
  }
  return accumulator_.gather(lists_, [weights](std::size_t at) { return mass_of(weights[at]); });
}

void Divider::divide_totals(const OpenNode& node, SplitSearch& search, Children& children) {
  search.mark_left(goes_left_);
  const Profile& profile = search.best_profile();
  const std::vector<std::size_t>& labels = node.screening.node.labels;
  std::fill(children[0].totals.begin(), children[0].totals.end(), 0);
  for (std::size_t k = 0; k < labels.size(); ++k) {
    Mass left = 0;
    for (std::size_t entry = 0; entry < profile.size(); ++entry) {
      left += profile.masses(entry)[k] * goes_left_[profile.code(entry)];
    }
    children[0].totals[labels[k]] = left;
  }
  for (std::size_t label = 0; label < table_.classes; ++label) {
    children[1].totals[label] = node.totals[label] - children[0].totals[label];
  }
}

void Divider::divide_rows(const OpenNode& node, const BinnedColumn& column, Children& children) {
  team_.run(table_.shards.size(), 3 * node.rows(), [&](std::size_t shard, std::size_t worker) {
    const RowRange range = node.ranges[shard];
    const std::size_t label = table_.shards[shard].label;
    std::size_t left = children[0].totals[label] == 0 ? 0 : range.count;
    if (left > 0 && children[1].totals[label] > 0) {
      const auto goes_left = [words = table_.words(column.panel) + table_.shards[shard].first,
                              side = goes_left_.data(), shift = column.shift, mask = column.mask](
                                 Row row) { return side[(words[row] >> shift) & mask]; };
      left = partition_rows(range.rows, range.count, spare_[worker].data(), goes_left);
    }
    children[0].ranges[shard] = {range.rows, left};
    children[1].ranges[shard] = {range.rows + left, range.count - left};
  });
}

// Each class is counted on the side where it has fewer rows, and subtracted for the other. A good
// split parts the classes, so this reads far fewer rows than the smaller child has. The children
// are screened in the same pass, while each panel is in the cache.
void Divider::divide_histogram(const NodeMasses& node, const double* weights, Screen& screen,
                               Children& children) {
  const std::size_t slots = table_.slots;
  std::fill(surplus_.begin(), surplus_.end(), 0);
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    surplus_[table_.shards[shard].label] +=
        static_cast<std::ptrdiff_t>(children[0].ranges[shard].count) -
        static_cast<std::ptrdiff_t>(children[1].ranges[shard].count);
  }
  const auto lesser = [&](std::size_t label) -> std::size_t { return surplus_[label] > 0 ? 1 : 0; };
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    const RowRange range = children[lesser(table_.shards[shard].label)].ranges[shard];
    lists_[shard] = {range.rows, range.count};
  }
  for (std::size_t label = 0; label < table_.classes; ++label) {
    targets_[label] = &children[lesser(label)].histogram[label * slots];
  }
  const auto clear = [&](std::size_t index) {
    const Panel& panel = table_.panels[index];
    for (const std::size_t label : node.labels) {
      std::fill_n(targets_[label] + panel.slot, panel.size(), 0);
    }
  };
  const auto finish = [&](std::size_t index, std::size_t worker) {
    const Panel& panel = table_.panels[index];
    for (const std::size_t label : node.labels) {
      const std::size_t at = label * slots + panel.slot;
      kernel_.subtract(node.histogram + at, targets_[label] + panel.slot, panel.size(),
                       &children[1 - lesser(label)].histogram[at]);
    }
    for (OpenNode& child : children) {
      if (child.screening.is_ahead) screen.screen_panel(child.screening, index, worker);
    }
  };
  const auto mass = [weights](std::size_t at) { return mass_of(weights[at]); };
  accumulator_.add(lists_, targets_, mass, clear, finish);
}

}  // namespace pacbayes::voters
