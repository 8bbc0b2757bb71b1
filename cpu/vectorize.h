/* One binary for every x86-64 processor. */
#ifndef WF_CPU_VECTORIZE_H
#define WF_CPU_VECTORIZE_H

#include "config.h"

/* Compiles a static function for AVX-512, for AVX2 with FMA, and for the baseline; the loader picks
 * one. Put it on the loops, not on the function that holds the OpenMP region. */
#if defined(HAVE_TARGET_CLONES) && !defined(__clang_analyzer__)
#define WF_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define WF_VECTORIZED
#endif

/* For the helpers of such a function, which must be inlined to share its instruction set. */
#define WF_INLINE static inline __attribute__((always_inline))

/* The lanes of two vectors, which count on from the first into the second. */
#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__((a) < (b))){__VA_ARGS__})
#endif

#endif
