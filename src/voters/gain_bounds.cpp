#include "voters/gain_bounds.h"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "support/cpu.h"

namespace pacbayes::voters {
namespace {

// Vectors go by reference throughout, since how they are passed by value depends on the target.
// Each kind has its own comparison, which GCC takes apart if it first meets it for another target.
struct TwoLanes {
  using Whole = std::uint64_t __attribute__((vector_size(16)));
  using Real = double __attribute__((vector_size(16)));
  static void raise(Real& most, const Real& other) { most = most > other ? most : other; }
};

// The cuts of some neighbouring lanes. Masses are summed exactly, and then shifted to 52 bits.
template <typename Lanes>
class Cuts {
 public:
  using Whole = typename Lanes::Whole;
  using Real = typename Lanes::Real;
  static constexpr std::size_t width = sizeof(Real) / sizeof(double);

  PACBAYES_INLINE Cuts(const PanelMasses& panel, unsigned shift, std::size_t lane)
      : panel_(panel), shift_(shift), lane_(lane) {}

  // Writes the largest gain of each lane, in shifted masses.
  PACBAYES_INLINE void find(double* gains) {
    Real most{};
    for (int direction = 0; direction < (panel_.has_missing ? 2 : 1); ++direction) {
      if (panel_.classes > 2) {
        scan_classes(direction == 1, most);
      } else if (panel_.is_coarse) {
        scan_two_classes<true>(false, most);
      } else {
        scan_two_classes<false>(direction == 1, most);
      }
    }
    std::memcpy(gains, &most, sizeof most);
  }

 private:
  PACBAYES_INLINE void add(const Mass* lines, std::size_t line, Whole& sum) const {
    Whole masses;
    std::memcpy(&masses, lines + line * Panel::most_lanes + lane_, sizeof masses);
    sum += masses;
  }

  // Few processors can convert vectors of these, so they are set into the bits of 2^52.
  PACBAYES_INLINE void convert(const Whole& sum, Real& real) const {
    const Whole bits = sum >> shift_ | 0x4330000000000000U;
    std::memcpy(&real, &bits, sizeof real);
    real -= 0x1p52;
  }

  PACBAYES_INLINE double total(std::size_t k) const {
    return static_cast<double>(panel_.totals[k] >> shift_);
  }

  // A cut with masses a and b on the left, of A and B, gains 2 (aB - bA)^2 / (left right total).
  // That rises as either class moves to the side where its share is larger. So no cut within a
  // coarse line beats both corners, where all of one class has crossed and none of the other.
  template <bool IsCoarse>
  PACBAYES_INLINE void scan_two_classes(bool missing_left, Real& most) const {
    const Mass* firsts = panel_.lines[0];
    const Mass* seconds = panel_.lines[1];
    const double first = total(0);
    const double second = total(1);
    const double both = first + second;
    const std::size_t height = panel_.height;
    Whole a{};
    Whole b{};
    if (missing_left) {
      add(firsts, height - 1, a);
      add(seconds, height - 1, b);
    }
    Real best{};
    Real a0{};
    Real b0{};
    for (std::size_t line = 0; line < height; line += IsCoarse ? 1 : 2) {
      if (!IsCoarse) {
        convert(a, a0);
        convert(b, b0);
      }
      add(firsts, line, a);
      add(seconds, line, b);
      Real a1;
      Real b1;
      convert(a, a1);
      convert(b, b1);
      const Real& b_with_a0 = IsCoarse ? b1 : b0;
      const Real& b_with_a1 = IsCoarse ? b0 : b1;
      const Real cross0 = a0 * second - b_with_a0 * first;
      const Real cross1 = a1 * second - b_with_a1 * first;
      const Real left0 = a0 + b_with_a0;
      const Real left1 = a1 + b_with_a1;
      // The added term spares a division by 0. Two cuts share one division, which is the slow step.
      const Real sides0 = left0 * (both - left0) + both;
      const Real sides1 = left1 * (both - left1) + both;
      Real top = cross0 * cross0 * sides1;
      Lanes::raise(top, cross1 * cross1 * sides0);
      Lanes::raise(best, top / (sides0 * sides1));
      if (IsCoarse) {
        a0 = a1;
        b0 = b1;
      } else {
        add(firsts, line + 1, a);
        add(seconds, line + 1, b);
      }
    }
    Lanes::raise(most, best * (2 / both));
  }

  PACBAYES_INLINE void scan_classes(bool missing_left, Real& most) const {
    const std::size_t classes = panel_.classes;
    Whole sums[PanelMasses::most_classes];
    double totals[PanelMasses::most_classes];
    double all = 0;
    double purity = 0;
    for (std::size_t k = 0; k < classes; ++k) {
      sums[k] = Whole{};
      if (missing_left) add(panel_.lines[k], panel_.height - 1, sums[k]);
      totals[k] = total(k);
      all += totals[k];
      purity += totals[k] * totals[k];
    }
    purity /= all;
    for (std::size_t line = 0; line + 1 < panel_.height; ++line) {
      Real left = Real{} + 1;  // One more on each side spares a division by 0.
      Real left_squares{};
      Real right_squares{};
      for (std::size_t k = 0; k < classes; ++k) {
        add(panel_.lines[k], line, sums[k]);
        Real own;
        convert(sums[k], own);
        left += own;
        left_squares += own * own;
        right_squares += (totals[k] - own) * (totals[k] - own);
      }
      const Real right = all + 2 - left;
      Lanes::raise(most, (left_squares * right + right_squares * left) / (left * right) - purity);
    }
  }

  const PanelMasses& panel_;
  unsigned shift_;
  std::size_t lane_;
};

template <typename Lanes>
PACBAYES_INLINE LaneGains find_gains(const PanelMasses& panel) {
  const Mass total = std::accumulate(panel.totals, panel.totals + panel.classes, Mass{0});
  unsigned shift = 0;
  while (total >> shift >= Mass{1} << 52U) ++shift;
  LaneGains gains{};
  for (std::size_t lane = 0; lane < gains.size(); lane += Cuts<Lanes>::width) {
    Cuts<Lanes>(panel, shift, lane).find(&gains[lane]);
  }
  for (double& gain : gains) gain *= static_cast<double>(1U << shift);
  return gains;
}

LaneGains find_portable(const PanelMasses& panel) { return find_gains<TwoLanes>(panel); }

// It goes in pairs, which compilers vectorise at R's usual -O2.
void subtract_portable(const Mass* __restrict whole, const Mass* __restrict part, std::size_t size,
                       Mass* __restrict rest) {
  for (std::size_t i = 0; i < size; i += 2) {
    for (std::size_t j = 0; j < 2; ++j) rest[i + j] = whole[i + j] - part[i + j];
  }
}

#ifdef PACBAYES_AVX
struct FourLanes {
  using Whole = std::uint64_t __attribute__((vector_size(32)));
  using Real = double __attribute__((vector_size(32)));
  __attribute__((target("avx2,fma"))) static void raise(Real& most, const Real& other) {
    most = most > other ? most : other;
  }
};

__attribute__((target("avx2,fma"))) LaneGains find_avx2(const PanelMasses& panel) {
  return find_gains<FourLanes>(panel);
}

__attribute__((target("avx2"))) void subtract_avx2(const Mass* __restrict whole,
                                                   const Mass* __restrict part, std::size_t size,
                                                   Mass* __restrict rest) {
  if (size % 8 != 0) {
    subtract_portable(whole, part, size, rest);
    return;
  }
  for (std::size_t i = 0; i < size; i += 8) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < 8; ++j) rest[i + j] = whole[i + j] - part[i + j];
  }
}

struct EightLanes {
  using Whole = std::uint64_t __attribute__((vector_size(64)));
  using Real = double __attribute__((vector_size(64)));
  __attribute__((target("avx512f"))) static void raise(Real& most, const Real& other) {
    most = most > other ? most : other;
  }
};

__attribute__((target("avx512f"))) LaneGains find_avx512(const PanelMasses& panel) {
  return find_gains<EightLanes>(panel);
}
#endif

}  // namespace

std::vector<PanelKernel> panel_kernels() {
  std::vector<PanelKernel> kernels;
#ifdef PACBAYES_AVX
  if (__builtin_cpu_supports("avx512f")) kernels.push_back({"avx512", find_avx512, subtract_avx2});
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    kernels.push_back({"avx2", find_avx2, subtract_avx2});
  }
#endif
  kernels.push_back({"portable", find_portable, subtract_portable});
  return kernels;
}

}  // namespace pacbayes::voters
