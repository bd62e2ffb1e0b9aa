#include "votes/popcount.h"

#include "support/cpu.h"
#include "votes/bits.h"

#ifdef PACBAYES_AVX
#include <immintrin.h>
#endif

namespace pacbayes {
namespace {

// The builtin compiles to whatever the calling function's target allows.
PACBAYES_INLINE FourCounts count_words(const std::uint8_t* column, const FourColumns& others,
                                       std::size_t first, std::size_t words) {
  FourCounts counts{};
  for (std::size_t w = first; w < words; ++w) {
    const std::uint64_t word = load_word(column, w);
    counts[0] += __builtin_popcountll(word & load_word(others[0], w));
    counts[1] += __builtin_popcountll(word & load_word(others[1], w));
    counts[2] += __builtin_popcountll(word & load_word(others[2], w));
    counts[3] += __builtin_popcountll(word & load_word(others[3], w));
  }
  return counts;
}

FourCounts count_portable(const std::uint8_t* column, const FourColumns& others,
                          std::size_t words) {
  return count_words(column, others, 0, words);
}

#ifdef PACBAYES_POPCNT
__attribute__((target("popcnt"))) FourCounts count_popcnt(const std::uint8_t* column,
                                                          const FourColumns& others,
                                                          std::size_t words) {
  return count_words(column, others, 0, words);
}
#endif

#ifdef PACBAYES_AVX
#define PACBAYES_AVX2 __attribute__((target("avx2,popcnt")))
#define PACBAYES_AVX512 __attribute__((target("avx512f,avx512vpopcntdq,popcnt")))

template <typename Vector>
PACBAYES_INLINE std::uint64_t add_lanes(const Vector& sums) {
  std::uint64_t total = 0;
  for (std::size_t lane = 0; lane < sizeof sums / 8; ++lane) total += sums[lane];
  return total;
}

PACBAYES_AVX2 inline __m256i load_256(const std::uint8_t* bytes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

// AVX2 has no population count, so each half byte is looked up in a table.
PACBAYES_AVX2 inline __m256i add_common_256(__m256i sums, __m256i bits, const std::uint8_t* other) {
  const __m256i table = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,  //
                                         0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const __m256i half = _mm256_set1_epi8(0x0f);
  const __m256i common = _mm256_and_si256(bits, load_256(other));
  const __m256i low = _mm256_shuffle_epi8(table, _mm256_and_si256(common, half));
  const __m256i high =
      _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(common, 4), half));
  return _mm256_add_epi64(sums,
                          _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()));
}

PACBAYES_AVX2 FourCounts count_avx2(const std::uint8_t* column, const FourColumns& others,
                                    std::size_t words) {
  const std::size_t whole = words - words % 4;
  __m256i a = _mm256_setzero_si256(), b = a, c = a, d = a;
  for (std::size_t at = 0; at < 8 * whole; at += 32) {
    const __m256i bits = load_256(column + at);
    a = add_common_256(a, bits, others[0] + at);
    b = add_common_256(b, bits, others[1] + at);
    c = add_common_256(c, bits, others[2] + at);
    d = add_common_256(d, bits, others[3] + at);
  }
  const FourCounts rest = count_words(column, others, whole, words);
  return {add_lanes(a) + rest[0], add_lanes(b) + rest[1], add_lanes(c) + rest[2],
          add_lanes(d) + rest[3]};
}

PACBAYES_AVX512 inline __m512i add_common_512(__m512i sums, __m512i bits,
                                              const std::uint8_t* other) {
  return _mm512_add_epi64(sums,
                          _mm512_popcnt_epi64(_mm512_and_si512(bits, _mm512_loadu_si512(other))));
}

PACBAYES_AVX512 FourCounts count_avx512(const std::uint8_t* column, const FourColumns& others,
                                        std::size_t words) {
  const std::size_t whole = words - words % 8;
  const FourCounts rest = count_words(column, others, whole, words);
  if (whole == 0) return rest;
  __m512i a = _mm512_setzero_si512(), b = a, c = a, d = a;
  for (std::size_t at = 0; at < 8 * whole; at += 64) {
    const __m512i bits = _mm512_loadu_si512(column + at);
    a = add_common_512(a, bits, others[0] + at);
    b = add_common_512(b, bits, others[1] + at);
    c = add_common_512(c, bits, others[2] + at);
    d = add_common_512(d, bits, others[3] + at);
  }
  return {add_lanes(a) + rest[0], add_lanes(b) + rest[1], add_lanes(c) + rest[2],
          add_lanes(d) + rest[3]};
}
#endif

}  // namespace

std::vector<PopcountKernel> popcount_kernels() {
  std::vector<PopcountKernel> kernels;
#ifdef PACBAYES_POPCNT
  if (__builtin_cpu_supports("popcnt")) {
#ifdef PACBAYES_AVX
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vpopcntdq")) {
      kernels.push_back({"avx512", count_avx512});
    }
    if (__builtin_cpu_supports("avx2")) kernels.push_back({"avx2", count_avx2});
#endif
    kernels.push_back({"popcnt", count_popcnt});
  }
#endif
  kernels.push_back({"portable", count_portable});
  return kernels;
}

}  // namespace pacbayes
