// The shape of a tree. grower_rows.cpp hands a node's rows down to its children.
#include "voters/grower.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/log_space.h"

namespace pacbayes::voters {
namespace {

// Gains and masses this close, as a share of all rows' weight, are ties. It is far above rounding,
// so that exact ties are broken by rule and not by chance.
constexpr double tie_share = 1e-12;

Mass sum(const std::vector<Mass>& masses) {
  return std::accumulate(masses.begin(), masses.end(), Mass{0});
}

}  // namespace

Grower::Grower(const BinnedTable& table, int depth, Team& team, Monitor& monitor)
    : table_(table),
      depth_(depth),
      team_(team),
      monitor_(monitor),
      accumulator_(table, team),
      search_(table, monitor),
      root_{std::vector<Range>(table.shards.size()), std::vector<Mass>(table.classes), {}},
      children_(depth, {root_, root_}),
      rows_(table.rows),
      wrong_rows_(table.rows),
      mistakes_(table.shards.size()),
      spare_(team.size(), std::vector<Row>(std::min(table.rows, Shard::most_rows))),
      columns_(table.columns.size()),
      lists_(table.shards.size()),
      targets_(table.classes),
      surplus_(table.classes) {}

void Grower::grow(const Sample& sample, Forest& forest, Random* random, std::size_t mtry) {
  sample_ = &sample;
  forest_ = &forest;
  random_ = random;
  mtry_ = mtry;
  std::iota(columns_.begin(), columns_.end(), std::size_t{0});
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    const std::size_t first = table_.shards[shard].first;
    const RowList list = sample.lists[shard];
    std::copy_n(list.rows, list.count, &rows_[first]);
    root_.ranges[shard] = {&rows_[first], list.count};
    mistakes_[shard] = {&wrong_rows_[first], 0};
  }
  const BinnedColumn& any = table_.columns[0];
  for (std::size_t label = 0; label < table_.classes; ++label) {
    const Mass* masses = &sample.histogram[label * table_.slots + any.slot];
    root_.totals[label] = std::accumulate(masses, masses + any.bins.size() + 1, Mass{0});
  }
  total_ = static_cast<double>(sum(root_.totals));
  tolerance_ = tie_share * total_;
  grow_branch(root_, sample.histogram, 0);
}

void Grower::grow_branch(const Branch& branch, const Histogram& histogram, int depth) {
  if (!can_split(branch, depth) || !find_split(branch, histogram)) {
    add_leaf(branch, heaviest_class(branch));
    return;
  }
  Children& children = children_[depth];
  search_.mark_left(goes_left_);
  divide_totals(branch, histogram, children);
  const bool is_last = !can_split(children[0], depth + 1) && !can_split(children[1], depth + 1);
  if (is_last && heaviest_class(children[0]) == heaviest_class(children[1])) {
    add_leaf(branch, heaviest_class(children[0]));
    return;
  }
  std::vector<Node>& nodes = forest_->nodes;
  const std::size_t index = nodes.size();
  const std::size_t sets = forest_->sets.size();
  add_split(children);
  divide_rows(branch, children);
  if (!is_last) divide_histogram(branch, histogram, children);
  for (const Branch& child : children) grow_branch(child, child.histogram, depth + 1);
  if (nodes.size() == index + 3 && nodes[index + 1].label == nodes[index + 2].label) {
    nodes[index] = nodes[index + 1];
    nodes.resize(index + 1);
    forest_->sets.resize(sets);
  }
}

bool Grower::can_split(const Branch& branch, int depth) const {
  const Mass heaviest = *std::max_element(branch.totals.begin(), branch.totals.end());
  return depth<depth_&& static_cast<double>(sum(branch.totals) - heaviest)> tolerance_;
}

int Grower::heaviest_class(const Branch& branch) const {
  const std::vector<Mass>& totals = branch.totals;
  const Mass heaviest = *std::max_element(totals.begin(), totals.end());
  const auto first = std::find_if(totals.begin(), totals.end(), [&](Mass mass) {
    return mass > 0 && static_cast<double>(heaviest - mass) <= tolerance_;
  });
  return static_cast<int>(first - totals.begin());
}

void Grower::add_leaf(const Branch& branch, int label) {
  Node leaf;
  leaf.label = label;
  forest_->nodes.push_back(leaf);
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    if (table_.shards[shard].label == static_cast<std::size_t>(label)) continue;
    const Range range = branch.ranges[shard];
    Row* end = wrong_rows_.data() + table_.shards[shard].first + mistakes_[shard].count;
    std::copy_n(range.rows, range.count, end);
    mistakes_[shard].count += range.count;
  }
}

bool Grower::find_split(const Branch& branch, const Histogram& histogram) {
  monitor_.tick();
  search_.start(histogram, branch.totals, tolerance_);
  const std::size_t size = columns_.size();
  if (random_ == nullptr) {
    for (std::size_t column = 0; column < size; ++column) search_.try_column(column);
  } else {
    for (std::size_t drawn = 0, tried = 0; drawn < size && tried < mtry_; ++drawn) {
      std::swap(columns_[drawn], columns_[drawn + random_->index(size - drawn)]);
      if (!search_.varies(columns_[drawn])) continue;
      search_.try_column(columns_[drawn]);
      ++tried;
    }
  }
  return search_.best().column >= 0;
}

void Grower::add_split(const Children& children) {
  const Split& split = search_.best();
  const BinnedColumn& column = table_.columns[split.column];
  const std::size_t bins = column.bins.size();
  const auto has_rows = [&](std::size_t code) { return search_.mass_in(column.slot + code) > 0; };
  const Mass lead = sum(children[0].totals) - sum(children[1].totals);
  Node node;
  node.column = split.column;
  node.gain = split.gain / total_;
  node.missing_left =
      has_rows(bins) ? goes_left_[bins] != 0 : static_cast<double>(lead) >= -tolerance_;
  if (column.bins.is_factor()) {
    node.threshold = std::nan("");
    const std::size_t start = forest_->sets.size();
    forest_->sets.resize(start + set_bytes(bins));
    for (std::size_t bit = 0; bit <= bins; ++bit) {
      const bool left = bit > 0 && has_rows(bit - 1) ? goes_left_[bit - 1] != 0 : node.missing_left;
      if (left) forest_->sets[start + bit / 8] |= 1U << (bit % 8);
    }
  } else {
    std::size_t next = split.last + 1;
    while (next < bins && !has_rows(next)) ++next;
    node.threshold = next < bins ? column.bins.threshold(split.last, next) : infinity;
  }
  forest_->nodes.push_back(node);
}

}  // namespace pacbayes::voters
