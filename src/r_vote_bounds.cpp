#include <cmath>
#include <vector>

#include "bounds/supremum.h"
#include "bounds/vote_bounds.h"
#include "r_support.h"

// The vectors have one length and no NA.

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_cantelli_bound(const std::vector<double>& gibbs_lower,
                                       const std::vector<double>& gibbs_upper,
                                       const std::vector<double>& tandem_upper, double threshold) {
  std::vector<double> bounds(gibbs_lower.size());
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    bounds[i] =
        pacbayes::cantelli_bound(gibbs_lower[i], gibbs_upper.at(i), tandem_upper.at(i), threshold);
  }
  return bounds;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_c_bound(const std::vector<double>& gibbs, const std::vector<double>& tandem,
                                const std::vector<double>& divergence, const std::vector<double>& n,
                                const std::vector<double>& delta) {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  std::vector<double> bounds(gibbs.size());
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const double constant = std::log(std::exp(pacbayes::log_xi(n.at(i))) + n[i]);
    const double budget = (2 * divergence.at(i) + constant - std::log(delta.at(i))) / n[i];
    bounds[i] = pacbayes::c_bound(gibbs[i], tandem.at(i), budget);
    monitor.tick();
  }
  return bounds;
}
