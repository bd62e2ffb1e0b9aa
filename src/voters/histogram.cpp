#include "voters/histogram.h"

#include <array>
#include <utility>

namespace pacbayes::voters {
namespace {

struct PanelPass {
  const std::uint64_t* words;
  const std::uint64_t* next_words;  // What the next pass will read, to fetch ahead.
  RowList list;
  const Mass* masses;
  std::array<Mass*, 8> bins;
};

// Most of a large fit's time is spent here.
template <std::size_t... Lane>
void add_lanes(const PanelPass& shared, std::index_sequence<Lane...> /*lanes*/) {
  const PanelPass pass = shared;  // A copy, which the stores below cannot alias.
  for (std::size_t i = 0; i < pass.list.count; ++i) {
    const Row row = pass.list.rows[i];
    const std::uint64_t word = pass.words[row];
    const Mass mass = pass.masses[i];
    __builtin_prefetch(pass.next_words + row, 0, 2);
    ((std::get<Lane>(pass.bins)[(word >> (8 * Lane)) & 0xffU] += mass), ...);
  }
}

template <std::size_t Lanes>
void add_narrow(const PanelPass& pass, std::size_t lanes) {
  if (lanes == Lanes) {
    add_lanes(pass, std::make_index_sequence<Lanes>());
  } else if constexpr (Lanes > 1) {
    add_narrow<Lanes - 1>(pass, lanes);
  }
}

void add_wide(const PanelPass& pass) {
  for (std::size_t i = 0; i < pass.list.count; ++i) {
    pass.bins[0][pass.words[pass.list.rows[i]]] += pass.masses[i];
  }
}

// This and subtract_masses() go in fours, which compilers vectorise at R's usual -O2.
void move_masses(Mass* __restrict from, std::size_t size, Mass* __restrict to) {
  for (std::size_t i = 0; i < size; i += 4) {
    for (std::size_t j = 0; j < 4; ++j) to[i + j] += std::exchange(from[i + j], 0);
  }
}

}  // namespace

void subtract_masses(const Mass* __restrict whole, const Mass* __restrict part, std::size_t size,
                     Mass* __restrict rest) {
  for (std::size_t i = 0; i < size; i += 4) {
    for (std::size_t j = 0; j < 4; ++j) rest[i + j] = whole[i + j] - part[i + j];
  }
}

Accumulator::Accumulator(const BinnedTable& table, Team& team)
    : table_(table), team_(team), workers_(team.size()) {
  for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
    workers_[worker].masses.resize(std::min(table.rows, Shard::most_rows));
    if (worker == 0) continue;
    workers_[worker].histogram.resize(table.classes * table.slots);
    workers_[worker].has_class.resize(table.classes);
  }
}

void Accumulator::add_list(const Shard& shard, RowList list, const std::vector<Mass*>& targets,
                           std::size_t worker) {
  Worker& own = workers_[worker];
  Mass* target = targets[shard.label];
  if (worker > 0) {
    target = &own.histogram[shard.label * table_.slots];
    own.has_class[shard.label] = 1;
  }
  const std::size_t panels = table_.panels.size();
  for (std::size_t index = 0; index < panels; ++index) {
    const Panel& panel = table_.panels[index];
    PanelPass pass{table_.words(index) + shard.first,
                   table_.words(std::min(index + 1, panels - 1)) + shard.first,
                   list,
                   own.masses.data(),
                   {}};
    for (std::size_t lane = 0; lane < panel.columns.size(); ++lane) {
      pass.bins[lane] = target + table_.columns[panel.columns[lane]].slot;
    }
    if (panel.is_wide) {
      add_wide(pass);
    } else {
      add_narrow<8>(pass, panel.columns.size());
    }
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
