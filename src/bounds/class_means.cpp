#include "bounds/class_means.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "bounds/block_limit.h"
#include "bounds/dealer.h"

namespace pacbayes {
namespace {

// A row's cases are those of its class from `first` up to `end`.
struct Row {
  std::uint32_t first;
  std::uint32_t end;
  std::uint32_t label;
};

struct Cases {
  explicit Cases(const LabelledRows& given) : rows(given.labels.size()) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto label = static_cast<std::uint32_t>(given.labels[i]);
      if (label >= sizes.size()) sizes.resize(label + 1);
      const auto first = static_cast<std::uint32_t>(sizes[label]);
      rows[i] = {first, first + static_cast<std::uint32_t>(given.counts[i]), label};
      sizes[label] = rows[i].end;
    }
  }
  std::vector<std::size_t> sizes{0, 0};
  std::vector<Row> rows;
};

// A step of the walk up a ranking. A case of label 0 is passed. One of label 1 loses `halves`
// against each passed case of its block.
struct Step {
  std::uint32_t index;
  std::uint8_t label;
  std::uint8_t halves;
};

// In a tie, the cases of label 1 lose one half before those of label 0 are passed, and one after.
std::vector<Step> walk_up(const Ranking& ranking, const Cases& cases, Monitor& monitor) {
  // Gathered in a loop without branches, the cache's misses overlap.
  std::vector<Row> sorted(cases.rows.size());
  for (std::size_t k = 0; k < sorted.size(); ++k) sorted[k] = cases.rows[ranking.rows[k]];
  std::vector<Step> steps;
  steps.reserve(cases.sizes[0] + 2 * cases.sizes[1]);
  const auto add = [&](Row row, std::uint32_t halves) {
    for (std::uint32_t i = row.first; i < row.end; ++i) {
      steps.push_back({i, static_cast<std::uint8_t>(row.label), static_cast<std::uint8_t>(halves)});
      if (steps.size() % 65536 == 0) monitor.tick();
    }
  };
  int start = 0;
  for (const int end : ranking.run_ends) {
    if (end - start == 1) {
      add(sorted[start], 2 * sorted[start].label);
    } else {
      for (const std::uint32_t label : {1U, 0U, 1U}) {
        for (int k = start; k < end; ++k) {
          if (sorted[k].label == label) add(sorted[k], label);
        }
      }
    }
    start = end;
  }
  return steps;
}

std::vector<double> block_losses(const std::vector<Step>& steps, const Dealer& dealer,
                                 std::size_t blocks) {
  std::vector<std::uint64_t> passed(blocks), halves(blocks);
  for (const Step step : steps) {
    const std::size_t block = dealer.block(step.label, step.index);
    halves[block] += step.halves * passed[block];
    passed[block] += 1U - step.label;
  }
  std::vector<double> losses(blocks);
  for (std::size_t j = 0; j < blocks; ++j) {
    losses[j] = static_cast<double>(halves[j]) / (2 * dealer.size(0, j) * dealer.size(1, j));
  }
  return losses;
}

// A deal compares only the pairs within a block, which adds noise in inverse proportion to a
// block's cases of the larger class. Less noise allows a higher rank, and so more of delta for each
// deal. Few cases need many deals, for the limit to depend little on their order. Fewer blocks cost
// more for the worst one that the limit adds. That is more so for a difference, whose spread is
// small and whose mean of about 1/2 keeps the cap high. The constants come from normal scores, with
// the AUCs and sizes of inst/benchmarks/metrics.R.
DealPlan plan_ranking(std::size_t fewer, std::size_t more, bool is_paired) {
  const double root = static_cast<double>(fewer) / std::sqrt(static_cast<double>(more));
  const auto depth =
      static_cast<std::size_t>(std::max(1.0, is_paired ? root / 19 + 1.2 : root / 5.5 - 1));
  const std::size_t blocks = fewer / depth;
  const double met = static_cast<double>(more) / static_cast<double>(blocks);
  const double wanted = std::pow(5000 / static_cast<double>(fewer + more), 2);
  const double pairs = std::round(std::clamp(wanted, met > 100 ? 5.0 : 12.0, 600.0));
  const double share = std::clamp(1 - (is_paired ? 3 : 1.5) / std::sqrt(met), 0.5, 0.85);
  return {depth, blocks, static_cast<std::size_t>(2 * pairs),
          static_cast<std::size_t>(2 * pairs * share)};
}

}  // namespace

double balanced_limit(const LabelledRows& rows, const std::vector<double>& losses, double delta,
                      Monitor& monitor) {
  const Cases cases(rows);
  std::size_t fewest = SIZE_MAX, total = 0, classes = 0;
  for (const std::size_t size : cases.sizes) {
    if (size == 0) continue;
    fewest = std::min(fewest, size);
    total += size;
    ++classes;
  }
  if (classes == 0) return 1;
  // Every case counts in every deal, so deeper blocks would only save memory.
  const std::size_t depth = 1 + fewest / 65536;
  const std::size_t rank = std::clamp<std::size_t>(20000 / total, 12, 100);
  const DealPlan plan{depth, fewest / depth, 2 * rank, rank};
  Dealer dealer(cases.sizes, plan.blocks, monitor);
  const auto next_deal = [&] {
    dealer.deal();
    std::vector<double> sums(cases.sizes.size() * plan.blocks), means(plan.blocks);
    for (std::size_t row = 0; row < losses.size(); ++row) {
      const auto [first, end, label] = cases.rows[row];
      for (std::size_t i = first; i < end; ++i) {
        sums[label * plan.blocks + dealer.block(label, i)] += losses[row];
      }
    }
    for (std::size_t j = 0; j < plan.blocks; ++j) {
      for (std::size_t label = 0; label < cases.sizes.size(); ++label) {
        means[j] += sums[label * plan.blocks + j] / std::max(1.0, dealer.size(label, j));
      }
      means[j] /= static_cast<double>(classes);
    }
    return means;
  };
  return block_limit(plan, next_deal, delta, monitor);
}

double ranking_loss(const Ranking& ranking, const std::vector<int>& labels,
                    const std::vector<double>& weights) {
  double passed = 0, others = 0, lost = 0;
  int k = 0;
  for (const int end : ranking.run_ends) {
    std::array<double, 2> tied{};
    for (; k < end; ++k) tied[labels[ranking.rows[k]]] += weights[ranking.rows[k]];
    lost += tied[1] * (passed + tied[0] / 2);
    passed += tied[0];
    others += tied[1];
  }
  return std::min(lost / passed / others, 1.0);
}

double ranking_limit(const LabelledRows& rows, const std::vector<Ranking>& rankings, double delta,
                     Monitor& monitor) {
  const Cases cases(rows);
  const auto [fewer, more] = std::minmax(cases.sizes[0], cases.sizes[1]);
  if (fewer == 0) return 1;
  const DealPlan plan = plan_ranking(fewer, more, rankings.size() > 1);
  Dealer dealer(cases.sizes, plan.blocks, monitor);
  std::vector<std::vector<Step>> walks;
  walks.reserve(rankings.size());
  for (const Ranking& ranking : rankings) {
    walks.push_back(walk_up(ranking, cases, monitor));
  }
  const auto next_deal = [&] {
    dealer.deal();
    std::vector<double> losses = block_losses(walks[0], dealer, plan.blocks);
    if (walks.size() == 1) return losses;
    const std::vector<double> baseline = block_losses(walks[1], dealer, plan.blocks);
    for (std::size_t j = 0; j < plan.blocks; ++j) losses[j] = (1 + losses[j] - baseline[j]) / 2;
    return losses;
  };
  return block_limit(plan, next_deal, delta, monitor);
}

}  // namespace pacbayes
