#include "voters/screen.h"

#include <algorithm>

#include "support/log_space.h"

namespace pacbayes::voters {
namespace {

constexpr std::size_t most_codes = Bins::most_ranges + 1;

}  // namespace

Screen::Worker::Worker(const BinnedTable& table, Monitor& silent)
    : search(table, most_codes, silent), lines(std::min(table.classes, PanelMasses::most_classes)) {
  scratch.resize(lines.size() * (most_codes + 1) * Panel::most_lanes);
}

Screen::Screen(const BinnedTable& table, Team& team)
    : table_(table), team_(team), gains_(table.panels.size()) {
  workers_.reserve(team.size());
  while (workers_.size() < team.size()) workers_.emplace_back(table, silent_);
}

// The search keeps a split until one beats it by more than the tolerance, so its choice can depend
// on a chain of near ties. But within `margin_` below a gain that some split reaches, there are too
// few splits to bridge every gap of that size. The first split above such a gap is taken whatever
// came before it, and none below the gap is taken afterwards.
double Screen::run(const NodeMasses& node, double tolerance) {
  const std::size_t classes = node.labels.size();
  node_ = &node;
  error_ = gain_error(node.total, classes);
  margin_ = 2 * tolerance * static_cast<double>(classes * table_.slots);
  for (Worker& worker : workers_) worker.floor = -infinity;
  const std::size_t cells = node.rows * table_.columns.size();
  const std::size_t size = classes * table_.slots;
  team_.run(gains_.size(), node.histogram != nullptr ? size : cells + std::min(4 * cells, size),
            [&](std::size_t panel, std::size_t worker) { screen_panel(panel, workers_[worker]); });
  double floor = -infinity;
  for (const Worker& worker : workers_) floor = std::max(floor, worker.floor);
  return floor;
}

void Screen::screen_panel(std::size_t index, Worker& worker) {
  const Panel& panel = table_.panels[index];
  LaneGains& gains = gains_[index];
  gains.fill(infinity);
  if (panel.has_factors) return;
  // A small node would leave most bins empty. With two classes they can be pooled.
  const std::size_t classes = node_->labels.size();
  const bool is_counted = node_->histogram == nullptr;
  unsigned coarseness = 0;
  if (is_counted && classes == 2 && !panel.has_missing) {
    const std::size_t enough = std::max<std::size_t>(node_->rows, 16);
    while (panel.height >> coarseness > enough) ++coarseness;
    if (coarseness == 1) coarseness = 0;
  }
  const bool is_sparse = is_counted && coarseness == 0 && 6 * node_->rows < panel.height;
  if (is_sparse || classes > PanelMasses::most_classes) {
    search_columns(index, worker);
    return;
  }
  gains = kernel_.run(read_panel(index, coarseness, worker));
  const double most = *std::max_element(gains.begin(), gains.begin() + panel.columns.size());
  for (double& gain : gains) gain += error_;
  if (coarseness > 0) {
    search_columns(index, worker);
  } else {
    worker.floor = std::max(worker.floor, most - error_ - margin_);
  }
}

PanelMasses Screen::read_panel(std::size_t index, unsigned coarseness, Worker& worker) const {
  const Panel& panel = table_.panels[index];
  const std::size_t classes = node_->labels.size();
  const std::size_t height = groups_of(std::size_t{1} << coarseness, panel.height);
  if (node_->histogram != nullptr) {
    for (std::size_t k = 0; k < classes; ++k) {
      worker.lines[k] = node_->histogram + node_->labels[k] * table_.slots + panel.slot;
    }
  } else {
    const std::size_t size = (height + 1) * Panel::most_lanes;
    Mass* scratch = worker.scratch.data();
    std::fill_n(scratch, classes * size, 0);
    for (const Piece& piece : *node_->pieces) {
      piece.count(table_, index, scratch + node_->class_of[piece.label] * size, coarseness);
    }
    for (std::size_t k = 0; k < classes; ++k) worker.lines[k] = scratch + k * size;
  }
  return {worker.lines.data(), node_->totals.data(), classes, height,
          panel.has_missing,   coarseness > 0};
}

// Replaces each bound that is still in the running by the column's own best gain.
void Screen::search_columns(std::size_t index, Worker& worker) {
  const std::vector<std::size_t>& columns = table_.panels[index].columns;
  for (std::size_t lane = 0; lane < columns.size(); ++lane) {
    double& gain = gains_[index][lane];
    if (gain <= worker.floor) continue;
    worker.search.start(*node_, 0, worker.floor);
    worker.search.try_column(columns[lane]);
    gain = worker.search.bar();
    if (worker.search.best().column < 0) continue;
    worker.floor = std::max(worker.floor, gain - error_ - margin_);
    gain += error_;
  }
}

}  // namespace pacbayes::voters
