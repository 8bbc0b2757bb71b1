/* The words of the kernels' language that the .inc files of lib/eig use, and those that
 * lib/eig/job_shared.h asks for. On the host a member is always alone. */
#ifndef WF_CPU_EIG_DIALECT_H
#define WF_CPU_EIG_DIALECT_H

#include "cpu/linalg/stack.h"

#define TEMPLATE "cpu/eig/dialect.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

#define DEVICE static inline
#define HOT __attribute__((flatten, unused)) WF_VECTORIZED static
#define ON_HOST 1
#define global
#define local
#define real REAL
#define INDEPENDENT _Pragma("omp simd")
#define UNROLL _Pragma("GCC unroll 4")
#define UNROLL_BY_4
#define NO_UNROLL
#define TWICE(number) (number)

#define MEMBER 0
#define SUBGROUP 1
#define sync_members() ((void)0)
#define sum_of_members(room, x) ((void)(room), (x))
#define max_of_members(room, x) ((void)(room), (x))

#define ZERO ((T)0)
#define ONE ((T)1)
#define is_zero(a) ((a) == 0)
#define modulus(a) fabs(a)
#define make_T TYPED(from_parts)
#define multiply TYPED(product_of)
#define multiply_add(a, b, c) (multiply(a, b) + (c))
#define real_part(a) TYPED(real_part)(a)
#define imag_part(a) TYPED(imag_part)(a)
#define conjugate(a) TYPED(conjugate)(a)
#define magnitude(a) TYPED(magnitude)(a)
#define larger_part(a) TYPED(larger_part)(a)
#define modulus_squared(a) TYPED(modulus_squared)(a)
#define power_under(a) TYPED(power_under)(a)
#define power_of(a) TYPED(power_of)(a)
#define quotient(a, b) TYPED(quotient)(a, b)

#include "lib/eig/job_shared.h"

static inline strided strided_of(const weft_array *stack, int64_t number)
{
    if (!wf_present(stack))
        return (strided){0};
    matrix m = matrix_of(stack, number);
    return (strided){m.data, m.row_stride, m.column_stride};
}

#endif
