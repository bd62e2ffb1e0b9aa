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
constexpr std::size_t link_cost = 40;  // In multiplications.

// The `draws`, with rows of zeros that fill up the last bundle.
Matrix in_bundles(const Matrix& draws) {
  Matrix padded(groups_of(bundle_draws, draws.rows) * bundle_draws, draws.columns);
  place(padded, 0, draws);
  return padded;
}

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
  const Matrix padded = in_bundles(draws);
  const std::size_t slices = groups_of(slice_rows, design.rows);
  const std::size_t shards = std::min(most_row_tasks, groups_of(least_task_slices, slices));
  Matrix sums(padded.rows, shards);
  const auto add_shard = [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t shard = task % shards;
    const std::size_t start = task / shards * task_draws;
    alignas(64) double scores[bundle_draws * slice_rows];
    for (std::size_t s = slices * shard / shards; s < slices * (shard + 1) / shards; ++s) {
      const std::size_t first = s * slice_rows;
      const std::size_t count = std::min(slice_rows, design.rows - first);
      const Matrix x = transpose(read_block(design, first, count));
      const std::vector<LossTerm> terms = terms_of(outcome, first, count);
      for (std::size_t d = start; d < std::min(start + task_draws, padded.rows);
           d += bundle_draws) {
        std::fill_n(scores, bundle_draws * count, 0.0);
        engine.kernel.add_product(
            {bundle_draws, count, x.rows, from(padded, d), from(x), {scores, bundle_draws}});
        engine.kernel.add_losses(outcome.link, terms, scores, &sums(d, shard));
      }
    }
  };
  parallel_for(shards * groups_of(task_draws, padded.rows),
               engine.threads_for(design.rows, padded.rows, draws.columns + link_cost),
               engine.monitor, add_shard);
  std::vector<double> losses(draws.rows);
  for (std::size_t d = 0; d < draws.rows; ++d) {
    for (std::size_t shard = 0; shard < shards; ++shard) losses[d] += sums(d, shard);
    if (!std::isfinite(losses[d])) losses[d] = infinity;
  }
  return losses;
}

void summarise_draws(const Design& design, const double* offset, Link link, const Matrix& draws,
                     const std::vector<std::size_t>& ranks, const RowSummaries& out,
                     const Engine& engine) {
  constexpr std::size_t task_rows = 24;
  const Matrix padded = in_bundles(draws);
  const std::size_t size = draws.rows;
  const std::vector<double> ones(size, 1);
  const auto summarise = [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t first = task * task_rows;
    const Matrix x = transpose(read_block(design, first, std::min(task_rows, design.rows - first)));
    Matrix scores(padded.rows, x.columns);
    engine.kernel.add_product(
        {padded.rows, x.columns, x.rows, from(padded), from(x), into(scores)});
    for (std::size_t i = first; i < first + x.columns; ++i) {
      double* own = scores.column(i - first);
      if (offset != nullptr) engine.kernel.add_multiple(offset[i], ones.data(), own, size);
      const bool is_ranked =
          !ranks.empty() && std::none_of(own, own + size, [](double s) { return std::isnan(s); });
      if (is_ranked) std::sort(own, own + size);
      for (std::size_t r = 0; r < ranks.size(); ++r) {
        out.quantiles[i + r * design.rows] = is_ranked ? own[ranks[r]] : std::nan("");
      }
      engine.kernel.invert_link(link, own, padded.rows / bundle_draws);
      out.mean[i] = engine.kernel.dot(own, ones.data(), size) / static_cast<double>(size);
    }
  };
  parallel_for(groups_of(task_rows, design.rows),
               engine.threads_for(design.rows, size, draws.columns + link_cost), engine.monitor,
               summarise);
}

void match_moments(const Outcome& outcome, std::size_t rows, const double* score, const double* sd,
                   double share, double* pull, double* weight, const Engine& engine) {
  // The nodes of the quadrature, in deviations, take the place of a bundle of draws.
  const auto node = [](std::size_t k) { return 0.375 * (static_cast<double>(k) - 15.5); };
  static_assert(bundle_draws == 32);
  for (std::size_t i = 0; i < rows; ++i) {
    if (i % 1024 == 0) engine.monitor.tick();
    // Over so short a range the parabola is right already, and rounding would spoil it.
    if (sd[i] < 0.05) continue;
    double scores[bundle_draws], costs[bundle_draws];
    for (std::size_t k = 0; k < bundle_draws; ++k) {
      const double change = sd[i] * node(k);
      scores[k] = score[i] + change;
      costs[k] = node(k) * node(k) / 2 + change * (pull[i] - weight[i] * change / 2);
    }
    engine.kernel.add_losses(outcome.link, terms_of(outcome, i, 1), scores, costs);
    const double least = *std::min_element(costs, costs + bundle_draws);
    double mass = 0, first = 0, second = 0;
    // A Poisson mean may overflow at the last nodes.
    for (std::size_t k = 0; k < bundle_draws && costs[k] < infinity; ++k) {
      const double density = std::exp(least - costs[k]);
      mass += density;
      first += density * node(k);
      second += density * node(k) * node(k);
    }
    if (!(mass > 0)) continue;
    const double mean = first / mass;
    // The nodes cannot resolve a smaller variance.
    const double variance = std::max(second / mass - mean * mean, 0.05);
    pull[i] += share * mean / variance / sd[i];
    weight[i] = std::max(weight[i] + share * (1 / variance - 1) / sd[i] / sd[i], 0.0);
  }
}

}  // namespace pacbayes
