#include "voters/pieces.h"

#include <algorithm>
#include <array>
#include <utility>

namespace pacbayes::voters {
namespace {

struct PanelPass {
  const std::uint64_t* words;
  const std::uint64_t* next_words;  // What the next pass will read, to fetch ahead, or null.
  RowList list;
  const Mass* masses;
  Mass* lines;
  unsigned coarseness;
};

// Most of a large fit's time is spent here. The codes are spread to 16 bits each, and multiplied by
// the length of a line four at a time.
template <bool FetchesAhead, std::size_t... Lane>
void add_lanes(const PanelPass& shared, std::index_sequence<Lane...> /*lanes*/) {
  static_assert(Panel::most_lanes == 8);
  const PanelPass pass = shared;  // A copy, which the stores below cannot alias.
  const std::uint64_t mask = 0x0001000100010001U * (0xffU >> pass.coarseness);
  for (std::size_t i = 0; i < pass.list.count; ++i) {
    const Row row = pass.list.rows[i];
    const std::uint64_t word = pass.words[row] >> pass.coarseness;
    const std::uint64_t starts[] = {(word & mask) << 3U, (word >> 8U & mask) << 3U};
    const Mass mass = pass.masses[i];
    if constexpr (FetchesAhead) __builtin_prefetch(pass.next_words + row, 0, 2);
    ((pass.lines[(starts[Lane % 2] >> (16 * (Lane / 2)) & 0xffffU) + Lane] += mass), ...);
  }
}

template <std::size_t Lanes>
void add_narrow(const PanelPass& pass, std::size_t lanes) {
  if (lanes == Lanes && pass.next_words != nullptr) {
    add_lanes<true>(pass, std::make_index_sequence<Lanes>());
  } else if (lanes == Lanes) {
    add_lanes<false>(pass, std::make_index_sequence<Lanes>());
  } else if constexpr (Lanes > 1) {
    add_narrow<Lanes - 1>(pass, lanes);
  }
}

// Rows whose codes are all 0 are summed apart, and added once.
void add_sparse(const PanelPass& pass, std::size_t lanes) {
  constexpr std::size_t block_rows = 512;
  std::array<Row, block_rows> rows;
  std::array<Mass, block_rows> masses;
  PanelPass rest = pass;
  rest.masses = masses.data();
  Mass at_zero = 0;
  for (std::size_t first = 0; first < pass.list.count; first += block_rows) {
    const std::size_t end = std::min(pass.list.count, first + block_rows);
    std::size_t kept = 0;
    for (std::size_t i = first; i < end; ++i) {
      const Row row = rows[kept] = pass.list.rows[i];
      const Mass mass = masses[kept] = pass.masses[i];
      const bool is_kept = pass.words[row] != 0;
      at_zero += mass & (static_cast<Mass>(is_kept) - 1);
      kept += static_cast<std::size_t>(is_kept);
    }
    rest.list = {rows.data(), kept};
    add_narrow<Panel::most_lanes>(rest, lanes);
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) pass.lines[lane] += at_zero;
}

}  // namespace

void Piece::count(const BinnedTable& table, std::size_t panel, Mass* lines,
                  unsigned coarseness) const {
  const std::uint64_t* words = table.words(panel) + first;
  if (table.panels[panel].lanes == 1) {
    for (std::size_t i = 0; i < list.count; ++i) {
      lines[words[list.rows[i]] >> coarseness] += masses[i];
    }
    return;
  }
  const bool is_cached = table.rows * table.panels.size() < 65536;
  const bool is_last = panel + 1 == table.panels.size();
  const std::uint64_t* next = is_cached || is_last ? nullptr : table.words(panel + 1) + first;
  const auto add = table.panels[panel].is_sparse ? add_sparse : add_narrow<Panel::most_lanes>;
  add({words, next, list, masses, lines, coarseness}, table.panels[panel].columns.size());
}

}  // namespace pacbayes::voters
