#include "voters/screen.h"

#include <algorithm>

#include "support/groups.h"
#include "support/log_space.h"

namespace pacbayes::voters {
namespace {

constexpr std::size_t most_codes = Bins::most_ranges + 1;

std::size_t kernel_classes(const BinnedTable& table) {
  return std::min(table.classes, PanelMasses::most_classes);
}

}  // namespace

Screen::Worker::Worker(const BinnedTable& table, Monitor& silent)
    : search(table, most_codes, silent), lines(kernel_classes(table)) {
  scratch.resize(lines.size() * (most_codes + 1) * Panel::most_lanes);
}

Screen::Screen(const BinnedTable& table, Team& team) : table_(table), team_(team) {
  workers_.reserve(team.size());
  while (workers_.size() < team.size()) workers_.emplace_back(table, silent_);
}

void Screen::run(Screening& found, double tolerance) {
  start(found, tolerance);
  const NodeMasses& node = found.node;
  const std::size_t cells = node.rows * table_.columns.size();
  const std::size_t size = node.labels.size() * table_.slots;
  team_.run(table_.panels.size(),
            node.histogram != nullptr ? size : cells + std::min(4 * cells, size),
            [&](std::size_t panel, std::size_t worker) { screen_panel(found, panel, worker); });
}

// The search keeps a split until one beats it by more than the tolerance, so its choice can depend
// on a chain of near ties. But within `margin` below a gain that some split reaches, there are too
// few splits to bridge every gap of that size. The first split above such a gap is taken whatever
// came before it, and none below the gap is taken afterwards.
void Screen::start(Screening& found, double tolerance) const {
  const std::size_t classes = found.node.labels.size();
  found.error = gain_error(found.node.total, classes);
  found.margin = 2 * tolerance * static_cast<double>(classes * table_.slots);
  found.gains.resize(table_.panels.size());
  while (found.leads.size() < team_.size()) {
    const std::size_t codes = found.leads.empty() ? 0 : most_codes;
    found.leads.push_back({0, -1, Profile(codes, kernel_classes(table_))});
  }
  for (Screening::Lead& lead : found.leads) {
    lead.floor = -infinity;
    lead.column = -1;
  }
}

void Screen::screen_panel(Screening& found, std::size_t index, std::size_t worker) {
  const NodeMasses& node = found.node;
  const Panel& panel = table_.panels[index];
  LaneGains& gains = found.gains[index];
  gains.fill(infinity);
  if (panel.has_factors) return;
  // A small node would leave most bins empty. With two classes they can be pooled.
  const std::size_t classes = node.labels.size();
  const bool is_counted = node.histogram == nullptr;
  unsigned coarseness = 0;
  if (is_counted && classes == 2 && !panel.has_missing) {
    while (panel.height >> coarseness > std::max<std::size_t>(node.rows, 16)) ++coarseness;
    if (coarseness == 1) coarseness = 0;
  }
  const bool is_thin = is_counted && coarseness == 0 && 6 * node.rows < panel.height;
  if (is_thin || classes > PanelMasses::most_classes) {
    search_columns(found, index, worker);
    return;
  }
  gains = kernel_.gains(read_panel(node, index, coarseness, workers_[worker]));
  const auto* most = std::max_element(gains.data(), gains.data() + panel.columns.size());
  const double floor = *most - found.error - found.margin;
  for (double& gain : gains) gain += found.error;
  Screening::Lead& lead = found.leads[worker];
  if (coarseness > 0) {
    search_columns(found, index, worker);
  } else if (floor > lead.floor) {
    lead.floor = floor;
    if (worker == 0 || is_counted) return;
    lead.column = static_cast<int>(panel.columns[most - gains.data()]);
    lead.profile.read(table_, node, lead.column);
  }
}

void Screen::search(const Screening& found, double tolerance, SplitSearch& search) const {
  const Screening::Lead& best = *std::max_element(
      found.leads.begin(), found.leads.end(), [](auto& a, auto& b) { return a.floor < b.floor; });
  search.start(found.node, tolerance, best.floor);
  for (std::size_t index = 0; index < table_.columns.size(); ++index) {
    const BinnedColumn& column = table_.columns[index];
    if (found.gains[column.panel][column.lane] <= search.bar()) continue;
    search.try_column(index, static_cast<int>(index) == best.column ? &best.profile : nullptr);
  }
}

PanelMasses Screen::read_panel(const NodeMasses& node, std::size_t index, unsigned coarseness,
                               Worker& worker) const {
  const Panel& panel = table_.panels[index];
  const std::size_t classes = node.labels.size();
  const std::size_t height = groups_of(std::size_t{1} << coarseness, panel.height);
  if (node.histogram != nullptr) {
    for (std::size_t k = 0; k < classes; ++k) {
      worker.lines[k] = node.histogram + node.labels[k] * table_.slots + panel.slot;
    }
  } else {
    const std::size_t size = (height + 1) * Panel::most_lanes;
    Mass* scratch = worker.scratch.data();
    std::fill_n(scratch, classes * size, 0);
    for (const Piece& piece : *node.pieces) {
      piece.count(table_, index, scratch + node.class_of[piece.label] * size, coarseness);
    }
    for (std::size_t k = 0; k < classes; ++k) worker.lines[k] = scratch + k * size;
  }
  return {worker.lines.data(), node.totals.data(), classes, height,
          panel.has_missing,   coarseness > 0};
}

// Replaces each bound that is still in the running by the column's own best gain.
void Screen::search_columns(Screening& found, std::size_t index, std::size_t worker) {
  const std::vector<std::size_t>& columns = table_.panels[index].columns;
  SplitSearch& search = workers_[worker].search;
  double& floor = found.leads[worker].floor;
  for (std::size_t lane = 0; lane < columns.size(); ++lane) {
    double& gain = found.gains[index][lane];
    if (gain <= floor) continue;
    search.start(found.node, 0, floor);
    search.try_column(columns[lane]);
    gain = search.bar();
    if (search.best().column < 0) continue;
    floor = std::max(floor, gain - found.error - found.margin);
    gain += found.error;
  }
}

}  // namespace pacbayes::voters
