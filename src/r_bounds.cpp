#include "r_support.h"

#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bounds/bernstein.h"
#include "bounds/divergence.h"
#include "bounds/gaussian.h"
#include "bounds/moment.h"
#include "bounds/moment_cap.h"
#include "bounds/proof_steps.h"
#include "bounds/ratio_limit.h"
#include "bounds/supremum.h"
#include "bounds/two_sample.h"

// R has checked every argument, and vectors that go together have one length.

namespace {

using pacbayes::Comparator;
using Vector = std::vector<double>;

// `spec` comes from comparator_spec() in R.
Comparator as_comparator(const Rcpp::List& spec) {
  static const std::map<std::string, Comparator::Type> types = {
      {"kl", Comparator::Type::kl},
      {"quadratic", Comparator::Type::quadratic},
      {"linear", Comparator::Type::linear},
      {"catoni", Comparator::Type::catoni},
      {"custom", Comparator::Type::custom}};
  Comparator comparator;
  comparator.type = types.at(Rcpp::as<std::string>(spec["type"]));
  comparator.one_sided = Rcpp::as<bool>(spec["one_sided"]);
  comparator.catoni_c = Rcpp::as<double>(spec["C"]);
  if (comparator.is_custom()) {
    comparator.custom = [function = Rcpp::as<Rcpp::Function>(spec["fun"])](const Vector& q,
                                                                           const Vector& p) {
      return Rcpp::as<Vector>(function(q, p));
    };
  }
  return comparator;
}

// Applies f to each pair; a missing value in either gives NA.
Rcpp::NumericVector map_pairs(const Rcpp::NumericVector& x, const Rcpp::NumericVector& y,
                              double (*f)(double, double)) {
  const R_xlen_t size = x.size();
  Rcpp::NumericVector result(Rcpp::no_init(size));
  const double* first = x.begin();
  const double* second = y.begin();
  double* out = result.begin();
  for (R_xlen_t i = 0; i < size; ++i) {
    out[i] = std::isnan(first[i]) || std::isnan(second[i]) ? NA_REAL : f(first[i], second[i]);
    if (i % 1048576 == 1048575) Rcpp::checkUserInterrupt();
  }
  return result;
}

// `list` has the vectors `a`, `b` and `count`. The last two may be one number.
std::vector<pacbayes::RatioUnit> as_units(const Rcpp::List& list) {
  const Rcpp::NumericVector a = list["a"], b = list["b"], counts = list["count"];
  const R_xlen_t size = a.size(), b_step = b.size() == size, count_step = counts.size() == size;
  std::vector<pacbayes::RatioUnit> units;
  units.reserve(size + 1);
  for (R_xlen_t i = 0; i < size; ++i) {
    const pacbayes::RatioUnit unit{a[i], b[i * b_step], counts[i * count_step]};
    if (!(unit.a >= 0 && unit.a <= unit.b && unit.b <= 1 && unit.count >= 0)) {
      throw std::invalid_argument("A loss is missing or outside its range.");
    }
    units.push_back(unit);
  }
  return units;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_kl_bernoulli(const Rcpp::NumericVector& q, const Rcpp::NumericVector& p) {
  return map_pairs(q, p, pacbayes::kl_bernoulli);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_kl_inverse(const Rcpp::NumericVector& q, const Rcpp::NumericVector& budget,
                                   bool upper) {
  return map_pairs(q, budget, upper ? pacbayes::kl_inverse_upper : pacbayes::kl_inverse_lower);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_compare(const Rcpp::List& spec, const std::vector<double>& q,
                                const std::vector<double>& p) {
  return as_comparator(spec).evaluate(q, p);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_invert(const Rcpp::List& spec, const std::vector<double>& q,
                               const std::vector<double>& budget) {
  return as_comparator(spec).invert(q, budget);
}

// The logarithm of the supremum from above and below, and the logit of where it lies.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_binomial_sup(const Rcpp::List& spec, double n, double alpha, double lambda,
                                     SEXP progress) {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  const pacbayes::Supremum result =
      pacbayes::binomial_supremum(n, as_comparator(spec), {alpha, lambda}, monitor);
  return {result.log_value, result.log_lower, result.logit};
}

// For tests: the proved cap between two logits.
// [[Rcpp::export(rng = false)]]
double cpp_moment_cap(const Rcpp::List& spec, double n, double alpha, double lambda,
                      const std::vector<double>& logits, double target) {
  const Comparator comparator = as_comparator(spec);
  pacbayes::MomentCap cap(n, comparator, {alpha, lambda}, 1e-8, 1e6);
  return cap.over(logits.at(0), logits.at(1), target, 1e-4).value;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_log_moment_curve(const Rcpp::List& spec, double n, double alpha,
                                         double lambda, std::vector<double> logits) {
  const Comparator comparator = as_comparator(spec);
  pacbayes::BinomialMoment moment(n, comparator, {alpha, lambda});
  for (double& value : logits) {
    value = moment.log_at(comparator.rate(value)).value;
    Rcpp::checkUserInterrupt();
  }
  return logits;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_budget(std::vector<double> divergence,
                               const std::vector<double>& log_moment,
                               const std::vector<double>& alpha,
                               const std::vector<double>& lambda) {
  for (std::size_t i = 0; i < divergence.size(); ++i) {
    divergence[i] = pacbayes::Theorem{alpha[i], lambda[i]}.budget(divergence[i], log_moment[i]);
  }
  return divergence;
}

// [[Rcpp::export(rng = false)]]
double cpp_renyi_divergence(const std::vector<double>& posterior, const std::vector<double>& prior,
                            double alpha) {
  return pacbayes::renyi_divergence(posterior, prior, alpha);
}

// [[Rcpp::export(rng = false)]]
double cpp_chi2_divergence(const std::vector<double>& posterior, const std::vector<double>& prior) {
  return pacbayes::chi2_divergence(posterior, prior);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_change_of_measure(const std::vector<double>& phi,
                                          const std::vector<double>& posterior,
                                          const std::vector<double>& prior, double alpha) {
  const pacbayes::Inequality sides = pacbayes::change_of_measure(phi, posterior, prior, alpha);
  return {sides.lhs, sides.rhs};
}

// ln E_prior M(true risk).
// [[Rcpp::export(rng = false)]]
double cpp_log_markov(const Rcpp::List& spec, const std::vector<double>& true_risk,
                      const std::vector<double>& prior, double n, double alpha, double lambda,
                      SEXP progress) {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  return pacbayes::log_mean_under(
      prior, pacbayes::log_moments(true_risk, n, as_comparator(spec), {alpha, lambda}, monitor));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_proof_budgets(const Rcpp::List& spec, const Rcpp::List& voters,
                                      double alpha, double lambda, double log_markov,
                                      double log_supremum, double delta) {
  const pacbayes::JudgedVoters judged{
      Rcpp::as<Vector>(voters["risk"]), Rcpp::as<Vector>(voters["true_risk"]),
      Rcpp::as<Vector>(voters["posterior"]), Rcpp::as<Vector>(voters["prior"])};
  return pacbayes::proof_budgets(judged, as_comparator(spec), {alpha, lambda}, log_markov,
                                 log_supremum, delta);
}

// [[Rcpp::export(rng = false)]]
double cpp_ratio_limit(const Rcpp::List& units, double delta) {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::ratio_limit(as_units(units), delta, monitor);
}

// [[Rcpp::export(rng = false)]]
double cpp_two_sample_limit(const Rcpp::List& first, const Rcpp::List& second,
                            const std::vector<double>& weights, const std::vector<double>& shares,
                            const std::vector<double>& deltas, double own_delta) {
  std::vector<pacbayes::Mixture> mixtures(shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i) mixtures[i] = {shares[i], deltas[i]};
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::two_sample_limit(
      {{{as_units(first), weights[0]}, {as_units(second), weights[1]}}}, mixtures, own_delta,
      monitor);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_bernstein(const std::vector<double>& risk,
                                  const std::vector<double>& variance,
                                  const std::vector<double>& divergence,
                                  const std::vector<double>& n, const std::vector<double>& delta) {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  Vector bounds(risk.size());
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    bounds[i] = pacbayes::bernstein_bound(risk[i], variance[i], divergence[i], n[i], delta[i]);
    monitor.tick();
  }
  return bounds;
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_gaussian_terms(const Rcpp::NumericVector& mean,
                                       const Rcpp::NumericVector& root,
                                       const Rcpp::NumericVector& prior_mean,
                                       const Rcpp::NumericVector& prior_root, double alpha,
                                       double noise) {
  const R_xlen_t size = mean.size();
  if (root.size() != size || prior_mean.size() != size || prior_root.size() != size) {
    throw std::invalid_argument("The parts of a Gaussian do not match in size.");
  }
  const pacbayes::GaussianTerms terms = pacbayes::gaussian_terms(
      {mean.begin(), root.begin()}, {prior_mean.begin(), prior_root.begin()}, size, alpha, noise);
  return {terms.rest, terms.log_ratio};
}
