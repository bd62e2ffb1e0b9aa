#ifndef PACBAYES_VOTERS_PIECES_H
#define PACBAYES_VOTERS_PIECES_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/binned.h"
#include "voters/partition.h"

namespace pacbayes::voters {

// Weights are added as integers. Their sums are then exact: the same in any order and for any
// number of threads, and with no rounding left behind when one is subtracted from another.
using Mass = std::int64_t;

// The weights of all rows sum to a number between these two.
inline constexpr double least_total_weight = 0x1p54;
inline constexpr double most_total_weight = 0x1p62;

// Never 0, so that a bin has mass exactly when it has rows.
inline Mass mass_of(double weight) { return static_cast<Mass>(weight) + 1; }

// Some of a shard's rows, counted from its first position.
struct RowList {
  const Row* rows = nullptr;
  std::size_t count = 0;
};

// Those rows with their masses, ready to be counted.
struct Piece {
  // Stores mass(position) for each row of the list in `room`.
  template <typename MassAt>
  Piece(const Shard& shard, RowList rows, const MassAt& mass, Mass* room)
      : first(shard.first), label(shard.label), list(rows), masses(room) {
    const std::size_t start = first;  // A copy, which the stores below cannot alias.
    for (std::size_t i = 0; i < rows.count; ++i) room[i] = mass(start + rows.rows[i]);
  }

  // Adds the masses to `lines`, the slots of one panel. With `coarseness`, 2 to that power of
  // neighbouring codes share a line.
  void count(const BinnedTable& table, std::size_t panel, Mass* lines,
             unsigned coarseness = 0) const;

  std::size_t first;
  std::size_t label;
  RowList list;
  const Mass* masses;
};

// The pieces of a set of rows, in order of class.
class Pieces {
 public:
  // `lists` has one for each shard, and must outlast its use here.
  template <typename MassAt>
  void gather(const BinnedTable& table, const std::vector<RowList>& lists, const MassAt& mass) {
    std::size_t rows = 0;
    for (const RowList& list : lists) rows += list.count;
    if (masses_.size() < rows) masses_.resize(rows);
    pieces_.clear();
    Mass* room = masses_.data();
    for (std::size_t shard = 0; shard < lists.size(); ++shard) {
      if (lists[shard].count == 0) continue;
      pieces_.emplace_back(table.shards[shard], lists[shard], mass, room);
      room += lists[shard].count;
    }
  }

  auto begin() const { return pieces_.begin(); }
  auto end() const { return pieces_.end(); }

 private:
  std::vector<Piece> pieces_;
  std::vector<Mass> masses_;
};

}  // namespace pacbayes::voters

#endif
