#ifndef PACBAYES_VOTERS_SAMME_H
#define PACBAYES_VOTERS_SAMME_H

#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

#include "voters/predict.h"

namespace pacbayes::voters {

struct BoostSettings {
  std::size_t rounds = 0;
  double learning_rate = 1;
  // If set, it is told each round's tree and weight, and says whether more rounds are wanted.
  std::function<bool(std::size_t, double)> wants_more;
};

// No row's weight falls below this share of the total. It then never underflows, and an error of 0
// always means that no row is wrong.
inline constexpr double least_weight_share = 1e-290;

// The rounds of SAMME so far, and its rule for the next.
class Samme {
 public:
  enum class Stop { rounds, perfect, chance, validation };

  Samme(std::size_t classes, const BoostSettings& settings)
      : classes_(static_cast<double>(classes)),
        learning_rate_(settings.learning_rate),
        wants_more_(settings.wants_more) {}

  // Takes a voter of weighted error `error`, unless it is no better than chance. Returns whether
  // boosting can go on.
  bool add(std::size_t tree, double error) {
    if (error >= 1 - 1 / classes_ - 1e-12) {
      stop = Stop::chance;
      return false;
    }
    const double odds = error > 0 ? (1 - error) / error : 1e10;
    double weight = learning_rate_ * (std::log(odds) + std::log(classes_ - 1));
    if (error == 0) {
      // Like the infinite weight that it stands for, it outvotes all the others together.
      for (const double earlier : vote.weights) weight += earlier;
      stop = Stop::perfect;
    }
    vote.trees.push_back(tree);
    vote.weights.push_back(weight);
    errors.push_back(error);
    if (wants_more_ && !wants_more_(tree, weight) && error > 0) stop = Stop::validation;
    return stop == Stop::rounds;
  }

  // What to multiply the weights of wrong and of right rows by after the last round, so that their
  // sum stays the same. Neither overflows, however large the voter's weight.
  double wrong_factor() const {
    return 1 / (errors.back() + (1 - errors.back()) * std::exp(-vote.weights.back()));
  }
  double right_factor() const { return wrong_factor() * std::exp(-vote.weights.back()); }

  WeightedTrees vote;
  std::vector<double> errors;
  Stop stop = Stop::rounds;

 private:
  double classes_;
  double learning_rate_;
  std::function<bool(std::size_t, double)> wants_more_;
};

}  // namespace pacbayes::voters

#endif
