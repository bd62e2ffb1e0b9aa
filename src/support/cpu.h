#ifndef PACBAYES_SUPPORT_CPU_H
#define PACBAYES_SUPPORT_CPU_H

// Which `target` attributes this compiler can build. Whether the processor can run them is a
// question for __builtin_cpu_supports(), at run time.
#if defined(__x86_64__) && (defined(__clang__) ? __clang_major__ >= 11 : __GNUC__ >= 8)
#define PACBAYES_POPCNT
// GCC on Windows does not align the stack for spilled AVX registers.
#ifndef _WIN32
#define PACBAYES_AVX
#endif
#endif

// For a loop that is written once, and compiles to whatever the calling function's target allows.
#define PACBAYES_INLINE __attribute__((always_inline)) inline
#define PACBAYES_UNROLL _Pragma("GCC unroll 8")

#endif
