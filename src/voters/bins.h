#ifndef PACBAYES_VOTERS_BINS_H
#define PACBAYES_VOTERS_BINS_H

#include <cstddef>
#include <cstdint>
#include <vector>

#include "voters/table.h"

namespace pacbayes::voters {

// The bins of one column: one for each level of a factor, or at most 255 ranges of numbers.
class Bins {
 public:
  static constexpr std::size_t most_ranges = 255;

  // The rows that place the bins of a column with many distinct values, ascending.
  static std::vector<std::size_t> sample_rows(std::size_t rows);

  Bins() = default;
  Bins(const Column& column, std::size_t rows, const std::vector<std::size_t>& sample);

  std::size_t size() const { return size_; }
  bool is_factor() const { return is_factor_; }

  // Sets the code of row `first + i` in words[i], from bit `shift` up, for i below `count`.
  // Returns whether any was missing, and got the code `missing`.
  bool encode(const Column& column, std::size_t first, std::size_t count, std::uint64_t missing,
              unsigned shift, std::uint64_t* words) const;

  // A number that no value in bin `left` exceeds and all in the higher bin `right` do.
  double threshold(std::size_t left, std::size_t right) const;

 private:
  std::size_t size_ = 0;
  bool is_factor_ = false;
  bool is_exact_ = false;     // Whether each bin holds a single value.
  std::vector<double> tops_;  // Each bin's upper end, padded with infinity to a power of two.
};

}  // namespace pacbayes::voters

#endif
