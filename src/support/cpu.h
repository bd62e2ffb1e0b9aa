#ifndef PACBAYES_SUPPORT_CPU_H
#define PACBAYES_SUPPORT_CPU_H

// Which `target` attributes this compiler can build. Whether the processor can run them is a
// question for __builtin_cpu_supports(), at run time.
#if defined(__x86_64__) && (defined(__clang__) ? __clang_major__ >= 11 : __GNUC__ >= 8)
#define PACBAYES_POPCNT
#define PACBAYES_AVX
// GCC on Windows spills AVX registers with aligned moves to a stack that it has not aligned (its
// bug 54412). These macros make the assembler write the unaligned moves, which are as fast. They
// hold for one file, so a file with AVX in it must include this one, and be built without -flto.
#if defined(_WIN32) && !defined(__clang__)
#define PACBAYES_UNALIGN(from, to) __asm__(".macro " #from " all:vararg\n" #to " \\all\n.endm")
PACBAYES_UNALIGN(vmovaps, vmovups);
PACBAYES_UNALIGN(vmovapd, vmovupd);
PACBAYES_UNALIGN(vmovdqa, vmovdqu);
PACBAYES_UNALIGN(vmovdqa32, vmovdqu32);
PACBAYES_UNALIGN(vmovdqa64, vmovdqu64);
#endif
#endif

// For a loop that is written once, and compiles to whatever the calling function's target allows.
#define PACBAYES_INLINE __attribute__((always_inline)) inline
#define PACBAYES_UNROLL _Pragma("GCC unroll 8")

#endif
