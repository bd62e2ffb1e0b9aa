#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "r_support.h"
#include "support/require.h"
#include "votes/ballots.h"
#include "votes/margin_search.h"
#include "votes/reshape.h"
#include "votes/tally.h"
#include "votes/weights.h"

namespace {

using pacbayes::require;

constexpr const char* damaged = "The votes are damaged: their parts do not fit.";

std::size_t size_of(SEXP x) { return static_cast<std::size_t>(Rf_xlength(x)); }

// Integers and logicals are read in place.
pacbayes::Ballots as_ballots(SEXP codes) {
  require(Rf_isMatrix(codes) && (TYPEOF(codes) == INTSXP || TYPEOF(codes) == LGLSXP), damaged);
  return {INTEGER_RO(codes), static_cast<std::size_t>(Rf_nrows(codes)),
          static_cast<std::size_t>(Rf_ncols(codes))};
}

pacbayes::Bits as_bits(SEXP bytes, std::size_t rows) {
  const std::size_t words = pacbayes::words_for(rows);
  require(TYPEOF(bytes) == RAWSXP && Rf_isMatrix(bytes) &&
              static_cast<std::size_t>(Rf_nrows(bytes)) == 8 * words,
          damaged);
  return {RAW(bytes), words, static_cast<std::size_t>(Rf_ncols(bytes))};
}

Rcpp::RawMatrix new_bits(std::size_t rows, std::size_t voters) {
  return {static_cast<int>(8 * pacbayes::words_for(rows)), static_cast<int>(voters)};
}

// The view lasts as long as `list`, which is as new_tally() makes it.
pacbayes::Tally as_tally(const Rcpp::List& list) {
  pacbayes::Tally tally;
  tally.errors = as_bits(list["errors"], Rcpp::as<int>(list["rows"]));
  tally.units = Rcpp::as<int>(list["units"]);
  if (!Rf_isNull(list["valid"])) {
    tally.valid = as_bits(list["valid"], Rcpp::as<int>(list["units"]));
    require(tally.valid.columns == tally.voters(), damaged);
  }
  if (!Rf_isNull(list["row_weights"])) {
    tally.row_weights = Rcpp::as<std::vector<double>>(list["row_weights"]);
    tally.row_weights.resize(64 * tally.errors.words);
  }
  const std::string name = Rcpp::as<std::string>(list["kernel"]);
  for (const pacbayes::PopcountKernel& kernel : pacbayes::popcount_kernels()) {
    if (tally.count_common == nullptr || name == kernel.name) tally.count_common = kernel.count;
  }
  return tally;
}

// `units` is how many units each voter of the tally is judged on.
pacbayes::MarginProblem as_margin_problem(const Rcpp::List& list, double units,
                                          const std::vector<double>& prior, double constant,
                                          double lambda) {
  const pacbayes::Tally tally = as_tally(list);
  require(!prior.empty() && prior.size() == tally.voters() && units > 0, damaged);
  const auto ends = std::minmax_element(prior.begin(), prior.end());
  pacbayes::MarginProblem problem{
      tally.errors, tally.row_weights, prior, *ends.first == *ends.second, {constant, lambda}};
  if (problem.row_shares.empty()) problem.row_shares.assign(Rcpp::as<int>(list["rows"]), 1);
  problem.row_shares.resize(64 * tally.errors.words);
  for (double& share : problem.row_shares) share /= units;
  return problem;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<std::string> cpp_popcount_kernels() {
  std::vector<std::string> names;
  for (const auto& kernel : pacbayes::popcount_kernels()) names.emplace_back(kernel.name);
  return names;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_distinct_codes(SEXP codes) {
  const auto distinct = pacbayes::distinct_codes(as_ballots(codes));
  return distinct ? Rcpp::wrap(*distinct) : R_NilValue;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pack_errors(SEXP codes, const Rcpp::IntegerVector& truth, SEXP mask, int threads) {
  const pacbayes::Ballots ballots = as_ballots(codes);
  const bool is_masked = !Rf_isNull(mask);
  require(size_of(truth) == ballots.rows && (!is_masked || size_of(mask) == size_of(codes)),
          damaged);
  Rcpp::RawMatrix errors = new_bits(ballots.rows, ballots.voters);
  Rcpp::RawMatrix valid = new_bits(ballots.rows, is_masked ? ballots.voters : 0);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::pack_errors(ballots, truth.begin(), is_masked ? as_ballots(mask).codes : nullptr,
                        errors.begin(), valid.begin(), threads, monitor);
  return Rcpp::List::create(Rcpp::Named("errors") = errors,
                            Rcpp::Named("valid") = is_masked ? SEXP(valid) : R_NilValue);
}

// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_plurality(SEXP codes, const Rcpp::NumericVector& weights, int lowest,
                               int highest, int threads) {
  const pacbayes::Ballots ballots = as_ballots(codes);
  require(size_of(weights) == ballots.voters, damaged);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::plurality(ballots, weights.begin(), lowest, highest, threads, monitor);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_rival_shares(SEXP codes, const Rcpp::NumericVector& weights,
                            const Rcpp::IntegerVector& chosen, int classes) {
  const pacbayes::Ballots ballots = as_ballots(codes);
  require(size_of(weights) == ballots.voters && size_of(chosen) == ballots.rows && classes >= 0,
          damaged);
  std::vector<double> own(ballots.rows), other(ballots.rows);
  pacbayes::rival_shares(ballots, weights.begin(), chosen.begin(), classes, own.data(),
                         other.data());
  return Rcpp::List::create(Rcpp::Named("own") = own, Rcpp::Named("other") = other);
}

// A NULL shard stands for set bits.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix cpp_join_bits(const Rcpp::List& shards, const std::vector<int>& rows, int voters) {
  require(size_of(shards) == rows.size(), damaged);
  const std::size_t total = std::accumulate(rows.begin(), rows.end(), std::size_t{0});
  Rcpp::RawMatrix joined = new_bits(total, voters);
  std::size_t offset = 0;
  for (R_xlen_t i = 0; i < shards.size(); ++i) {
    pacbayes::Bits shard{nullptr, 0, static_cast<std::size_t>(voters)};
    if (!Rf_isNull(shards[i])) shard = as_bits(shards[i], rows[i]);
    require(shard.columns == static_cast<std::size_t>(voters), damaged);
    pacbayes::append_rows(shard, rows[i], offset, joined.begin(), pacbayes::words_for(total));
    offset += rows[i];
  }
  return joined;
}

// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix cpp_keep_rows(SEXP bytes, int size, const std::vector<int>& rows) {
  const pacbayes::Bits bits = as_bits(bytes, size);
  for (const int row : rows) require(row >= 1 && row <= size, damaged);
  Rcpp::RawMatrix kept = new_bits(rows.size(), bits.columns);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  pacbayes::keep_rows(bits, rows.data(), rows.size(), kept.begin(), monitor);
  return kept;
}

// NULL if the mask splits a group.
// [[Rcpp::export(rng = false)]]
SEXP cpp_mask_groups(SEXP valid, const std::vector<int>& group, int groups) {
  const pacbayes::Bits bits = as_bits(valid, group.size());
  for (const int code : group) require(code >= 1 && code <= groups, damaged);
  Rcpp::RawMatrix mask = new_bits(groups, bits.columns);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  if (!pacbayes::mask_groups(bits, group.data(), group.size(), groups, mask.begin(), monitor)) {
    return R_NilValue;
  }
  return mask;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_tally_voters(const Rcpp::List& list) {
  const pacbayes::Tally tally = as_tally(list);
  std::vector<double> losses(tally.voters()), counts(tally.voters());
  pacbayes::tally_voters(tally, losses.data(), counts.data());
  return Rcpp::List::create(Rcpp::Named("losses") = losses, Rcpp::Named("counts") = counts);
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_wrong_shares(SEXP errors, int rows, const Rcpp::NumericVector& weights) {
  const pacbayes::Bits bits = as_bits(errors, rows);
  require(size_of(weights) == bits.columns, damaged);
  std::vector<double> shares = pacbayes::wrong_shares(bits, weights.begin());
  shares.resize(rows);
  return shares;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_tally_pairs(const Rcpp::List& list, const Rcpp::NumericVector& weights,
                           bool keep_rates, int threads, SEXP progress) {
  const pacbayes::Tally tally = as_tally(list);
  require(size_of(weights) == tally.voters(), damaged);
  const int side = keep_rates ? static_cast<int>(tally.voters()) : 0;
  Rcpp::NumericMatrix rates(side, side);
  pacbayes::PairSummary summary{0, tally.units};
  if (keep_rates || tally.is_masked()) {
    pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
    summary = pacbayes::tally_pairs(tally, weights.begin(), keep_rates ? rates.begin() : nullptr,
                                    threads, monitor);
  } else {
    summary.risk = pacbayes::unmasked_tandem_risk(tally, weights.begin(), nullptr);
  }
  return Rcpp::List::create(Rcpp::Named("risk") = summary.risk, Rcpp::Named("n") = summary.fewest,
                            Rcpp::Named("rates") = keep_rates ? SEXP(rates) : R_NilValue);
}

// At order 2 the tandem risk comes from the matrix `rates`, or from the rows if that is NULL.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_learn_weights(const Rcpp::List& list, const std::vector<double>& risks,
                                      SEXP rates, const std::vector<double>& prior, int order,
                                      double constant, double lambda) {
  const pacbayes::Tally tally = as_tally(list);
  const std::size_t voters = tally.voters();
  require(voters > 0 && risks.size() == voters && prior.size() == voters, damaged);
  pacbayes::RiskFunction risk;
  if (order == 1) {
    risk = pacbayes::linear_risk(risks);
  } else if (Rf_isNull(rates)) {
    require(!tally.is_masked(), damaged);
    risk = [&](const double* weights, double* slopes) {
      return pacbayes::unmasked_tandem_risk(tally, weights, slopes);
    };
  } else {
    require(TYPEOF(rates) == REALSXP && size_of(rates) == voters * voters, damaged);
    risk = pacbayes::quadratic_risk(REAL_RO(rates), voters);
  }
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return pacbayes::learn_weights({risk, prior, risks, static_cast<double>(order), constant, lambda},
                                 monitor);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_margin_bound(const Rcpp::List& list, double units, const std::vector<double>& prior,
                            double constant, double lambda, const std::vector<double>& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  require(weights.size() == prior.size() && std::fabs(total - 1) < 5e-10 &&
              *std::min_element(weights.begin(), weights.end()) >= 0,
          damaged);
  const pacbayes::MarginBound found =
      pacbayes::margin_bound(as_margin_problem(list, units, prior, constant, lambda), weights);
  return Rcpp::List::create(Rcpp::Named("bound") = found.bound, Rcpp::Named("gamma") = found.gamma,
                            Rcpp::Named("concentration") = found.concentration,
                            Rcpp::Named("risk") = found.risk,
                            Rcpp::Named("divergence") = found.divergence);
}

// Each round of boosting gave one of the `steps` to one of the `voters`, which count from 1.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_margin_weights(const Rcpp::List& list, double units,
                                       const std::vector<double>& prior, double constant,
                                       double lambda, const std::vector<int>& voters,
                                       const std::vector<double>& steps, SEXP progress) {
  require(voters.size() == steps.size(), damaged);
  std::vector<pacbayes::Round> rounds;
  for (std::size_t k = 0; k < voters.size(); ++k) {
    const auto voter = static_cast<std::size_t>(voters[k]) - 1;
    require(voter < prior.size() && steps[k] > 0 && steps[k] < 1e300, damaged);
    rounds.push_back({voter, steps[k]});
  }
  pacbayes::Monitor monitor = pacbayes::r_monitor(progress);
  return pacbayes::learn_margin_weights(as_margin_problem(list, units, prior, constant, lambda),
                                        rounds, monitor);
}
