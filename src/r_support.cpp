#include "r_support.h"

#include <algorithm>
#include <vector>

#include "support/fingerprint.h"
#include "support/repeats.h"
#include "support/require.h"
#include "support/special.h"

double pacbayes::beta_tail(double x, double a, double b) { return R::pbeta(x, a, b, 0, 0); }
double pacbayes::digamma(double x) { return R::digamma(x); }
double pacbayes::trigamma(double x) { return R::trigamma(x); }

namespace {

// Adds a vector, a factor or each column of a matrix.
void add_columns(SEXP values, R_xlen_t rows, std::vector<pacbayes::HashedColumn>& columns) {
  if (rows == 0) return;
  pacbayes::require(Rf_xlength(values) % rows == 0, "The columns differ in length.");
  for (R_xlen_t start = 0; start < Rf_xlength(values); start += rows) {
    pacbayes::HashedColumn column;
    if (TYPEOF(values) == REALSXP) {
      column.doubles = REAL_RO(values) + start;
    } else {
      pacbayes::require(TYPEOF(values) == INTSXP || TYPEOF(values) == LGLSXP,
                        "A column is neither numeric nor a factor.");
      column.integers = INTEGER_RO(values) + start;
    }
    if (Rf_isFactor(values)) {
      column.is_coded = true;
      const Rcpp::CharacterVector levels(Rf_getAttrib(values, R_LevelsSymbol));
      for (R_xlen_t i = 0; i < levels.size(); ++i) {
        SEXP level = STRING_ELT(levels, i);
        const bool is_bytes = Rf_getCharCE(level) == CE_BYTES;
        column.labels.push_back(
            pacbayes::hash_label(is_bytes ? CHAR(level) : Rf_translateCharUTF8(level)));
      }
    }
    columns.push_back(column);
  }
}

std::vector<pacbayes::HashedColumn> as_hashed(const Rcpp::List& columns, int rows) {
  std::vector<pacbayes::HashedColumn> hashed;
  for (R_xlen_t j = 0; j < columns.size(); ++j) add_columns(columns[j], rows, hashed);
  return hashed;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_hash_rows(const Rcpp::List& columns, int rows) {
  Rcpp::NumericVector hashes(rows);
  pacbayes::hash_rows(as_hashed(columns, rows), rows, hashes.begin());
  return hashes;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_measure_rarity(const Rcpp::List& columns, const std::vector<int>& is_first) {
  const pacbayes::Rarity found =
      pacbayes::measure_rarity(as_hashed(columns, static_cast<int>(is_first.size())), is_first);
  return Rcpp::List::create(Rcpp::Named("chance") = found.chance,
                            Rcpp::Named("precise") = found.precise);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fingerprint(const Rcpp::List& columns, int rows, int size) {
  const pacbayes::Fingerprint result =
      pacbayes::fingerprint_rows(as_hashed(columns, rows), rows, size);
  return Rcpp::List::create(
      Rcpp::Named("n") = static_cast<double>(rows), Rcpp::Named("checksum") = result.checksum,
      Rcpp::Named("input_checksum") = result.input_checksum, Rcpp::Named("hashes") = result.hashes,
      Rcpp::Named("counts") = result.counts);
}

// The 1-based column of the first infinite value in a vector or matrix of doubles, or 0.
// [[Rcpp::export(rng = false)]]
int cpp_infinite_column(SEXP values) {
  if (TYPEOF(values) != REALSXP) return 0;
  const double* data = REAL_RO(values);
  const R_xlen_t size = Rf_xlength(values);
  for (R_xlen_t i = 0; i < size; ++i) {
    if (std::isinf(data[i])) return static_cast<int>(i / Rf_nrows(values)) + 1;
  }
  return 0;
}

// Whether every value is 0 or 1.
// [[Rcpp::export(rng = false)]]
bool cpp_is_binary(const Rcpp::NumericVector& values) {
  return std::all_of(values.begin(), values.end(), [](double x) { return x * (1 - x) == 0; });
}

// The 1-based positions in a list of all but the bare vectors of numbers, and `with_infinite` also
// of those that hold an infinite one. The rest need no work in R, whose loops are slow.
// [[Rcpp::export(rng = false)]]
std::vector<int> cpp_special_columns(const Rcpp::List& columns, bool with_infinite = false) {
  std::vector<int> special;
  for (int j = 0; j < columns.size(); ++j) {
    SEXP column = VECTOR_ELT(columns, j);
    const bool is_bare = (TYPEOF(column) == REALSXP || TYPEOF(column) == INTSXP) &&
                         !Rf_isObject(column) && !Rf_isArray(column);
    if (!is_bare || (with_infinite && cpp_infinite_column(column) > 0)) special.push_back(j + 1);
  }
  return special;
}
