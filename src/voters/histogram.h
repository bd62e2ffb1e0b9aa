#ifndef PACBAYES_VOTERS_HISTOGRAM_H
#define PACBAYES_VOTERS_HISTOGRAM_H

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "support/team.h"
#include "voters/binned.h"
#include "voters/pieces.h"

namespace pacbayes::voters {

// Keeps each line of a panel within one line of the cache. Older macOS has no aligned `new`, so
// this skips ahead in a plain block, and notes in the byte before how far.
template <typename T>
struct LineAllocator {
  using value_type = T;

  LineAllocator() = default;
  template <typename U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t size) {
    auto* block = static_cast<std::uint8_t*>(::operator new(size * sizeof(T) + 64));
    const auto skip = static_cast<std::uint8_t>(64 - reinterpret_cast<std::uintptr_t>(block) % 64);
    block[skip - 1] = skip;
    return reinterpret_cast<T*>(block + skip);
  }
  void deallocate(T* start, std::size_t /*size*/) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(start);
    ::operator delete(bytes - bytes[-1]);
  }
  bool operator==(const LineAllocator& /*other*/) const { return true; }
  bool operator!=(const LineAllocator& /*other*/) const { return false; }
};

// The mass in each slot of a BinnedTable, for one class after another.
using Histogram = std::vector<Mass, LineAllocator<Mass>>;

// Adds rows to histograms, with a team of threads.
class Accumulator {
 public:
  Accumulator(const BinnedTable& table, Team& team);

  // The rows with their masses, until the next call of this or of add().
  template <typename MassAt>
  const Pieces& gather(const std::vector<RowList>& lists, const MassAt& mass) {
    pieces_.gather(table_, lists, mass);
    return pieces_;
  }

  // Adds lists[shard] of each shard to targets[its class], which is `slots` long. On any thread,
  // it calls mass(position) once for each of those rows, and before(panel) and after(panel, worker)
  // around the additions to each panel.
  template <typename MassAt, typename Before, typename After>
  void add(const std::vector<RowList>& lists, const std::vector<Mass*>& targets, const MassAt& mass,
           const Before& before, const After& after) {
    std::size_t rows = 0;
    for (const RowList& list : lists) rows += list.count;
    const std::size_t cells = rows * table_.columns.size();
    const std::size_t size = table_.classes * table_.slots;
    // Threads share out the shards only if the rows far outnumber the slots, since each then needs
    // a histogram of its own. Otherwise they share out the panels.
    if (cells > 8 * team_.size() * size) {
      for (std::size_t panel = 0; panel < table_.panels.size(); ++panel) before(panel);
      prepare_workers();
      team_.run(lists.size(), cells, [&](std::size_t shard, std::size_t worker) {
        Mass* room = workers_[worker].masses.data();
        add_piece(Piece(table_.shards[shard], lists[shard], mass, room), targets, worker);
      });
      merge(targets);
      for (std::size_t panel = 0; panel < table_.panels.size(); ++panel) after(panel, 0);
      return;
    }
    gather(lists, mass);
    team_.run(table_.panels.size(), cells + size, [&](std::size_t panel, std::size_t worker) {
      before(panel);
      for (const Piece& piece : pieces_) {
        piece.count(table_, panel, targets[piece.label] + table_.panels[panel].slot);
      }
      after(panel, worker);
    });
  }

 private:
  // Worker 0 adds straight to the targets. The others' histograms are all zero between calls.
  struct Worker {
    std::vector<Mass> masses;
    Histogram histogram;
    std::vector<std::uint8_t> has_class;
  };

  void prepare_workers();
  void add_piece(const Piece& piece, const std::vector<Mass*>& targets, std::size_t worker);
  void merge(const std::vector<Mass*>& targets);

  const BinnedTable& table_;
  Team& team_;
  std::vector<Worker> workers_;
  Pieces pieces_;
};

}  // namespace pacbayes::voters

#endif
