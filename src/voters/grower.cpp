// The shape of a tree. grower_rows.cpp hands a node's rows down to its children, and
// grower_offshoots.cpp shares out its small branches among the threads.
#include "voters/grower.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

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
      screen_(table, team),
      search_(table, table.most_codes, monitor),
      root_{std::vector<Range>(table.shards.size()), std::vector<Mass>(table.classes), {}, {}},
      children_(depth, {root_, root_}),
      mistakes_(table.shards.size()),
      spare_(team.size(), std::vector<Row>(std::min(table.rows, Shard::most_rows))),
      columns_(table.columns.size()),
      lists_(table.shards.size()),
      targets_(table.classes),
      surplus_(table.classes) {}

void Grower::grow(const Sample& sample, Forest& forest, Random* random, std::size_t mtry) {
  sample_ = &sample;
  forest_ = &crown_;
  random_ = random;
  mtry_ = mtry;
  crown_.nodes.clear();
  crown_.sets.clear();
  misses_.clear();
  offshoot_count_ = 0;
  rows_.resize(table_.rows);
  std::iota(columns_.begin(), columns_.end(), std::size_t{0});
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    const std::size_t first = table_.shards[shard].first;
    const RowList list = sample.lists[shard];
    std::copy_n(list.rows, list.count, &rows_[first]);
    root_.ranges[shard] = {&rows_[first], list.count};
  }
  const Mass* histogram = sample.histogram.empty() ? nullptr : sample.histogram.data();
  std::fill(root_.totals.begin(), root_.totals.end(), 0);
  if (histogram == nullptr) {
    gather_rows(root_);
    for (const Piece& piece : pieces_) {
      root_.totals[piece.label] +=
          std::accumulate(piece.masses, piece.masses + piece.list.count, Mass{0});
    }
  } else {
    const Panel& any = table_.panels[0];
    for (std::size_t label = 0; label < table_.classes; ++label) {
      const Mass* masses = histogram + label * table_.slots + any.slot;
      for (std::size_t at = 0; at < any.size(); at += any.lanes) root_.totals[label] += masses[at];
    }
  }
  total_ = static_cast<double>(sum(root_.totals));
  tolerance_ = tie_share * total_;
  grow_branch(root_, histogram, 0);
  grow_offshoots();
  forest_ = &forest;
  Cursor start;
  graft(start);
  list_mistakes();
}

void Grower::grow_branch(Branch& branch, const Mass* histogram, int depth) {
  if (!can_split(branch, depth) || !find_split(branch, histogram)) {
    add_leaf(branch, heaviest_class(branch));
    return;
  }
  Children& children = children_[depth];
  search_.mark_left(goes_left_);
  divide_totals(branch, children);
  const bool is_last = !can_split(children[0], depth + 1) && !can_split(children[1], depth + 1);
  if (is_last && heaviest_class(children[0]) == heaviest_class(children[1])) {
    add_leaf(branch, heaviest_class(children[0]));
    return;
  }
  const std::size_t index = forest_->nodes.size();
  const std::size_t sets = forest_->sets.size();
  add_split(children);
  divide_rows(branch, children);
  const auto needs_histogram = [&](const Branch& child) {
    return can_split(child, depth + 1) && merits_histogram(child);
  };
  const bool is_divided =
      histogram != nullptr && std::any_of(children.begin(), children.end(), needs_histogram);
  if (is_divided) divide_histogram(branch.screening.node, children, depth + 1);
  for (Branch& child : children) {
    if (suits_one_thread(child, depth + 1)) {
      set_aside(child, is_divided && merits_histogram(child), depth + 1);
    } else {
      grow_branch(child, is_divided ? child.histogram.data() : nullptr, depth + 1);
    }
  }
  join_equal_leaves(index, sets);
}

// For the split at `index`, which ends the forest and whose set starts at `sets`.
void Grower::join_equal_leaves(std::size_t index, std::size_t sets) {
  std::vector<Node>& nodes = forest_->nodes;
  if (nodes.size() == index + 3 && nodes[index + 1].label == nodes[index + 2].label) {
    nodes[index] = nodes[index + 1];
    nodes.resize(index + 1);
    forest_->sets.resize(sets);
  }
}

bool Grower::can_split(const Branch& branch, int depth) const {
  const Mass heaviest = *std::max_element(branch.totals.begin(), branch.totals.end());
  const bool is_mixed = static_cast<double>(sum(branch.totals) - heaviest) > tolerance_;
  return is_mixed && depth < depth_;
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
    if (branch.ranges[shard].count > 0) misses_.push_back({shard, branch.ranges[shard]});
  }
}

// In the order of the leaves, whichever thread grew them, so that their weights sum alike.
void Grower::list_mistakes() {
  wrong_rows_.resize(table_.rows);
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    mistakes_[shard] = {&wrong_rows_[table_.shards[shard].first], 0};
  }
  if (offshoot_count_ > 0) {
    std::sort(misses_.begin(), misses_.end(),
              [](const Miss& a, const Miss& b) { return a.range.rows < b.range.rows; });
  }
  for (const auto& [shard, range] : misses_) {
    Row* end = &wrong_rows_[table_.shards[shard].first + mistakes_[shard].count];
    std::copy_n(range.rows, range.count, end);
    mistakes_[shard].count += range.count;
  }
}

bool Grower::find_split(Branch& branch, const Mass* histogram) {
  monitor_.tick();
  Screening& screening = branch.screening;
  const bool is_screened = std::exchange(screening.is_ahead, false);
  if (!is_screened) {
    if (histogram == nullptr) gather_rows(branch);
    screening.node.describe(branch.totals, branch.rows(), histogram, pieces_);
  }
  const std::size_t size = columns_.size();
  if (random_ == nullptr) {
    if (!is_screened) screen_.run(screening, tolerance_);
    screen_.search(screening, tolerance_, search_);
  } else {
    search_.start(screening.node, tolerance_, -infinity);
    for (std::size_t drawn = 0, tried = 0; drawn < size && tried < mtry_; ++drawn) {
      std::swap(columns_[drawn], columns_[drawn + random_->index(size - drawn)]);
      if (search_.try_column(columns_[drawn])) ++tried;
    }
  }
  return search_.best().column >= 0;
}

void Grower::add_split(const Children& children) {
  const Split& split = search_.best();
  const BinnedColumn& column = table_.columns[split.column];
  const Profile& profile = search_.best_profile();
  const Mass lead = sum(children[0].totals) - sum(children[1].totals);
  Node node;
  node.column = split.column;
  node.gain = split.gain / total_;
  node.missing_left = profile.has_missing() ? goes_left_[column.missing] != 0
                                            : static_cast<double>(lead) >= -tolerance_;
  if (column.bins.is_factor()) {
    node.threshold = std::nan("");
    const std::size_t start = forest_->sets.size();
    forest_->sets.resize(start + set_bytes(column.bins.size()));
    for (std::size_t bit = 0, entry = 0; bit <= column.bins.size(); ++bit) {
      const bool is_seen = entry < profile.size() && profile.code(entry) + 1 == bit;
      const bool left = is_seen ? goes_left_[profile.code(entry++)] != 0 : node.missing_left;
      if (left) forest_->sets[start + bit / 8] |= 1U << (bit % 8);
    }
  } else {
    node.threshold =
        split.last + 1 < profile.bins()
            ? column.bins.threshold(profile.code(split.last), profile.code(split.last + 1))
            : infinity;
  }
  forest_->nodes.push_back(node);
}

}  // namespace pacbayes::voters
