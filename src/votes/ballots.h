#ifndef PACBAYES_VOTES_BALLOTS_H
#define PACBAYES_VOTES_BALLOTS_H

#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/monitor.h"

namespace pacbayes {

inline constexpr int no_vote = INT_MIN;  // R's NA.
inline constexpr int lowest_code = -32768;
inline constexpr std::size_t code_count = 65536;

// A view of rows by voters, column by column: each voter's class as a code, or no_vote.
struct Ballots {
  const int* codes = nullptr;
  std::size_t rows = 0;
  std::size_t voters = 0;
};

// The codes that occur, ascending, or nothing if one lies outside the code_count from lowest_code.
std::optional<std::vector<int>> distinct_codes(const Ballots& ballots);

// Sets a bit in `errors` where a voter abstains or differs from its row's `truth`. If `mask` is not
// null it has the ballots' shape; its bits go to `valid`, and errors outside it are cleared. Throws
// if it holds no_vote. Both outputs have 8 * words_for(rows) bytes per voter.
void pack_errors(const Ballots& ballots, const int* truth, const int* mask, std::uint8_t* errors,
                 std::uint8_t* valid, int threads, Monitor& monitor);

// Each row's code with the most weight, or no_vote if all abstain. A tie goes to the earliest voter
// among the tied classes, so the result does not depend on how the classes are coded. Codes outside
// [lowest, highest] count as abstentions.
std::vector<int> plurality(const Ballots& ballots, const double* weights, int lowest, int highest,
                           int threads, Monitor& monitor);

// For each row, the weight of the voters for its `chosen` code, which may be no_vote, and the most
// weight that any other code has. Codes run from 1 to `classes`.
void rival_shares(const Ballots& ballots, const double* weights, const int* chosen,
                  std::size_t classes, double* own, double* other);

}  // namespace pacbayes

#endif
