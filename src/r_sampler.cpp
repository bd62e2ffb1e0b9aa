#include <cstddef>
#include <cstdint>
#include <vector>

#include "gibbs/laplace.h"
#include "gibbs/sampler.h"
#include "r_gibbs.h"
#include "support/require.h"

// A `start` is a list of a `mean` and the `root` of a precision, in coordinates where the prior is
// standard normal. So are the points that `loss` gets.

namespace {

using pacbayes::require;
using pacbayes::to_r;

Rcpp::List start_to_r(const pacbayes::Shape& shape) {
  return Rcpp::List::create(Rcpp::Named("mean") = shape.centre,
                            Rcpp::Named("root") = to_r(pacbayes::inverse_root(shape.factor)));
}

// Borrows `loss`.
pacbayes::Path as_path(const Rcpp::Function& loss, const Rcpp::List& start,
                       const Rcpp::List& settings) {
  const auto mean = Rcpp::as<std::vector<double>>(start["mean"]);
  const auto root = pacbayes::as_matrix(start["root"], mean.size(), mean.size());
  const auto batch_loss = [&loss](const pacbayes::Matrix& points) {
    auto risks = Rcpp::as<std::vector<double>>(loss(to_r(points)));
    require(risks.size() == points.rows, "The loss must give one risk per point.");
    return risks;
  };
  return {batch_loss, Rcpp::as<double>(settings["lambda"]), {mean, pacbayes::inverse_root(root)}};
}

pacbayes::SamplerSettings as_sampler_settings(const Rcpp::List& settings) {
  const auto count = [&settings](const char* name) {
    const int value = Rcpp::as<int>(settings[name]);
    require(value > 0, "The sampler's counts must be positive.");
    return static_cast<std::size_t>(value);
  };
  return {count("pilot"),
          count("least"),
          count("most"),
          count("runs"),
          count("moves"),
          Rcpp::as<bool>(settings["wants_draws"]),
          static_cast<std::uint64_t>(Rcpp::as<double>(settings["seed"]))};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_find_laplace(const Rcpp::Function& loss, const Rcpp::List& start,
                            const Rcpp::List& settings, SEXP progress) {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  return start_to_r(pacbayes::find_laplace(as_path(loss, start, settings),
                                           as_sampler_settings(settings), monitor));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_refine_start(const Rcpp::Function& loss, const Rcpp::List& start,
                            const Rcpp::List& settings, SEXP progress) {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  return start_to_r(pacbayes::refine_start(as_path(loss, start, settings),
                                           as_sampler_settings(settings), monitor));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sample_gibbs(const Rcpp::Function& loss, const Rcpp::List& start,
                            const Rcpp::List& settings, SEXP progress) {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  const pacbayes::Sample sample = pacbayes::sample_gibbs(as_path(loss, start, settings),
                                                         as_sampler_settings(settings), monitor);
  return Rcpp::List::create(Rcpp::Named("points") = to_r(sample.points),
                            Rcpp::Named("risks") = sample.risks,
                            Rcpp::Named("log_evidence") = sample.log_evidence,
                            Rcpp::Named("temperatures") = sample.temperatures);
}
