#ifndef PACBAYES_VOTES_RESHAPE_H
#define PACBAYES_VOTES_RESHAPE_H

#include <cstddef>
#include <cstdint>

#include "support/monitor.h"
#include "votes/bits.h"

namespace pacbayes {

// Copies the first `rows` rows of `shard`, or as many set bits if its data is null, to rows
// `offset` onwards of `joined`. That has `words` words per column, which are zero from `offset` on.
void append_rows(const Bits& shard, std::size_t rows, std::size_t offset, std::uint8_t* joined,
                 std::size_t words);

// Turns a mask of rows into a mask of groups. A voter may be judged on a group only if it may be on
// all its rows, so its other errors are dropped. `group` holds a number in [1, groups] per row. The
// outputs start as zeros: `kept_errors` shaped as `errors`, `valid_groups` with `groups` rows.
void mask_groups(const Bits& errors, const Bits& valid, const int* group, std::size_t rows,
                 std::size_t groups, std::uint8_t* kept_errors, std::uint8_t* valid_groups,
                 Monitor& monitor);

}  // namespace pacbayes

#endif
