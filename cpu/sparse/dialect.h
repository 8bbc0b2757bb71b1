/* The words of the kernels' language that lib's .inc files use, so that the host's compiler can
 * read those too. They need lib/each_dtype.h's T. */
#ifndef WF_CPU_SPARSE_DIALECT_H
#define WF_CPU_SPARSE_DIALECT_H

#include <tgmath.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

#define DEVICE WF_INLINE
#define global
#define real REAL
#define ZERO ((T)0)
#define ONE ((T)1)

#define make_T(re, im) ((T)(re))
#define real_part(a) ((REAL)(a))
#define imag_part(a) ((REAL)cimag(a))
#define conjugate(a) (IS_COMPLEX ? (T)conj(a) : (a))
#define is_zero(a) ((a) == 0)
#define multiply(a, b) ((a) * (b))
#define multiply_add(a, b, c) ((a) * (b) + (c))
#define scale(a, b) (imag_part(a) == 0 ? real_part(a) * (b) : (a) * (b))
#define quotient(a, b) ((a) / (b))
#define magnitude(a) (IS_COMPLEX ? fabs(real_part(a)) + fabs(imag_part(a)) : fabs(real_part(a)))
#define modulus(a) fabs(a)
#define modulus_squared(a) real_part((a)*conjugate(a))
#define clz(word) __builtin_clz(word)

#endif
