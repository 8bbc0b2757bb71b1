/* libweftblas: the Fortran and CBLAS symbols of BLAS, on Weft's public interface. A call that is
 * not worth the trip to the device goes straight to the host's own BLAS. Any other puts its
 * arguments in a blas_call, so the rest is written once for both interfaces and all four types. */
#ifndef WEFT_BLAS_CALL_H
#define WEFT_BLAS_CALL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "bindings/dropin/dropin.h"

/* CBLAS's numbers. */
enum { ROW_MAJOR = 101, COLUMN_MAJOR };
enum { NO_TRANS = 111, TRANS, CONJ_TRANS };
enum { UPPER = 121, LOWER };
enum { NON_UNIT = 131, UNIT };
enum { LEFT = 141, RIGHT };

/* The arguments, by BLAS's names for them. */
typedef enum {
    LAYOUT,
    SIDE,
    UPLO,
    TRANSA,
    TRANSB,
    DIAG,
    M,
    N,
    K,
    KL,
    KU,
    LDA,
    LDB,
    LDC,
    INCX,
    INCY,
    ALPHA,
    BETA,
    A,
    B,
    C,
    X,
    Y,
    FIELDS
} field;

typedef enum { FULL, BANDED, PACKED } storage;

typedef struct blas_call blas_call;

typedef struct {
    int level;
    /* Sets the least valid leading dimensions, and returns false for a TRANSA that it refuses. */
    bool (*limits)(const blas_call *call, int least[FIELDS]);
    weft_status (*run)(weft_context *ctx, const blas_call *call);
} routine;

struct blas_call {
    const char *name; /* CBLAS's */
    bool fortran;
    weft_dtype dtype;
    weft_structure structure;
    storage storage;
    bool conjugates;    /* gerc's y */
    const field *order; /* the arguments as they were passed, ending with FIELDS */
    int numbers[ALPHA];
    double _Complex scalars[A];
    void *arrays[FIELDS];
};

extern const routine blas_product, blas_solve, blas_update;
extern const routine blas_gemm, blas_multiply, blas_trsm, blas_syrk;
/* Their levels as constants, for the symbols. */
enum { blas_product_level = 2, blas_solve_level = 2, blas_update_level = 2 };
enum { blas_gemm_level = 3, blas_multiply_level = 3, blas_trsm_level = 3, blas_syrk_level = 3 };

/* Of a call of level 2 or 3, from its `numbers`, where those that it lacks are 0. */
static inline double blas_multiplications(int level, const int n[ALPHA])
{
    double rows = n[M] ? n[M] : n[N];
    return rows * n[N] * (level == 2 ? 1 : !n[SIDE] ? n[K] : n[SIDE] == LEFT ? n[M] : n[N]);
}

/* One exported symbol, and the host's function of that name. It is looked up at the first call,
 * since a program may load its BLAS long after libweftblas. */
typedef struct {
    const char *spelling;
    dropin_function *_Atomic direct; /* set only where a call needs nothing done before it */
    dropin_function *_Atomic found;
    atomic_bool sought;
} blas_symbol;

/* Returns the host's function if the call is to go there. Otherwise it checks the arguments, tells
 * xerbla of a bad one or runs the routine, and returns NULL. */
dropin_function *blas_run(const routine *which, const blas_call *call, blas_symbol *symbol);

/* Whether the call is too small for the device, whatever its shape. */
static inline bool blas_is_small(int level, const int numbers[ALPHA])
{
    return (level == 2 && !dropin_settings.chosen) ||
           blas_multiplications(level, numbers) < dropin_settings.threshold;
}

/* LAPACK counts on a steady level 3, to find the same eigenvalues with and without their vectors.
 */
static inline weft_context *blas_cpu(int level)
{
    return dropin_cpu(level == 3);
}

/* ---- xerbla.c */

/* `position` counts from 1, and from CBLAS's layout. */
void blas_refuse(const blas_call *call, int position);
/* Whether the program has a cblas_xerbla of its own, which a host might never call. */
bool blas_has_cblas_handler(void);
/* For a failure that BLAS has no way to return. */
void blas_fail(const char *name, const char *why);
void blas_check(const char *name, weft_status status);

/* ---- views.c */

/* BLAS's vector: with a negative increment, its first element is the last in memory. */
weft_array blas_vector(const void *data, weft_dtype dtype, int length, int increment);
weft_array blas_matrix(const blas_call *call, field which, int rows, int columns);
/* op(matrix), which is rows by columns. */
weft_array blas_operand(const blas_call *call, field which, field trans, int rows, int columns);
/* The least leading dimension of such an operand. */
int blas_least_leading(const blas_call *call, int trans, int rows, int columns);
weft_array blas_constant(double _Complex value);
/* Whether the call has this argument. */
bool blas_has(const blas_call *call, field which);

#endif
