/* Matrices in long double, and LAPACK's way to judge a factorization: the 1-norm of a residual,
 * over the size, the matrix's norm and the unit roundoff, must stay under 30. */
#ifndef WEFT_CHECK_DENSE_H
#define WEFT_CHECK_DENSE_H

#include "tools/check/test_case.h"

typedef struct {
    int64_t rows, columns;
    number *at;
} dense;

#define ENTRY(m, i, j) ((m).at[(i) * (m).columns + (j)])

/* All of these last until the case ends. */
dense dense_new(test_case *t, int64_t rows, int64_t columns);
dense dense_identity(test_case *t, int64_t n);
dense dense_adjoint(test_case *t, dense a);
dense dense_product(test_case *t, dense a, dense b);
/* a @ diag(values) */
dense dense_scaled(test_case *t, dense a, const number *values);
/* Matrix `index` of a batch that has these values; not a copy. */
dense dense_of(const sample *s, number *values, int64_t index);
long double dense_norm(dense a);

/* |a - b| / (size * scale * unit roundoff) < 30, in the 1-norm. */
void expect_ratio(test_case *t, const char *what, dense a, dense b, long double size,
                  long double scale, weft_dtype dtype);
/* For the columns. */
void expect_orthonormal(test_case *t, const char *what, dense q, weft_dtype dtype);

typedef enum { WELL_CONDITIONED, ILL_CONDITIONED, RANK_DEFICIENT, TINY, HUGE_ENTRIES } hardship;
const char *hardship_name(hardship kind);

/* A batch of random matrices, Hermitian and positive definite or semidefinite if `definite`. Ill
 * conditioned ones have singular values that fall evenly to 100 epsilons, or `definite` to its
 * root. */
sample *hard_matrices(test_case *t, weft_dtype dtype, weft_shape shape, layout kind, hardship how,
                      bool definite);

#endif
