/* What the test cases of weft/linalg.h share. */
#ifndef WEFT_CHECK_LINALG_H
#define WEFT_CHECK_LINALG_H

#include "tools/check/dense.h"
#include "tools/check/families.h"

typedef struct {
    weft_dtype dtype;
    int64_t batch, m, n, sides;
    layout kind;
    hardship how;
} setting;

int64_t least_of(const setting *s);
weft_dtype real_dtype(const setting *s);
sample *matrices(test_case *t, const setting *s, int64_t rows, int64_t columns);
sample *vectors(test_case *t, const setting *s, weft_dtype dtype, int64_t length);

/* Starts a case and makes its matrices, or returns NULL. */
sample *begin(test_case *t, const char *name, const setting *s, bool definite);

/* Makes the matrices Hermitian or symmetric. */
void mirror_lower(test_case *t, const setting *s, sample *a, bool hermitian);
/* A copy of such matrices whose upper triangles are NaN. */
sample *lower_only(test_case *t, const setting *s, const sample *a);

void expect_solutions(test_case *t, const setting *s, const sample *a, bool adjoint,
                      const sample *b, const sample *x);

void check_factors(test_case *t);

#endif
