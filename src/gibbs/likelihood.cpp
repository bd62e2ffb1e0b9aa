#include "gibbs/likelihood.h"

#include <algorithm>
#include <cmath>

#include "support/groups.h"
#include "support/log_space.h"
#include "support/parallel.h"

namespace pacbayes {
namespace {

// The scores of a slice of rows for one bundle of draws fit in the first cache.
constexpr std::size_t slice_rows = 96;
constexpr std::size_t task_draws = 16 * bundle_draws;
constexpr std::size_t least_task_slices = 4;
constexpr std::size_t most_row_tasks = 128;

std::vector<LossTerm> terms_of(const Outcome& outcome, std::size_t first, std::size_t count) {
  std::vector<LossTerm> terms;
  for (std::size_t i = 0; i < count; ++i) {
    const double y = outcome.y[first + i];
    const double offset = outcome.offset != nullptr ? outcome.offset[first + i] : 0;
    if (outcome.link == Link::log) {
      terms.push_back({i, 1, y > 0 ? offset - std::log(y) : offset, y});
      continue;
    }
    const double failures = (outcome.trials != nullptr ? outcome.trials[first + i] : 1) - y;
    if (y > 0) terms.push_back({i, 1, offset, y});
    if (failures > 0) terms.push_back({i, -1, -offset, failures});
  }
  return terms;
}

}  // namespace

std::vector<double> glm_losses(const Design& design, const Outcome& outcome, const Matrix& draws,
                               const Engine& engine) {
  Matrix padded(groups_of(bundle_draws, draws.rows) * bundle_draws, draws.columns);
  place(padded, 0, draws);
  const std::size_t slices = groups_of(slice_rows, design.rows);
  const std::size_t shards = std::min(most_row_tasks, groups_of(least_task_slices, slices));
  Matrix sums(padded.rows, shards);
  const auto add_shard = [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t shard = task % shards;
    const std::size_t start = task / shards * task_draws;
    Matrix scores(bundle_draws, slice_rows);
    for (std::size_t s = slices * shard / shards; s < slices * (shard + 1) / shards; ++s) {
      const std::size_t first = s * slice_rows;
      const std::size_t count = std::min(slice_rows, design.rows - first);
      const Matrix x = transpose(read_block(design, first, count));
      const std::vector<LossTerm> terms = terms_of(outcome, first, count);
      for (std::size_t d = start; d < std::min(start + task_draws, padded.rows);
           d += bundle_draws) {
        std::fill(scores.values.begin(), scores.values.end(), 0.0);
        engine.kernel.add_product(
            {bundle_draws, count, x.rows, from(padded, d), from(x), into(scores)});
        engine.kernel.add_losses(outcome.link, terms, scores.values.data(), &sums(d, shard));
      }
    }
  };
  // A loss costs about as much as 40 multiplications.
  parallel_for(shards * groups_of(task_draws, padded.rows),
               engine.threads_for(design.rows, padded.rows, draws.columns + 40), engine.monitor,
               add_shard);
  std::vector<double> losses(draws.rows);
  for (std::size_t d = 0; d < draws.rows; ++d) {
    for (std::size_t shard = 0; shard < shards; ++shard) losses[d] += sums(d, shard);
    if (!std::isfinite(losses[d])) losses[d] = infinity;
  }
  return losses;
}

}  // namespace pacbayes
