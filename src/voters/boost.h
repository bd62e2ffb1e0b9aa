#ifndef PACBAYES_VOTERS_BOOST_H
#define PACBAYES_VOTERS_BOOST_H

#include <vector>

#include "support/monitor.h"
#include "support/team.h"
#include "voters/forest.h"
#include "voters/samme.h"
#include "voters/table.h"

namespace pacbayes::voters {

// In both, the table has rows, and `weights` has one for each, summing to 1, or is empty for equal
// weights.

// Boosts trees of at most `depth` levels, which it appends to the empty `forest`, unlinked.
Samme boost_trees(const Table& table, const Labels& labels, const std::vector<double>& weights,
                  int depth, const BoostSettings& settings, Team& team, Monitor& monitor,
                  Forest& forest);

// Boosts by picking from the trees of `pool`, which has some and is linked for the table.
Samme boost_pool(const Forest& pool, const Table& table, const Labels& labels,
                 const std::vector<double>& weights, const BoostSettings& settings, Team& team,
                 Monitor& monitor);

}  // namespace pacbayes::voters

#endif
