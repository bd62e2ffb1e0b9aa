#include "r_gibbs.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "gibbs/bidiagonal.h"
#include "gibbs/design.h"
#include "gibbs/drawn.h"
#include "gibbs/evidence_search.h"
#include "gibbs/finite.h"
#include "gibbs/regression.h"
#include "gibbs/substitution.h"
#include "support/require.h"

namespace pacbayes {

Matrix as_matrix(const Rcpp::NumericVector& values, std::size_t rows, std::size_t columns) {
  require(rows > 0 && static_cast<std::size_t>(values.size()) == rows * columns, mismatch);
  Matrix result(rows, columns);
  std::copy(values.begin(), values.end(), result.values.begin());
  return result;
}

Rcpp::NumericMatrix to_r(const Matrix& a) {
  return {static_cast<int>(a.rows), static_cast<int>(a.columns), a.values.begin()};
}

Engine as_engine(const std::string& kernel, int threads, Monitor& monitor) {
  const std::vector<Kernel> kernels = matrix_kernels();
  for (const Kernel& each : kernels) {
    if (kernel == each.name) return {each, threads, monitor};
  }
  return {kernels[0], threads, monitor};
}

const double* as_row_values(SEXP values, int rows) {
  if (Rf_isNull(values)) return nullptr;
  require(TYPEOF(values) == REALSXP && Rf_xlength(values) == rows, mismatch);
  return REAL_RO(values);
}

Design as_design(const Rcpp::List& parts, int rows) {
  require(rows > 0, mismatch);
  Design design{static_cast<std::size_t>(rows), {}, as_row_values(parts.attr("scales"), rows)};
  for (R_xlen_t j = 0; j < parts.size(); ++j) {
    SEXP part = parts[j];
    if (Rf_isNull(part)) design.columns.emplace_back();
    require(Rf_xlength(part) % rows == 0, mismatch);
    for (R_xlen_t start = 0; start < Rf_xlength(part); start += rows) {
      if (TYPEOF(part) == REALSXP) {
        design.columns.push_back({REAL_RO(part) + start, nullptr});
      } else {
        require(TYPEOF(part) == INTSXP || TYPEOF(part) == LGLSXP, mismatch);
        design.columns.push_back({nullptr, INTEGER_RO(part) + start});
      }
    }
  }
  require(!design.columns.empty(), mismatch);
  if (parts.hasAttribute("order")) {
    const auto order = Rcpp::as<std::vector<int>>(parts.attr("order"));
    const std::vector<DesignColumn> given = design.columns;
    require(order.size() <= given.size(), mismatch);
    for (std::size_t j = 0; j < order.size(); ++j) {
      require(order[j] > 0 && static_cast<std::size_t>(order[j]) <= given.size(), mismatch);
      design.columns[j] = given[order[j] - 1];
    }
  }
  return design;
}

}  // namespace pacbayes

namespace {

using pacbayes::as_design;
using pacbayes::as_engine;
using pacbayes::as_matrix;
using pacbayes::Matrix;
using pacbayes::mismatch;
using pacbayes::require;
using pacbayes::to_r;

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<std::string> cpp_matrix_kernels() {
  std::vector<std::string> names;
  for (const pacbayes::Kernel& kernel : pacbayes::matrix_kernels()) names.emplace_back(kernel.name);
  return names;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_reduce_rows(const Rcpp::List& parts, int rows, int threads, SEXP progress,
                                    const std::string& kernel = "") {
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  return to_r(pacbayes::reduce_rows(as_design(parts, rows), as_engine(kernel, threads, monitor)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_merge_triangles(const Rcpp::NumericVector& a, const Rcpp::NumericMatrix& b,
                                        int threads) {
  const std::size_t size = b.ncol();
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return to_r(pacbayes::merge_triangles(as_matrix(a, size, size), as_matrix(b, size, size),
                                        as_engine("", threads, monitor)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_linear_predictor(const Rcpp::List& parts, int rows,
                                         const std::vector<double>& weights) {
  const pacbayes::Design design = as_design(parts, rows);
  require(weights.size() == design.columns.size(), mismatch);
  Rcpp::NumericVector result(Rcpp::no_init(rows));
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::linear_predictor(design, weights.data(), result.begin(), monitor);
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_predictor_sd(const Rcpp::List& parts, int rows,
                                     const Rcpp::NumericVector& root, int threads) {
  const pacbayes::Design design = as_design(parts, rows);
  const std::size_t size = design.columns.size();
  Rcpp::NumericVector result(Rcpp::no_init(rows));
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::predictor_sd(design, as_matrix(root, size, size), result.begin(),
                         as_engine("", threads, monitor));
  return result;
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_covariance(const Rcpp::NumericVector& root, int size, int threads,
                                   const std::string& kernel = "") {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return to_r(
      pacbayes::covariance_of(as_matrix(root, size, size), as_engine(kernel, threads, monitor)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_solve_regression(const Rcpp::NumericVector& triangle,
                                const Rcpp::NumericVector& mean, const Rcpp::NumericVector& root,
                                double sigma, double lambda, int threads = 1,
                                const std::string& kernel = "") {
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  const std::size_t size = mean.size();
  const pacbayes::Regression fit =
      pacbayes::solve_regression(as_matrix(triangle, size + 1, size + 1),
                                 {as_matrix(mean, size, 1), as_matrix(root, size, size)}, sigma,
                                 lambda, as_engine(kernel, threads, monitor));
  return Rcpp::List::create(
      Rcpp::Named("log_evidence") = fit.log_evidence, Rcpp::Named("risk") = fit.risk,
      Rcpp::Named("divergence") = fit.divergence, Rcpp::Named("mean") = fit.posterior.mean.values,
      Rcpp::Named("root") = to_r(fit.posterior.root));
}

// The design in `triangle`, where a prior of precision `root` is standard normal. `response` has
// an entry for each row of the triangle.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_bidiagonalise(const Rcpp::NumericVector& triangle,
                             const std::vector<double>& response, SEXP root, int threads,
                             const std::string& kernel = "") {
  require(response.size() > 1, mismatch);
  const std::size_t size = response.size() - 1;
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  const pacbayes::Engine engine = as_engine(kernel, threads, monitor);
  Matrix x = as_matrix(triangle, size + 1, size + 1);
  const std::size_t height = std::clamp<std::size_t>(pacbayes::height_of(x), 1, size);
  x = pacbayes::quotient(pacbayes::rows_of(x, size), height, as_matrix(root, size, size), engine);
  const pacbayes::Bidiagonal b = pacbayes::bidiagonalise(std::move(x), response.data(), engine);
  return Rcpp::List::create(Rcpp::Named("diagonal") = b.diagonal, Rcpp::Named("above") = b.above,
                            Rcpp::Named("response") = b.response);
}

// `rows` is a result of cpp_bidiagonalise(), with the `intercept` of a ReducedRegression.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_search_evidence(const Rcpp::List& rows, double rest, double lambda,
                               const std::vector<double>& scales, double least_sigma,
                               double most_sigma) {
  const pacbayes::Bidiagonal b{Rcpp::as<std::vector<double>>(rows["diagonal"]),
                               Rcpp::as<std::vector<double>>(rows["above"]),
                               Rcpp::as<std::vector<double>>(rows["response"])};
  require(b.above.size() == b.diagonal.size() && b.response.size() == b.diagonal.size() &&
              !scales.empty(),
          mismatch);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  const auto intercept = Rcpp::as<double>(rows["intercept"]);
  const pacbayes::EvidenceChoice choice = pacbayes::search_evidence(
      {b, rest, lambda, intercept}, scales, least_sigma, most_sigma, monitor);
  return Rcpp::List::create(Rcpp::Named("scale") = scales[choice.scale],
                            Rcpp::Named("sigma") = choice.sigma,
                            Rcpp::Named("is_noiseless") = choice.is_noiseless);
}

// [[Rcpp::export(rng = false)]]
double cpp_miss_rate(const Rcpp::NumericVector& residual, const Rcpp::NumericVector& sd,
                     double scale, double tolerance, double margin) {
  require(residual.size() == sd.size() && sd.size() > 0, mismatch);
  return pacbayes::miss_rate(residual.begin(), sd.begin(), sd.size(), scale, tolerance, margin);
}

// The prior has the `mean` and, up to a scale between the two given, the precision `root`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_learn_drawn(const Rcpp::List& parts, const Rcpp::NumericVector& outcomes,
                           const Rcpp::NumericVector& sd, double tolerance,
                           const Rcpp::NumericVector& mean, const Rcpp::NumericVector& root,
                           double least_scale, double most_scale, double constant, double lambda,
                           const Rcpp::NumericVector& start, double scale) {
  const pacbayes::Design design = as_design(parts, static_cast<int>(sd.size()));
  const std::size_t size = design.columns.size();
  require(outcomes.size() == sd.size(), mismatch);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  const pacbayes::Gaussian shape{as_matrix(mean, size, 1), as_matrix(root, size, size)};
  const pacbayes::Drawn drawn = pacbayes::learn_drawn({design,
                                                       outcomes.begin(),
                                                       sd.begin(),
                                                       tolerance,
                                                       shape,
                                                       least_scale,
                                                       most_scale,
                                                       {constant, lambda}},
                                                      {as_matrix(start, size, 1), scale}, monitor);
  return Rcpp::List::create(Rcpp::Named("mean") = drawn.mean.values,
                            Rcpp::Named("scale") = drawn.scale);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_finite_posterior(const std::vector<double>& risk, const std::vector<double>& prior,
                                double lambda) {
  require(risk.size() == prior.size(), mismatch);
  const pacbayes::FinitePosterior result = pacbayes::finite_posterior(risk, prior, lambda);
  return Rcpp::List::create(
      Rcpp::Named("posterior") = result.weights, Rcpp::Named("log_evidence") = result.log_evidence,
      Rcpp::Named("risk") = result.risk, Rcpp::Named("divergence") = result.divergence);
}
