/* The oracle of the GEMM and einsum cases: a contraction by its definition, in long double. */
#ifndef WEFT_CHECK_CONTRACTION_H
#define WEFT_CHECK_CONTRACTION_H

#include "tools/check/test_case.h"

enum { MOST_FACTORS = 16 };

/* out = alpha * sum(product of the factors) + beta * out. The subscripts have an arrow, and a
 * letter for every axis; an axis of size 1 broadcasts. */
typedef struct {
    const char *subscripts;
    int count;
    sample *factors[MOST_FACTORS], *out;
    number alpha, beta;
} contraction;

/* Makes the samples, with `sizes` giving each letter's, as "i=3 j=4". layouts[0] is the output's,
 * layouts[1] that of the first factor, and layouts[2] that of the others. */
contraction contraction_new(test_case *t, const char *subscripts, const char *sizes,
                            weft_dtype dtype, const layout layouts[3]);

/* A constant for alpha or beta, of the kind that leaves `dtype` as it is. */
weft_array constant_for(weft_dtype dtype, number value);

/* Compares the output with the definition, and expects the factors unchanged. An element may be off
 * by the bound for a sum of its terms in any order, with `unit` the relative error of one
 * operation, plus `slack` times the sum of their sizes. */
void expect_contraction(test_case *t, const contraction *c, long double unit, long double slack);

#endif
