// Large matrices that R reads as any other, but that are kept and saved in less room. See
// R/utils-packed.R for their `state`. Saved objects name these two ALTREP classes, so their names
// and the layout of the state must never change.
#include <algorithm>
#include <cmath>
#include <exception>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include "gibbs/substitution.h"
#include "r_support.h"

// It needs R's types first.
#include <R_ext/Altrep.h>

namespace {

R_altrep_class_t packed_doubles;
R_altrep_class_t packed_integers;

// The parts of a state.
SEXP size_in(SEXP state) { return VECTOR_ELT(state, 0); }
Rcpp::Environment runs_in(SEXP state) { return VECTOR_ELT(state, 1); }
bool is_inverse(SEXP state) { return Rf_asLogical(VECTOR_ELT(state, 2)) == 1; }

R_xlen_t length_of(SEXP x) { return static_cast<R_xlen_t>(Rf_asReal(size_in(R_altrep_data1(x)))); }

void require(bool is_sound) {
  if (!is_sound) throw std::invalid_argument("The runs do not fit the matrix.");
}

template <int Type>
Rcpp::Vector<Type> spread(const Rcpp::Environment& runs, R_xlen_t size) {
  const Rcpp::Vector<Type> values = runs["values"];
  const Rcpp::IntegerVector starts = runs["start"];
  const Rcpp::IntegerVector lengths = runs["length"];
  require(starts.size() == lengths.size());
  Rcpp::Vector<Type> whole(size);
  R_xlen_t used = 0;
  for (R_xlen_t run = 0; run < starts.size(); used += lengths[run++]) {
    const R_xlen_t first = R_xlen_t{starts[run]} - 1;
    const R_xlen_t length = lengths[run];
    require(first >= 0 && length >= 0 && first + length <= size && used + length <= values.size());
    std::copy_n(values.begin() + used, length, whole.begin() + first);
  }
  return whole;
}

SEXP unpack(SEXP x) {
  SEXP state = R_altrep_data1(x);
  if (TYPEOF(x) == INTSXP) return spread<INTSXP>(runs_in(state), length_of(x));
  Rcpp::NumericVector whole = spread<REALSXP>(runs_in(state), length_of(x));
  if (!is_inverse(state)) return whole;
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(whole.size())));
  pacbayes::Matrix root(size, size);
  require(root.values.size() == static_cast<std::size_t>(whole.size()));
  std::copy(whole.begin(), whole.end(), root.values.begin());
  pacbayes::Monitor silent;
  const pacbayes::Matrix cov =
      pacbayes::covariance_of(root, {pacbayes::matrix_kernels()[0], 1, silent});
  std::copy(cov.values.begin(), cov.values.end(), whole.begin());
  return whole;
}

void* numbers_of(SEXP whole) {
  return TYPEOF(whole) == INTSXP ? static_cast<void*>(INTEGER(whole)) : REAL(whole);
}

// The whole matrix is made when it is first read, and then kept. R's error must not be raised
// while an exception is in flight.
void* data_of(SEXP x, Rboolean /*is_writable*/) {
  if (Rf_isNull(R_altrep_data2(x))) {
    const char* failure = nullptr;
    try {
      R_set_altrep_data2(x, unpack(x));
    } catch (const std::bad_alloc&) {
      failure = "There is not enough memory to unpack a matrix.";
    } catch (const std::exception&) {
      failure = "The object is damaged: a packed matrix is not as made.";
    }
    if (failure != nullptr) Rf_error("%s", failure);
  }
  return numbers_of(R_altrep_data2(x));
}

const void* data_if_made(SEXP x) {
  return Rf_isNull(R_altrep_data2(x)) ? nullptr : numbers_of(R_altrep_data2(x));
}

// R copies an immutable vector before any change, so the state always describes the numbers.
SEXP new_packed(SEXP kind, SEXP state) {
  SEXP x = R_new_altrep(R_SUBTYPE_INIT(kind), state, R_NilValue);
  MARK_NOT_MUTABLE(x);
  return x;
}

void set_methods(R_altrep_class_t kind) {
  R_set_altrep_Length_method(kind, length_of);
  R_set_altvec_Dataptr_method(kind, data_of);
  R_set_altvec_Dataptr_or_null_method(kind, data_if_made);
  R_set_altrep_Serialized_state_method(kind, R_altrep_data1);
  R_set_altrep_Unserialize_method(kind, new_packed);
}

}  // namespace

// [[Rcpp::init]]
void register_packed_matrices(DllInfo* library) {
  packed_doubles = R_make_altreal_class("packed_doubles", "pacbayes", library);
  packed_integers = R_make_altinteger_class("packed_integers", "pacbayes", library);
  set_methods(packed_doubles);
  set_methods(packed_integers);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_packed(const Rcpp::List& state, const Rcpp::List& attributes) {
  const bool is_integer = TYPEOF(runs_in(state)["values"]) == INTSXP;
  Rcpp::RObject x = new_packed(R_SEXP(is_integer ? packed_integers : packed_doubles), state);
  const auto names = Rcpp::as<std::vector<std::string>>(attributes.names());
  for (R_xlen_t i = 0; i < attributes.size(); ++i) x.attr(names[i]) = attributes[i];
  return x;
}

// NULL unless `x` is packed.
// [[Rcpp::export(rng = false)]]
SEXP cpp_packed_state(SEXP x) {
  const bool is_packed =
      R_altrep_inherits(x, packed_doubles) || R_altrep_inherits(x, packed_integers);
  return is_packed ? R_altrep_data1(x) : R_NilValue;
}

// The runs of numbers other than 0 in `x`: the 1-based `start` and the `length` of each.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_nonzero_runs(const Rcpp::NumericVector& x) {
  const double* values = x.begin();
  const R_xlen_t size = x.size();
  std::vector<double> start, length;
  for (R_xlen_t i = 0; i < size; ++i) {
    const R_xlen_t first = i;
    while (i < size && values[i] != 0) ++i;
    if (i == first) continue;
    start.push_back(static_cast<double>(first + 1));
    length.push_back(static_cast<double>(i - first));
  }
  return Rcpp::List::create(Rcpp::Named("start") = start, Rcpp::Named("length") = length);
}
