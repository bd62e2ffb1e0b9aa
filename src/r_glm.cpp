#include <string>
#include <vector>

#include "gibbs/likelihood.h"
#include "r_gibbs.h"
#include "support/require.h"

namespace {

pacbayes::Link as_link(const std::string& name) {
  if (name == "logit") return pacbayes::Link::logit;
  if (name == "probit") return pacbayes::Link::probit;
  pacbayes::require(name == "log", pacbayes::mismatch);
  return pacbayes::Link::log;
}

pacbayes::Outcome as_outcome(const Rcpp::List& outcome, int rows) {
  const auto field = [&](const char* name) -> const double* {
    if (!outcome.containsElementNamed(name)) return nullptr;
    return pacbayes::as_row_values(outcome[name], rows);
  };
  pacbayes::require(field("y") != nullptr, pacbayes::mismatch);
  return {as_link(Rcpp::as<std::string>(outcome["link"])), field("y"), field("trials"),
          field("offset")};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_glm_losses(const Rcpp::List& parts, int rows, const Rcpp::List& outcome,
                                   const Rcpp::NumericMatrix& draws, int threads,
                                   const std::string& kernel = "") {
  const pacbayes::Design design = pacbayes::as_design(parts, rows);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::glm_losses(design, as_outcome(outcome, rows),
                              pacbayes::as_matrix(draws, draws.nrow(), design.columns.size()),
                              pacbayes::as_engine(kernel, threads, monitor));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_match_moments(const Rcpp::List& outcome, const Rcpp::NumericVector& score, SEXP sd,
                             const Rcpp::List& slopes, double share) {
  const auto rows = static_cast<int>(score.size());
  const Rcpp::List result = Rcpp::clone(slopes);
  Rcpp::NumericVector pull = result["pull"], weight = result["weight"];
  pacbayes::require(!Rf_isNull(sd) && pull.size() == rows && weight.size() == rows,
                    pacbayes::mismatch);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::match_moments(as_outcome(outcome, rows), rows, score.begin(),
                          pacbayes::as_row_values(sd, rows), share, pull.begin(), weight.begin(),
                          pacbayes::as_engine("", 1, monitor));
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_glm_moments(const Rcpp::List& parts, int rows, SEXP offset, const std::string& link,
                           const Rcpp::NumericMatrix& draws, const std::vector<int>& ranks,
                           int threads, const std::string& kernel = "") {
  const pacbayes::Design design = pacbayes::as_design(parts, rows);
  std::vector<std::size_t> places;
  for (const int rank : ranks) {
    pacbayes::require(rank > 0 && rank <= draws.nrow(), pacbayes::mismatch);
    places.push_back(rank - 1);
  }
  Rcpp::NumericVector mean(rows);
  Rcpp::NumericMatrix quantiles(rows, static_cast<int>(ranks.size()));
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::summarise_draws(design, pacbayes::as_row_values(offset, rows), as_link(link),
                            pacbayes::as_matrix(draws, draws.nrow(), design.columns.size()), places,
                            {mean.begin(), quantiles.begin()},
                            pacbayes::as_engine(kernel, threads, monitor));
  return Rcpp::List::create(Rcpp::Named("mean") = mean, Rcpp::Named("quantiles") = quantiles);
}
