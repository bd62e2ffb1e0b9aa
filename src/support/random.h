#ifndef PACBAYES_SUPPORT_RANDOM_H
#define PACBAYES_SUPPORT_RANDOM_H

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>

namespace pacbayes {

// A bijection of 64-bit words in which every input bit reaches every output bit (SplitMix64).
inline std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31U);
}

// One stream of random numbers. Streams belong to tasks, not threads, so that results do not
// depend on the number of threads. The standard fixes the engine's output but not that of its
// distributions, hence the ones below.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t task) : engine_(mix_bits(mix_bits(seed) + task)) {}

  // Uniform on the open interval (0, 1).
  double uniform() { return (static_cast<double>(engine_() >> 12U) + 0.5) * 0x1p-52; }

  // Uniform on {0, ..., size - 1}, for size > 0, with a bias below size / 2^64.
  std::size_t index(std::size_t size) { return static_cast<std::size_t>(engine_() % size); }

  // Standard normal, by Box and Muller's method.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(6.283185307179586 * uniform());
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace pacbayes

#endif
