#include <vector>

#include "bounds/class_means.h"
#include "r_support.h"

// R has checked every argument, and vectors that go together have one length. Labels run from 0.

namespace {

// `sorted` has the `scores`, of which none is NaN, and their `order`.
pacbayes::Ranking as_ranking(const Rcpp::List& sorted) {
  const Rcpp::NumericVector scores = sorted["scores"];
  pacbayes::Ranking ranking{Rcpp::as<std::vector<int>>(sorted["order"]), {}};
  for (int& row : ranking.rows) --row;
  const auto size = static_cast<int>(ranking.rows.size());
  for (int k = 1; k <= size; ++k) {
    const bool is_tied = k < size && scores[ranking.rows[k]] == scores[ranking.rows[k - 1]];
    if (!is_tied) ranking.run_ends.push_back(k);
  }
  return ranking;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
double cpp_ranking_loss(const Rcpp::List& sorted, const std::vector<int>& labels,
                        const std::vector<double>& weights) {
  return pacbayes::ranking_loss(as_ranking(sorted), labels, weights);
}

// [[Rcpp::export(rng = false)]]
double cpp_ranking_limit(const Rcpp::List& models, const std::vector<int>& labels,
                         const std::vector<double>& counts, double delta) {
  std::vector<pacbayes::Ranking> rankings;
  for (const Rcpp::List sorted : models) rankings.push_back(as_ranking(sorted));
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::ranking_limit({labels, counts}, rankings, delta, monitor);
}

// [[Rcpp::export(rng = false)]]
double cpp_balanced_limit(const std::vector<double>& losses, const std::vector<int>& labels,
                          const std::vector<double>& counts, double delta) {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::balanced_limit({labels, counts}, losses, delta, monitor);
}
