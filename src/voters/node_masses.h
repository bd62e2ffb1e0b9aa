#ifndef PACBAYES_VOTERS_NODE_MASSES_H
#define PACBAYES_VOTERS_NODE_MASSES_H

#include <cstddef>
#include <vector>

#include "voters/pieces.h"

namespace pacbayes::voters {

// What the search for a split knows of a node. Its classes are numbered among those that it has.
struct NodeMasses {
  // `by_label` is its mass in each class of the table. `counted` is its histogram or null, and in
  // that case `gathered` holds its rows.
  void describe(const std::vector<Mass>& by_label, std::size_t count, const Mass* counted,
                const Pieces* gathered) {
    labels.clear();
    totals.clear();
    class_of.resize(by_label.size());
    total = 0;
    for (std::size_t label = 0; label < by_label.size(); ++label) {
      if (by_label[label] == 0) continue;
      class_of[label] = labels.size();
      labels.push_back(label);
      totals.push_back(by_label[label]);
      total += by_label[label];
    }
    rows = count;
    histogram = counted;
    pieces = gathered;
  }

  std::vector<std::size_t> labels;    // By class.
  std::vector<std::size_t> class_of;  // By label.
  std::vector<Mass> totals;           // By class.
  Mass total = 0;
  std::size_t rows = 0;
  const Mass* histogram = nullptr;
  const Pieces* pieces = nullptr;
};

}  // namespace pacbayes::voters

#endif
