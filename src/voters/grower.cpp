#include "voters/grower.h"

#include <algorithm>
#include <numeric>

namespace pacbayes::voters {
namespace {

// Gains and masses this close, as a share of all rows' weight, are ties. It is far above rounding,
// so that exact ties are broken by rule and not by chance.
constexpr double tie_share = 1e-12;

}  // namespace

Grower::Grower(const BinnedTable& table, int depth, Team& team, Monitor& monitor)
    : table_(table),
      depth_(depth),
      team_(team),
      // A shallow tree has too few subtrees to keep the threads evenly busy.
      shared_builder_(table, depth, team, monitor,
                      team.size() > 1 && depth > 4 ? &deferred_ : nullptr),
      root_(table),
      rows_(table.rows),
      wrong_rows_(table.rows),
      mistakes_(table.shards.size()) {
  // A deferred node cannot be interrupted, and a factor costs up to classes^2 for each row.
  const std::size_t most_cells = (std::size_t{1} << 22U) / table.classes / table.classes;
  deferred_.most_rows = std::min(table.rows / (2 * team.size()), most_cells / table.columns.size());
}

void Grower::grow(const Sample& sample, Forest& forest, Random* random, std::size_t mtry) {
  open_root(sample);
  const auto total = static_cast<double>(root_.mass());
  const TreeInputs tree{sample.weights.data(), total, tie_share * total, random, mtry};
  deferred_.count = 0;
  const Mass* histogram = sample.histogram.empty() ? nullptr : sample.histogram.data();
  shared_builder_.build(tree, root_, histogram, 0, top_);
  if (deferred_.count > 0) build_deferred(tree);
  std::size_t node = 0;
  std::size_t set = 0;
  splice(node, set, forest);
  list_mistakes();
}

void Grower::open_root(const Sample& sample) {
  std::fill(root_.totals.begin(), root_.totals.end(), 0);
  for (std::size_t index = 0; index < table_.shards.size(); ++index) {
    const Shard& shard = table_.shards[index];
    const RowList list = sample.lists[index];
    std::copy_n(list.rows, list.count, &rows_[shard.first]);
    root_.ranges[index] = {&rows_[shard.first], list.count};
    for (std::size_t i = 0; i < list.count && sample.histogram.empty(); ++i) {
      root_.totals[shard.label] += mass_of(sample.weights[shard.first + list.rows[i]]);
    }
  }
  const Panel& any = table_.panels[0];
  for (std::size_t label = 0; label < table_.classes && !sample.histogram.empty(); ++label) {
    const Mass* masses = &sample.histogram[label * table_.slots + any.slot];
    for (std::size_t at = 0; at < any.size(); at += any.lanes) root_.totals[label] += masses[at];
  }
}

void Grower::build_deferred(const TreeInputs& tree) {
  using Task = DeferredNodes::Task;
  while (serial_builders_.size() < team_.size()) {
    serial_builders_.emplace_back(table_, depth_, serial_, silent_, nullptr);
  }
  std::vector<Task*> queue(deferred_.count);
  std::iota(queue.begin(), queue.end(), deferred_.tasks.data());
  const auto cost = [&](const Task* task) {
    return task->node.rows() * table_.columns.size() * (depth_ - task->depth);
  };
  std::sort(queue.begin(), queue.end(), [&](auto* a, auto* b) { return cost(a) > cost(b); });
  team_.run(queue.size(), queue.size() * cost(queue[0]), [&](std::size_t at, std::size_t worker) {
    Task& task = *queue[at];
    const Mass* histogram = task.has_histogram ? task.node.histogram.data() : nullptr;
    serial_builders_[worker].build(tree, task.node, histogram, task.depth, task.built);
  });
  std::vector<Subtree::Mistakes>& all = top_.mistakes;
  for (const Task* task : queue) {
    all.insert(all.end(), task->built.mistakes.begin(), task->built.mistakes.end());
  }
  // In the order of the leaves, whichever thread built them, so that their weights sum alike.
  std::sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.range.rows < b.range.rows; });
}

// Appends the subtree of `top_` that starts at `node` and `set`, and moves both past it.
void Grower::splice(std::size_t& node, std::size_t& set, Forest& forest) const {
  const Node& first = top_.forest.nodes[node++];
  if (first.label < 0) {
    append(forest, deferred_.tasks[-1 - first.label].built.forest);
    return;
  }
  const std::size_t index = forest.nodes.size();
  const std::size_t sets = forest.sets.size();
  forest.nodes.push_back(first);
  if (first.is_leaf()) return;
  if (first.has_set()) {
    const std::size_t bytes = set_bytes(table_.columns[first.column].bins.size());
    const std::uint8_t* start = &top_.forest.sets[set];
    forest.sets.insert(forest.sets.end(), start, start + bytes);
    set += bytes;
  }
  splice(node, set, forest);
  splice(node, set, forest);
  join_equal_leaves(forest, index, sets);
}

void Grower::list_mistakes() {
  for (std::size_t shard = 0; shard < table_.shards.size(); ++shard) {
    mistakes_[shard] = {&wrong_rows_[table_.shards[shard].first], 0};
  }
  for (const auto& [shard, range] : top_.mistakes) {
    Row* end = &wrong_rows_[table_.shards[shard].first + mistakes_[shard].count];
    std::copy_n(range.rows, range.count, end);
    mistakes_[shard].count += range.count;
  }
}

}  // namespace pacbayes::voters
