#include <algorithm>
#include <cmath>
#include <numeric>

#include "check.h"
#include "voters/boost.h"
#include "voters/gain_bounds.h"
#include "voters/logistic_sums.h"

namespace pacbayes::voters {
namespace {

const Check partition("partition_rows()", [] {
  for (const std::size_t size : {0, 7, 8, 1003}) {
    const std::vector<double> x = random_values(size);
    const auto goes_left = [&](Row row) { return x[row] < 0.3; };
    std::vector<Row> rows(size), spare(size);
    std::iota(rows.begin(), rows.end(), Row{0});
    std::vector<Row> wanted = rows;
    const auto end = std::stable_partition(wanted.begin(), wanted.end(), goes_left);
    const std::size_t left = partition_rows(rows.data(), size, spare.data(), goes_left);
    expect(rows == wanted && wanted.begin() + static_cast<int>(left) == end, "the order");
  }
});

double purity(const std::vector<double>& masses) {
  return std::inner_product(masses.begin(), masses.end(), masses.begin(), 0.0) /
         std::accumulate(masses.begin(), masses.end(), 0.0);
}

// Each lane has the same masses, from another line on.
const Check gains("the gains of a panel", [] {
  constexpr std::size_t height = 12, lanes = Panel::most_lanes;
  for (const std::size_t classes : {2, 5}) {
    const std::vector<double> x = random_values(classes * height);
    std::vector<Mass> masses(classes * height * lanes), totals(classes);
    std::vector<const Mass*> lines;
    for (std::size_t k = 0; k < classes; ++k) {
      lines.push_back(&masses[k * height * lanes]);
      for (std::size_t at = 0; at + lanes < height * lanes; ++at) {
        const double mass = 0x1p52 * (1 + x[k * height + (at / lanes + at % lanes) % (height - 1)]);
        masses[k * height * lanes + at] = static_cast<Mass>(mass);
        if (at % lanes == 0) totals[k] += static_cast<Mass>(mass);
      }
    }
    const double error =
        gain_error(std::accumulate(totals.begin(), totals.end(), Mass{0}), classes);
    for (const PanelKernel& kernel : panel_kernels()) {
      const LaneGains found =
          kernel.gains({lines.data(), totals.data(), classes, height, false, false});
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::vector<double> left(classes), right(totals.begin(), totals.end());
        const double before = purity(right);
        double best = 0;
        for (std::size_t line = 0; line + 2 < height; ++line) {
          for (std::size_t k = 0; k < classes; ++k) {
            left[k] += static_cast<double>(lines[k][line * lanes + lane]);
            right[k] -= static_cast<double>(lines[k][line * lanes + lane]);
          }
          best = std::max(best, purity(left) + purity(right) - before);
        }
        expect_near(found[lane], best, error, kernel.name);
      }
      std::vector<Mass> rest(height * lanes);
      kernel.subtract(lines[0], lines[1], rest.size(), rest.data());
      for (std::size_t i = 0; i < rest.size(); ++i) {
        expect(rest[i] == lines[0][i] - lines[1][i], "a difference");
      }
    }
  }
});

const Check logistic("the sums of a calibration", [] {
  const std::vector<double> x = random_values(400);
  std::vector<LogisticRows> rows(x.size() / LogisticRows::size);
  for (const double scale : {0.1, 30.0, 2000.0}) {
    std::vector<double> found(logistic_sums), wanted(logistic_sums);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double y = i % 3 == 0 ? 1 : 0, weight = 1 + x[x.size() - 1 - i];
      LogisticRows& row = rows[i / LogisticRows::size];
      const std::size_t at = i % LogisticRows::size;
      row.lead[at] = x[i], row.sign[at] = 2 * y - 1, row.doubt[at] = 0.01, row.weight[at] = weight;
      const double z = scale * x[i] + 0.4, p = 1 / (1 + std::exp(-z)), target = 0.01 + 0.98 * y;
      const double top = std::max(z, 0.0) + std::log1p(std::exp(-std::fabs(z))), h = p * (1 - p);
      const double terms[] = {top - target * z, top - y * z,         (z > 0) == (y > 0) ? 0.0 : 1.0,
                              p - target,       (p - target) * x[i], h,
                              h * x[i],         h * x[i] * x[i]};
      for (std::size_t k = 0; k < logistic_sums; ++k) wanted[k] += weight * terms[k];
    }
    add_logistic_sums(rows.data(), rows.size(), scale, 0.4, found.data());
    for (std::size_t k = 0; k < logistic_sums; ++k) {
      expect_near(found[k], wanted[k], 1e-12 * (1 + std::fabs(wanted[k])), "a sum");
    }
  }
});

// The errors that boosting reports, against those of its trees under weights that are kept plainly.
const Check boosting("AdaBoost, on one thread and two", [] {
  constexpr std::size_t rows = 6000, columns = 10;
  const std::vector<double> x = random_values(rows * (columns + 1));
  Table table{{}, rows};
  for (std::size_t j = 0; j < columns; ++j) table.columns.push_back({&x[j * rows]});
  Labels labels{{}, 2};
  for (std::size_t i = 0; i < rows; ++i) {
    labels.of_row.push_back(x[i] * x[rows + i] + x[2 * rows + i] > x[columns * rows + i] ? 1 : 0);
  }
  Monitor monitor;
  for (const int depth : {3, 7}) {
    std::vector<double> errors;
    for (const std::size_t threads : {1, 2}) {
      Team team(threads);
      Forest forest;
      const Samme samme =
          boost_trees(table, labels, {}, depth, {10, 1, nullptr}, team, monitor, forest);
      link_forest(forest, table, 2);
      expect(samme.errors.size() == 10 && (threads == 1 || errors == samme.errors), "the rounds");
      errors = samme.errors;
      std::vector<double> weights(rows, 1);
      for (std::size_t round = 0; round < errors.size(); ++round) {
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        double wrong = 0;
        for (std::size_t i = 0; i < rows; ++i) {
          const Node* node = &forest.nodes[forest.roots[round]];
          while (!node->is_leaf()) {
            const bool is_left = x[node->column * rows + i] <= node->threshold;
            node = is_left ? node + 1 : &forest.nodes[node->right];
          }
          if (node->label == labels.of_row[i]) continue;
          wrong += weights[i];
          weights[i] *= std::exp(samme.vote.weights[round]);
        }
        expect_near(errors[round], wrong / total, 1e-11, "a round's error");
      }
    }
  }
});

}  // namespace
}  // namespace pacbayes::voters
