#ifndef PACBAYES_SUPPORT_FINGERPRINT_H
#define PACBAYES_SUPPORT_FINGERPRINT_H

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pacbayes {

// Saved objects hold these hashes, so a change to any of them needs a new format version.

// One column, as exactly one of: doubles, integers, or 1-based codes into `labels`.
struct HashedColumn {
  const double* doubles = nullptr;
  const int* integers = nullptr;
  bool is_coded = false;
  std::vector<std::uint64_t> labels;
};

// Hashes have 52 bits, so that R can hold and add them exactly.
struct Fingerprint {
  double checksum = 0;         // The sum of all rows' hashes, modulo 2^52.
  double input_checksum = 0;   // The same without the last column, which may be the response.
  std::vector<double> hashes;  // The smallest distinct hashes, ascending.
  std::vector<double> counts;  // How many rows have each.
};

std::uint64_t hash_label(const std::string& label);

// Writes each row's hash to `result`. Numbers that agree to 32 bits hash alike, so that a trip
// through a CSV file does not disguise a row.
void hash_rows(const std::vector<HashedColumn>& columns, std::size_t rows, double* result);

// Keeps at most `size` of the hashes that hash_rows() gives.
Fingerprint fingerprint_rows(const std::vector<HashedColumn>& columns, std::size_t rows,
                             std::size_t size);

}  // namespace pacbayes

#endif
