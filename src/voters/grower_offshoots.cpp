// A deep tree has many nodes that are too small to share among threads. So the team grows its
// crown, and then each thread takes whole branches.
#include <algorithm>
#include <numeric>

#include "voters/grower.h"

namespace pacbayes::voters {

bool Grower::suits_one_thread(const Branch& branch, int depth) const {
  // A shallow tree has too few branches to keep the threads evenly busy.
  if (team_.size() == 1 || depth_ <= 4 || random_ != nullptr) return false;
  // An offshoot cannot be interrupted, and a factor costs up to classes^2 for each row.
  const std::size_t most_cells = (std::size_t{1} << 22U) / table_.classes / table_.classes;
  const std::size_t rows = branch.rows();
  return 2 * team_.size() * rows <= table_.rows && rows * table_.columns.size() <= most_cells &&
         can_split(branch, depth);
}

void Grower::set_aside(Branch& branch, bool has_histogram, int depth) {
  if (offshoot_count_ == offshoots_.size()) offshoots_.emplace_back();
  Offshoot& offshoot = offshoots_[offshoot_count_++];
  offshoot.branch.ranges = branch.ranges;
  offshoot.branch.totals = branch.totals;
  if (has_histogram) offshoot.branch.histogram.swap(branch.histogram);
  offshoot.has_histogram = has_histogram;
  offshoot.depth = depth;
  crown_.nodes.emplace_back().label = -static_cast<int>(offshoot_count_);
}

void Grower::grow_offshoots() {
  if (offshoot_count_ == 0) return;
  while (loners_.size() < team_.size()) {
    loners_.push_back(std::make_unique<Grower>(table_, depth_, alone_, silent_));
  }
  std::vector<Offshoot*> queue(offshoot_count_);
  std::iota(queue.begin(), queue.end(), offshoots_.data());
  const auto cost = [&](const Offshoot* offshoot) {
    return offshoot->branch.rows() * table_.columns.size() * (depth_ - offshoot->depth);
  };
  std::sort(queue.begin(), queue.end(),
            [&](const Offshoot* a, const Offshoot* b) { return cost(a) > cost(b); });
  team_.run(queue.size(), queue.size() * cost(queue[0]), [&](std::size_t task, std::size_t worker) {
    try {
      loners_[worker]->grow_offshoot(*this, *queue[task]);
    } catch (...) {
      queue[task]->failure = std::current_exception();
    }
  });
  for (const Offshoot* offshoot : queue) {
    if (offshoot->failure) std::rethrow_exception(offshoot->failure);
    misses_.insert(misses_.end(), offshoot->misses.begin(), offshoot->misses.end());
  }
}

void Grower::grow_offshoot(const Grower& parent, Offshoot& offshoot) {
  sample_ = parent.sample_;
  total_ = parent.total_;
  tolerance_ = parent.tolerance_;
  forest_ = &offshoot.forest;
  forest_->nodes.clear();
  forest_->sets.clear();
  misses_.clear();
  Branch& branch = offshoot.branch;
  grow_branch(branch, offshoot.has_histogram ? branch.histogram.data() : nullptr, offshoot.depth);
  offshoot.misses.swap(misses_);
}

// Appends the crown's branch at the cursor to the forest, with its offshoots in their places.
void Grower::graft(Cursor& at) {
  std::vector<Node>& nodes = forest_->nodes;
  std::vector<std::uint8_t>& sets = forest_->sets;
  const Node& node = crown_.nodes[at.node++];
  if (node.label < 0) {
    const Forest& grown = offshoots_[-1 - node.label].forest;
    nodes.insert(nodes.end(), grown.nodes.begin(), grown.nodes.end());
    sets.insert(sets.end(), grown.sets.begin(), grown.sets.end());
    return;
  }
  const Cursor start{nodes.size(), sets.size()};
  nodes.push_back(node);
  if (node.is_leaf()) return;
  if (node.has_set()) {
    const std::uint8_t* set = &crown_.sets[at.set];
    const std::size_t bytes = set_bytes(table_.columns[node.column].bins.size());
    sets.insert(sets.end(), set, set + bytes);
    at.set += bytes;
  }
  graft(at);
  graft(at);
  join_equal_leaves(start.node, start.set);
}

}  // namespace pacbayes::voters
