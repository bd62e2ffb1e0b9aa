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

// Copies the given `rows` of `bits`, which count from 1, in order to `kept`. That starts as zeros,
// with `count` rows.
void keep_rows(const Bits& bits, const int* rows, std::size_t count, std::uint8_t* kept,
               Monitor& monitor);

// Turns a mask of rows into a mask of groups. `group` holds a number in [1, groups] per row, and
// `valid_groups` starts as zeros, with `groups` rows. Returns false if the mask splits a group.
bool mask_groups(const Bits& valid, const int* group, std::size_t rows, std::size_t groups,
                 std::uint8_t* valid_groups, Monitor& monitor);

}  // namespace pacbayes

#endif
