#ifndef PACBAYES_VOTERS_PROFILE_H
#define PACBAYES_VOTERS_PROFILE_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/binned.h"
#include "voters/node_masses.h"

namespace pacbayes::voters {

// One column of one node: an entry for each code that its rows have, ascending, with the mass of
// each class there. A node with few rows has few entries, however many bins the column has.
class Profile {
 public:
  // Has room for any column with fewer than `codes` codes, and allocates nothing afterwards.
  Profile(std::size_t codes, std::size_t classes);

  void read(const BinnedTable& table, const NodeMasses& node, std::size_t column);
  void copy(const Profile& other);

  std::size_t size() const { return size_; }
  bool has_missing() const { return has_missing_; }                    // Then it is the last entry.
  std::size_t bins() const { return size_ - (has_missing_ ? 1 : 0); }  // The other entries.
  std::size_t code(std::size_t entry) const { return codes_[entry]; }
  const Mass* masses(std::size_t entry) const { return &masses_[entry * classes_]; }

 private:
  void read_histogram(const BinnedTable& table, const NodeMasses& node, const BinnedColumn& column);
  void read_rows(const BinnedTable& table, const NodeMasses& node, const BinnedColumn& column);

  std::size_t size_ = 0;
  std::size_t classes_ = 0;
  bool has_missing_ = false;
  std::vector<std::uint32_t> codes_;
  std::vector<Mass> masses_;
  std::vector<std::uint64_t> is_seen_;   // A bit for each code. All are 0 between calls.
  std::vector<std::uint32_t> entry_of_;  // By code.
};

}  // namespace pacbayes::voters

#endif
