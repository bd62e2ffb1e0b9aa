#ifndef PACBAYES_BOUNDS_COMPARATOR_H
#define PACBAYES_BOUNDS_COMPARATOR_H

#include <functional>
#include <vector>

#include "bounds/kl.h"

namespace pacbayes {

// A function D(q, p), jointly convex on the unit square, with D(q, q) <= 0.
struct Comparator {
  enum class Type { kl, quadratic, linear, catoni, custom };
  using Vector = std::vector<double>;
  // Takes two vectors of one length and gives a third, free of NaN and -Inf.
  using Function = std::function<Vector(const Vector& q, const Vector& p)>;

  Type type = Type::kl;
  bool one_sided = false;  // For the first three types. A custom function does this itself.
  double catoni_c = 1;
  Function custom;

  bool is_custom() const { return type == Type::custom; }

  // Whether D(q, p) is known to equal D(1 - q, 1 - p).
  bool is_symmetric() const { return !one_sided && (type == Type::kl || type == Type::quadratic); }

  // D(q, p) for a built-in type, given kl(q, p), which the binomial sums have at hand.
  double built_in(const Share& q, const Rate& p, double kl) const;

  // D(q[i], p[i]).
  Vector evaluate(const Vector& q, const Vector& p) const;

  // A custom D(q[i], p). Nearer to 0 or 1 than the function can be asked, it is extrapolated.
  Vector custom_column(const Vector& q, const Rate& p) const;

  // The rate of this logit, moved to a double where a custom function will be asked about it.
  Rate rate(double logit) const;

  // The largest p in [q[i], 1] with D(q[i], p) <= budget[i], rounded up; q[i] if there is none.
  Vector invert(const Vector& q, const Vector& budget) const;
};

}  // namespace pacbayes

#endif
