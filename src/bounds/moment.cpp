#include "bounds/moment.h"

#include <algorithm>
#include <cmath>

#include "bounds/binomial.h"

namespace pacbayes {
namespace {

// With more terms than this, the open blocks count at their ceilings: loose, but safe.
constexpr std::size_t most_terms = 1U << 23U;

double power_of_two_up_to(double x) { return std::ldexp(1.0, std::ilogb(x)); }

struct Estimate {
  double value;
  double error;
};

// The sum of all terms in a range, ends halved, from 17 of them `stride` apart. By Euler and
// Maclaurin the trapezoid sum is a series in the square of its stride. Romberg's method takes
// that series to stride 0 for an integral; a sum is its value at stride 1.
Estimate extrapolate_sum(const std::array<double, 17>& terms, double stride) {
  std::array<double, 5> sums{};
  std::array<double, 5> squares{};
  double total = (terms[0] + terms[16]) / 2;
  for (std::size_t level = 0, gap = 16; level < 5; ++level, gap /= 2) {
    for (std::size_t i = gap; i < 16; i += 2 * gap) total += terms[i];
    const double width = stride * static_cast<double>(gap);
    sums[level] = total * width;
    squares[level] = width * width;
  }
  double coarser = 0;
  for (std::size_t order = 1; order < 5; ++order) {
    coarser = sums[0];
    for (std::size_t i = 0; i + order < 5; ++i) {
      const double finest = squares[i + order];
      sums[i] = sums[i + 1] + (sums[i + 1] - sums[i]) * (finest - 1) / (squares[i] - finest);
    }
  }
  return {std::max(sums[0], 0.0), std::fabs(sums[0] - coarser)};
}

}  // namespace

std::optional<double> BinomialMoment::constant() const {
  if (!theorem_.is_kl() || theorem_.lambda != n_ || comparator_.one_sided) return std::nullopt;
  if (comparator_.type == Comparator::Type::kl) return log_xi(n_);
  if (comparator_.type == Comparator::Type::catoni) return 0.0;
  return std::nullopt;
}

LogEstimate BinomialMoment::log_at(const Rate& r, double tolerance) {
  if (std::isinf(r.log_value) || std::isinf(r.log_complement)) {
    return {theorem_.log_weight(comparator_.evaluate({r.value}, {r.value})[0]), 0};
  }
  if (const std::optional<double> value = constant()) return {*value, 0};
  lay_out(r);
  while (!open_.empty()) {
    evaluate_requests(r);
    if (peak_.log() == infinity) return {infinity, 0};
    settle(std::max(tolerance, noise()), terms_.size() > most_terms);
  }
  sum_.add(terms_[0].log() - std::log(2.0));
  sum_.add(terms_[1].log() - std::log(2.0));
  const double value = sum_.value();
  if (value == -infinity) return {value, 0};
  return {value, log_add(0, error_.value() - value) + noise()};
}

// The rounding error in the logarithm of the terms that matter. A custom function is taken to
// lose an ulp of 1, as formulas for D do near q = p, where D is of order 1 / n.
double BinomialMoment::noise() const {
  if (peak_.log() == -infinity) return 0;
  const double gain = theorem_.is_kl() ? theorem_.lambda : theorem_.power();
  double size = 32 + std::sqrt(n_) + std::fabs(peak_.log_probability) + std::fabs(peak_.log_weight);
  if (!theorem_.is_kl()) size += 8 * gain;
  if (comparator_.is_custom()) size += theorem_.is_kl() ? gain : gain * n_;
  return 4 * epsilon * size;
}

std::size_t BinomialMoment::request(double k) {
  terms_.push_back({k});
  return terms_.size() - 1;
}

// All terms of a round are evaluated together, since a custom comparator is a call into R.
void BinomialMoment::evaluate_requests(const Rate& r) {
  std::vector<double> custom;
  if (comparator_.is_custom() && evaluated_ < terms_.size()) {
    for (std::size_t i = evaluated_; i < terms_.size(); ++i) custom.push_back(terms_[i].k / n_);
    custom = comparator_.custom_column(custom, r);
  }
  for (std::size_t i = evaluated_; i < terms_.size(); ++i) {
    Term& term = terms_[i];
    const Share q{term.k / n_, (n_ - term.k) / n_};
    const double kl = kl_bernoulli(q, r);
    term.log_probability = log_binomial_peak(term.k, n_) - n_ * kl;
    term.log_weight = theorem_.log_weight(custom.empty() ? comparator_.built_in(q, r, kl)
                                                         : custom[i - evaluated_]);
    if (term.log() > peak_.log()) peak_ = term;
  }
  evaluated_ = terms_.size();
}

// Blocks that double in width from the binomial's mode outwards. Terms 0 and 1 are k = 0 and n.
void BinomialMoment::lay_out(const Rate& r) {
  terms_.clear();
  open_.clear();
  evaluated_ = 0;
  peak_ = {0, -infinity, 0};
  sum_ = error_ = LogSum();
  request(0);
  request(n_);
  const double mode = std::min(n_, std::floor((n_ + 1) * r.value));
  const std::size_t centre = request(mode);
  const double spread = std::sqrt(n_ * r.value * r.complement);
  for (const std::size_t end : {0, 1}) {
    const double room = std::fabs(terms_[end].k - mode);
    double reach = power_of_two_up_to(std::max<double>(strides, 4 * spread));
    for (std::size_t inner = centre; room > 0 && inner != end; reach *= 2) {
      const std::size_t outer =
          reach >= room ? end : request(end == 0 ? mode - reach : mode + reach);
      open_.push_back(end == 0 ? Block{{outer, inner}, 1} : Block{{inner, outer}, 1});
      inner = outer;
    }
  }
}

// A bound on the logarithm of a block's sum. On one side of the mode the probability is largest
// at an end, and so is a convex D. (Where D < 0, |D| may not be, but the theorem holds with the
// positive part of D.) For exp(lambda D) there is a second bound, which survives when probability
// and weight nearly cancel: their product is log-convex but for the curvature of ln choose(n, k).
double BinomialMoment::log_ceiling(const Block& block) const {
  const Term& first = terms_[block.nodes[0]];
  const Term& last = terms_[block.nodes[block.sampled]];
  const double width = last.k - first.k;
  double top = std::max(first.log_probability, last.log_probability) +
               std::max(first.log_weight, last.log_weight);
  if (theorem_.is_kl()) {
    const double bend = std::log((n_ - first.k) * last.k / ((first.k + 1) * (n_ - last.k + 1)));
    top = std::min(top, std::max(first.log(), last.log()) + bend * width / 4);
  }
  return top + std::log(width);
}

// Samples a block if that can reveal its shape, and cuts it in two otherwise. No peak of the
// terms is much narrower than the binomial's standard deviation at that k.
void BinomialMoment::refine(const Block& block) {
  const double first = terms_[block.nodes[0]].k;
  const double last = terms_[block.nodes[1]].k;
  const double width = last - first;
  const double variance = std::min(first * (n_ - first), last * (n_ - last)) / n_;
  const double part = power_of_two_up_to(width);
  if (width > strides && (part != width || width * width > strides * strides * variance)) {
    const std::size_t cut = request(first + (part == width ? width / 2 : part));
    next_.push_back({{block.nodes[0], cut}, 1});
    next_.push_back({{cut, block.nodes[1]}, 1});
    return;
  }
  Block sampled{{block.nodes[0]}, static_cast<std::size_t>(std::min<double>(width, strides))};
  const double stride = width / static_cast<double>(sampled.sampled);
  for (std::size_t i = 1; i < sampled.sampled; ++i) {
    sampled.nodes[i] = request(first + static_cast<double>(i) * stride);
  }
  sampled.nodes[sampled.sampled] = block.nodes[1];
  next_.push_back(sampled);
}

// Cuts a sampled block into two sampled halves, keeping the terms that it has.
void BinomialMoment::halve(const Block& block) {
  for (const std::size_t start : {std::size_t{0}, strides / 2}) {
    Block half{{block.nodes[start]}, strides};
    for (std::size_t i = 1; i <= strides / 2; ++i) {
      const std::size_t right = block.nodes[start + i];
      half.nodes[2 * i - 1] = request((terms_[half.nodes[2 * i - 2]].k + terms_[right].k) / 2);
      half.nodes[2 * i] = right;
    }
    next_.push_back(half);
  }
}

// One round: each open block is added to the sum, found negligible, or refined.
void BinomialMoment::settle(double tolerance, bool is_last) {
  const double unit = peak_.log() == -infinity ? 0 : peak_.log();
  const double negligible = peak_.log() + std::log(std::min(tolerance, 1e-6)) - 5;
  // At most the whole sum, in units of the largest term, given how wide a peak must be.
  const double whole = std::max(1.0, std::sqrt(peak_.k * (n_ - peak_.k) / n_));
  double sum = 0;
  double error = 0;
  next_.clear();
  for (const Block& block : open_) {
    const double width = terms_[block.nodes[block.sampled]].k - terms_[block.nodes[0]].k;
    const bool is_complete = width == static_cast<double>(block.sampled);
    if (!is_complete && (block.sampled == 1 || is_last)) {
      const double ceiling = log_ceiling(block);
      if (is_last) {
        sum_.add(ceiling);
      } else if (ceiling <= negligible) {
        error_.add(ceiling);
      } else {
        refine(block);
      }
      continue;
    }
    std::array<double, strides + 1> values{};
    Estimate part{0, 0};
    for (std::size_t i = 0; i <= block.sampled; ++i) {
      values[i] = std::exp(terms_[block.nodes[i]].log() - unit);
      part.value += i == 0 || i == block.sampled ? values[i] / 2 : values[i];
    }
    if (!is_complete) part = extrapolate_sum(values, width / strides);
    if (part.error > tolerance * std::max(whole, part.value)) {
      halve(block);
    } else {
      sum += part.value;
      error += part.error;
    }
  }
  sum_.add(unit + std::log(sum));
  error_.add(unit + std::log(error));
  open_.swap(next_);
}

}  // namespace pacbayes
