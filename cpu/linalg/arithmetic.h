/* Arithmetic on one element, for the templates of every dtype. */
#ifndef WF_CPU_LINALG_ARITHMETIC_H
#define WF_CPU_LINALG_ARITHMETIC_H

#include <float.h>
#include <tgmath.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

#define TEMPLATE "cpu/linalg/arithmetic.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

#define RE(x) TYPED(real_part)(x)
#define CONJUGATE(x) TYPED(conjugate)(x)
#define MAGNITUDE(x) TYPED(magnitude)(x)
#define LARGER_PART(x) TYPED(larger_part)(x)
#define SQUARED(x) TYPED(modulus_squared)(x)
#define QUOTIENT(x, y) TYPED(quotient)(x, y)

#endif
