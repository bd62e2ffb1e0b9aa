#include "voters/histogram.h"

#include <algorithm>
#include <utility>

namespace pacbayes::voters {
namespace {

// It goes in pairs, which compilers vectorise at R's usual -O2.
void move_masses(Mass* __restrict from, std::size_t size, Mass* __restrict to) {
  for (std::size_t i = 0; i < size; i += 2) {
    for (std::size_t j = 0; j < 2; ++j) to[i + j] += std::exchange(from[i + j], 0);
  }
}

}  // namespace

Accumulator::Accumulator(const BinnedTable& table, Team& team) : table_(table), team_(team) {}

void Accumulator::prepare_workers() {
  while (workers_.size() < team_.size()) {
    Worker& worker = workers_.emplace_back();
    worker.masses.resize(std::min(table_.rows, Shard::most_rows));
    if (workers_.size() == 1) continue;
    worker.histogram.resize(table_.classes * table_.slots);
    worker.has_class.resize(table_.classes);
  }
}

void Accumulator::add_piece(const Piece& piece, const std::vector<Mass*>& targets,
                            std::size_t worker) {
  if (piece.list.count == 0) return;
  Mass* target = targets[piece.label];
  if (worker > 0) {
    target = &workers_[worker].histogram[piece.label * table_.slots];
    workers_[worker].has_class[piece.label] = 1;
  }
  for (std::size_t index = 0; index < table_.panels.size(); ++index) {
    piece.count(table_, index, target + table_.panels[index].slot);
  }
}

void Accumulator::merge(const std::vector<Mass*>& targets) {
  for (Worker& worker : workers_) {
    for (std::size_t label = 0; label < worker.has_class.size(); ++label) {
      if (std::exchange(worker.has_class[label], 0) == 0) continue;
      move_masses(&worker.histogram[label * table_.slots], table_.slots, targets[label]);
    }
  }
}

}  // namespace pacbayes::voters
