#include "voters/builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "support/log_space.h"

namespace pacbayes::voters {

void join_equal_leaves(Forest& forest, std::size_t index, std::size_t sets) {
  std::vector<Node>& nodes = forest.nodes;
  if (nodes.size() == index + 3 && nodes[index + 1].label == nodes[index + 2].label) {
    nodes[index] = nodes[index + 1];
    nodes.resize(index + 1);
    forest.sets.resize(sets);
  }
}

SubtreeBuilder::SubtreeBuilder(const BinnedTable& table, int most_depth, Team& team,
                               Monitor& monitor, DeferredNodes* deferred)
    : table_(table),
      monitor_(monitor),
      deferred_(deferred),
      screen_(table, team),
      search_(table, table.most_codes, monitor),
      divider_(table, team),
      children_(most_depth, {OpenNode(table), OpenNode(table)}),
      columns_(table.columns.size()) {}

void SubtreeBuilder::build(const TreeInputs& tree, OpenNode& node, const Mass* histogram, int depth,
                           Subtree& result) {
  tree_ = tree;
  result_ = &result;
  result.forest.nodes.clear();
  result.forest.sets.clear();
  result.mistakes.clear();
  if (tree.random != nullptr) std::iota(columns_.begin(), columns_.end(), std::size_t{0});
  expand(node, histogram, depth);
}

void SubtreeBuilder::expand(OpenNode& node, const Mass* histogram, int depth) {
  if (!can_split(node, depth) || !find_split(node, histogram)) {
    add_leaf(node, node.majority_class(tree_.tolerance));
    return;
  }
  Children& children = children_[depth++];
  divider_.divide_totals(node, search_, children);
  const int label = children[0].majority_class(tree_.tolerance);
  const bool is_last = !can_split(children[0], depth) && !can_split(children[1], depth);
  if (is_last && label == children[1].majority_class(tree_.tolerance)) {
    add_leaf(node, label);
    return;
  }
  const std::size_t index = result_->forest.nodes.size();
  const std::size_t sets = result_->forest.sets.size();
  add_split(children);
  divider_.divide_rows(node, table_.columns[search_.best().column], children);
  const auto needs_histogram = [&](const OpenNode& child) {
    return can_split(child, depth) && child.merits_histogram(table_);
  };
  const bool is_divided =
      histogram != nullptr && std::any_of(children.begin(), children.end(), needs_histogram);
  if (is_divided) divide_histogram(node, children, depth);
  for (OpenNode& child : children) {
    if (is_deferred(child, depth)) {
      defer(child, is_divided && child.merits_histogram(table_), depth);
    } else {
      expand(child, is_divided ? child.histogram.data() : nullptr, depth);
    }
  }
  join_equal_leaves(result_->forest, index, sets);
}

// `depth` is that of the children.
void SubtreeBuilder::divide_histogram(const OpenNode& node, Children& children, int depth) {
  for (OpenNode& child : children) {
    child.histogram.resize(table_.classes * table_.slots);
    if (tree_.random != nullptr || !can_split(child, depth) || is_deferred(child, depth)) continue;
    child.screening.is_ahead = true;
    child.screening.node.describe(child.totals, child.rows(), child.histogram.data(), nullptr);
    screen_.start(child.screening, tree_.tolerance);
  }
  divider_.divide_histogram(node.screening.node, tree_.weights, screen_, children);
}

bool SubtreeBuilder::can_split(const OpenNode& node, int depth) const {
  return static_cast<std::size_t>(depth) < children_.size() &&
         static_cast<double>(node.mass() - node.heaviest()) > tree_.tolerance;
}

bool SubtreeBuilder::is_deferred(const OpenNode& node, int depth) const {
  return deferred_ != nullptr && tree_.random == nullptr && node.rows() <= deferred_->most_rows &&
         can_split(node, depth);
}

void SubtreeBuilder::defer(OpenNode& node, bool has_histogram, int depth) {
  std::vector<DeferredNodes::Task>& tasks = deferred_->tasks;
  if (deferred_->count == tasks.size()) tasks.push_back({OpenNode(table_), false, 0, {}});
  DeferredNodes::Task& task = tasks[deferred_->count++];
  task.node.ranges = node.ranges;
  task.node.totals = node.totals;
  if (has_histogram) task.node.histogram.swap(node.histogram);
  task.has_histogram = has_histogram;
  task.depth = depth;
  result_->forest.nodes.emplace_back().label = -static_cast<int>(deferred_->count);
}

bool SubtreeBuilder::find_split(OpenNode& node, const Mass* histogram) {
  monitor_.tick();
  Screening& screening = node.screening;
  const bool is_screened = std::exchange(screening.is_ahead, false);
  if (!is_screened) {
    const Pieces* rows = histogram == nullptr ? &divider_.gather(node, tree_.weights) : nullptr;
    screening.node.describe(node.totals, node.rows(), histogram, rows);
  }
  const std::size_t size = columns_.size();
  if (tree_.random == nullptr) {
    if (!is_screened) screen_.run(screening, tree_.tolerance);
    screen_.search(screening, tree_.tolerance, search_);
  } else {
    search_.start(screening.node, tree_.tolerance, -infinity);
    for (std::size_t drawn = 0, tried = 0; drawn < size && tried < tree_.mtry; ++drawn) {
      std::swap(columns_[drawn], columns_[drawn + tree_.random->index(size - drawn)]);
      if (search_.try_column(columns_[drawn])) ++tried;
    }
  }
  return search_.best().column >= 0;
}

void SubtreeBuilder::add_leaf(const OpenNode& node, int label) {
  result_->forest.nodes.emplace_back().label = label;
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    if (table_.shards[shard].label == static_cast<std::size_t>(label)) continue;
    if (node.ranges[shard].count > 0) result_->mistakes.push_back({shard, node.ranges[shard]});
  }
}

void SubtreeBuilder::add_split(const Children& children) {
  const Split& split = search_.best();
  const BinnedColumn& column = table_.columns[split.column];
  const Profile& profile = search_.best_profile();
  const Mass lead = children[0].mass() - children[1].mass();
  Forest& forest = result_->forest;
  Node node;
  node.column = split.column;
  node.gain = split.gain / tree_.total;
  node.missing_left = profile.has_missing() ? divider_.goes_left(column.missing)
                                            : static_cast<double>(lead) >= -tree_.tolerance;
  if (column.bins.is_factor()) {
    node.threshold = std::nan("");
    const std::size_t start = forest.sets.size();
    forest.sets.resize(start + set_bytes(column.bins.size()));
    for (std::size_t bit = 0, entry = 0; bit <= column.bins.size(); ++bit) {
      const bool is_seen = entry < profile.size() && profile.code(entry) + 1 == bit;
      const bool left = is_seen ? divider_.goes_left(profile.code(entry++)) : node.missing_left;
      if (left) forest.sets[start + bit / 8] |= 1U << (bit % 8);
    }
  } else {
    node.threshold =
        split.last + 1 < profile.bins()
            ? column.bins.threshold(profile.code(split.last), profile.code(split.last + 1))
            : infinity;
  }
  forest.nodes.push_back(node);
}

}  // namespace pacbayes::voters
