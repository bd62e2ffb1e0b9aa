// Opens the large matrices that format 6 saved as two ALTREP classes, whose names must never
// change. They become ordinary vectors, to which R gives back their attributes.
//
// A saved state is a list of the vector's `size`, its `runs` and `is_inverse`. The runs are an
// environment with the nonzero `values`, and the 1-based `start` and the `length` of each run of
// them. With `is_inverse`, they are those of a triangle R, and the matrix is the inverse of R'R.
#include <algorithm>
#include <climits>
#include <cmath>

#include "gibbs/substitution.h"
#include "r_gibbs.h"
#include "support/require.h"

// It needs R's types first.
#include <R_ext/Altrep.h>

namespace {

using pacbayes::require;

constexpr const char* damaged = "The object is damaged: a saved matrix is not as made.";

template <int Type>
Rcpp::Vector<Type> spread(const Rcpp::List& state) {
  const double size = state["size"];
  const Rcpp::Environment runs = state["runs"];
  const Rcpp::Vector<Type> values = runs["values"];
  const Rcpp::IntegerVector starts = runs["start"];
  const Rcpp::IntegerVector lengths = runs["length"];
  require(size >= 0 && size <= INT_MAX && starts.size() == lengths.size(), damaged);
  Rcpp::Vector<Type> whole(static_cast<R_xlen_t>(size));
  R_xlen_t used = 0;
  for (R_xlen_t run = 0; run < starts.size(); used += lengths[run++]) {
    const R_xlen_t first = R_xlen_t{starts[run]} - 1;
    const R_xlen_t length = lengths[run];
    require(first >= 0 && length >= 0 && first + length <= whole.size() &&
                used + length <= values.size(),
            damaged);
    std::copy_n(values.begin() + used, length, whole.begin() + first);
  }
  return whole;
}

SEXP open_integers(SEXP /*kind*/, SEXP state) {
  BEGIN_RCPP
  return spread<INTSXP>(state);
  END_RCPP
}

SEXP open_doubles(SEXP /*kind*/, SEXP state) {
  BEGIN_RCPP
  const Rcpp::List fields(state);
  const Rcpp::NumericVector whole = spread<REALSXP>(fields);
  if (!Rcpp::as<bool>(fields["is_inverse"])) return whole;
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(whole.size())));
  require(size * size == static_cast<std::size_t>(whole.size()), damaged);
  const pacbayes::Matrix root = pacbayes::as_matrix(whole, size, size);
  pacbayes::Monitor monitor = pacbayes::r_monitor();
  return Rcpp::wrap(pacbayes::covariance_of(root, pacbayes::as_engine("", 1, monitor)).values);
  END_RCPP
}

}  // namespace

// [[Rcpp::init]]
void register_packed_matrices(DllInfo* library) {
  R_set_altrep_Unserialize_method(R_make_altreal_class("packed_doubles", "pacbayes", library),
                                  open_doubles);
  R_set_altrep_Unserialize_method(R_make_altinteger_class("packed_integers", "pacbayes", library),
                                  open_integers);
}
