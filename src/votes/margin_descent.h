#ifndef PACBAYES_VOTES_MARGIN_DESCENT_H
#define PACBAYES_VOTES_MARGIN_DESCENT_H

#include <cstddef>
#include <vector>

#include "support/monitor.h"
#include "votes/margin.h"

namespace pacbayes {

// A point of the search, at which gamma may lie between the values of its grid.
struct MarginVote {
  std::vector<double> masses;  // Each voter's weight times the concentration.
  double gamma = widest_gamma;
  double value = 0;  // About the logarithm of the bound.
};

// Local search on the normal approximation of the margin bound. Its effort is counted in cells of
// the table of errors rather than in seconds, so that the result is the same on every run.
class MarginDescent {
 public:
  MarginDescent(const MarginProblem& problem, Monitor& monitor)
      : problem_(problem), monitor_(monitor) {}

  // Moves weights, and drops and adds voters, for as long as that helps and effort is left.
  MarginVote improve(MarginVote vote);

 private:
  double evaluate(const MarginVote& vote, std::vector<double>* slopes);
  MarginVote polish(MarginVote vote, int most_steps);
  MarginVote best_of(std::vector<MarginVote> rivals);
  MarginVote drop(const MarginVote& vote);
  MarginVote add(const MarginVote& vote);
  void spend(std::size_t columns);

  const MarginProblem& problem_;
  Monitor& monitor_;
  double effort_ = 0;
};

}  // namespace pacbayes

#endif
