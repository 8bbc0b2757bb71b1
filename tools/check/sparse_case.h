/* Random sparse matrices for test cases, with their entries in long double. */
#ifndef WEFT_CHECK_SPARSE_CASE_H
#define WEFT_CHECK_SPARSE_CASE_H

#include "tools/check/test_case.h"

typedef enum {
    PATTERN_BANDED,    /* a few diagonals, with gaps */
    PATTERN_SCATTERED, /* empty rows, and repeats */
    PATTERN_UNEVEN,    /* the same, and rows from short to half of all entries */
    PATTERN_POPULAR,   /* a few columns have most of the entries */
    PATTERN_DOMINANT,  /* square, with a dominant diagonal */
    PATTERN_DEFINITE   /* the same, and Hermitian */
} pattern;

typedef struct {
    weft_sparse handle; /* zeroed if it could not be made */
    int64_t rows, columns, count;
    int64_t *row_of, *column_of; /* in no order */
    number *values;              /* multiples of 2^-10, so that repeats sum exactly */
} sparse_case;

sparse_case sparse_case_new(test_case *t, weft_dtype dtype, int64_t rows, int64_t columns,
                            pattern kind);

/* Frees the handle, and ends the case. */
void sparse_case_end(test_case *t, const sparse_case *a);

/* Adds a @ x to y, and |a| @ |x| to `bounds`, for C-order matrices of this width. */
void sparse_case_multiply(const sparse_case *a, const weft_sparse_options *options, int64_t width,
                          const number *x, number *y, number *bounds);

#endif
