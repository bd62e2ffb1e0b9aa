#include "voters/profile.h"

#include <algorithm>
#include <utility>

#include "support/groups.h"

namespace pacbayes::voters {

Profile::Profile(std::size_t codes, std::size_t classes)
    : codes_(codes), masses_(codes * classes), is_seen_(groups_of(64, codes)), entry_of_(codes) {}

void Profile::read(const BinnedTable& table, const NodeMasses& node, std::size_t column) {
  classes_ = node.labels.size();
  if (node.histogram != nullptr) {
    read_histogram(table, node, table.columns[column]);
  } else {
    read_rows(table, node, table.columns[column]);
  }
  has_missing_ = codes_[size_ - 1] == table.columns[column].missing;
}

void Profile::copy(const Profile& other) {
  size_ = other.size_;
  classes_ = other.classes_;
  has_missing_ = other.has_missing_;
  std::copy_n(other.codes_.begin(), size_, codes_.begin());
  std::copy_n(other.masses_.begin(), size_ * classes_, masses_.begin());
}

void Profile::read_histogram(const BinnedTable& table, const NodeMasses& node,
                             const BinnedColumn& column) {
  const Panel& panel = table.panels[column.panel];
  const std::size_t classes = classes_;
  const std::size_t slots = table.slots;
  const std::size_t lanes = panel.lanes;
  const auto height = static_cast<std::uint32_t>(panel.height);
  const Mass* line = node.histogram + panel.slot + column.lane;
  std::size_t size = 0;
  for (std::uint32_t code = 0; code < height; ++code, line += lanes) {
    Mass any = 0;
    for (std::size_t k = 0; k < classes; ++k) {
      any |= masses_[size * classes + k] = line[node.labels[k] * slots];
    }
    codes_[size] = code;
    size += any != 0 ? 1 : 0;
  }
  size_ = size;
}

void Profile::read_rows(const BinnedTable& table, const NodeMasses& node,
                        const BinnedColumn& column) {
  const std::size_t classes = classes_;
  const auto each_row = [&, shift = column.shift, mask = column.mask](const auto& visit) {
    for (const Piece piece : *node.pieces) {
      const std::uint64_t* words = table.words(column.panel) + piece.first;
      const std::size_t k = node.class_of[piece.label];
      for (std::size_t i = 0; i < piece.list.count; ++i) {
        visit(words[piece.list.rows[i]] >> shift & mask, k, piece.masses[i]);
      }
    }
  };
  each_row([&](std::size_t code, std::size_t, Mass) {
    is_seen_[code / 64] |= std::uint64_t{1} << (code % 64);
  });
  std::uint32_t size = 0;
  for (std::uint32_t word = 0; word <= column.missing / 64; ++word) {
    for (std::uint64_t bits = std::exchange(is_seen_[word], 0); bits != 0; bits &= bits - 1) {
      const std::uint32_t code = 64 * word + __builtin_ctzll(bits);
      entry_of_[code] = size;
      codes_[size++] = code;
    }
  }
  size_ = size;
  std::fill_n(masses_.begin(), size * classes, 0);
  each_row([&](std::size_t code, std::size_t k, Mass mass) {
    masses_[entry_of_[code] * classes + k] += mass;
  });
}

}  // namespace pacbayes::voters
