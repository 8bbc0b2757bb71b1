/* A call as it runs on a context. A routine copies its inputs to temporaries, works on those, and
 * only then stores its results. Up to the first store, the host's LAPACK can still take over.
 *
 * After a failure a routine runs on, but none of these does anything more. */
#ifndef WEFT_LAPACK_WORK_H
#define WEFT_LAPACK_WORK_H

#include "bindings/lapack/call.h"

#pragma GCC visibility push(hidden)

enum { LAPACK_MOST_TEMPORARIES = 16 };

struct lapack_work {
    weft_context *ctx;
    const lapack_call *call;
    weft_status status;
    bool defers;     /* to the host's LAPACK, in what LAPACK leaves unspecified */
    bool has_stored; /* so the inputs may be gone */
    int64_t info;
    int array_count, block_count;
    weft_array arrays[LAPACK_MOST_TEMPORARIES];
    void *blocks[LAPACK_MOST_TEMPORARIES];
    /* For a call of Weft's that takes `info`, which it leaves in `found`. */
    weft_solve_options reports;
    weft_array found_view;
    int32_t found;
};

#define DO(name, ...) (w->status = w->status ? w->status : weft_##name(w->ctx, __VA_ARGS__))

/* Runs the routine. `w` has its context, call and `defers`. */
void lapack_run(lapack_work *w, const lapack_routine *routine);

/* Whether the latest call with `reports` found a fault, which then ends this one with that `info`.
 * What the outputs hold then is not specified, yet programs read them, so the host redoes it. */
bool lapack_gives_up(lapack_work *w, int64_t info);

/* ---- The caller's arrays */

weft_array lapack_matrix(const lapack_call *c, field which, int64_t rows, int64_t columns);
weft_array lapack_vector(const lapack_call *c, field which, weft_dtype dtype, int64_t length);
/* Square, with the triangle that UPLO names as the lower one of a Hermitian matrix. */
weft_array lapack_lower(const lapack_call *c, field which);

/* ---- Temporaries, which last as long as the call */

weft_array lapack_new(lapack_work *w, weft_dtype dtype, weft_shape shape);
weft_array lapack_fetch(lapack_work *w, weft_array a);
weft_array lapack_identity(lapack_work *w, int64_t n);
/* In host memory, zeroed. NULL after a failure. */
void *lapack_block(lapack_work *w, int64_t bytes);

/* The number, from 1, of the first zero on a matrix's diagonal; 0 if there is none. */
int64_t lapack_first_zero(lapack_work *w, weft_array a);

void lapack_store(lapack_work *w, weft_array from, weft_array to);
/* The lower triangle alone, into a view from lapack_lower. */
void lapack_store_lower(lapack_work *w, weft_array from, weft_array to);
/* Into IPIV, counted from 1. */
void lapack_store_pivots(lapack_work *w, weft_array pivots);

/* ---- Views */

static inline weft_array adjoint_of(weft_array a)
{
    return weft_conj(weft_transpose(a));
}

static inline weft_array rows_of(weft_array a, int64_t top, int64_t bottom)
{
    return weft_slice(a, 0, top, bottom, 1);
}

static inline weft_array columns_of(weft_array a, int64_t left, int64_t right)
{
    return weft_slice(a, 1, left, right, 1);
}

#pragma GCC visibility pop

#endif
