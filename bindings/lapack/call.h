/* libweftlapack: the Fortran symbols of LAPACK's factorizations and drivers, on Weft's public
 * interface. A call that is not worth the trip to the device goes to the host's own LAPACK. Every
 * argument is a pointer, so a symbol is only a list of their meanings, and the rest is written once
 * for all four types and both widths of integer. */
#ifndef WEFT_LAPACK_CALL_H
#define WEFT_LAPACK_CALL_H

#include <stdatomic.h>
#include <stddef.h>

#include "bindings/dropin/dropin.h"

#pragma GCC visibility push(hidden)

/* The arguments, by LAPACK's names for them. U stands for Z, VL and VS too, and V for VT and VR. */
/* clang-format off */
typedef enum {
    JOBU, JOBV, RANGE, SORT, SIDE, UPLO, TRANS, DIAG,                   /* letters */
    ITYPE, M, N, K, NRHS, IL, IU, LDA, LDB, LDU, LDV, LWORK, LRWORK, LIWORK, /* integers to read */
    A, B, U, V, W, WI, TAU, IPIV, VL, VU, RCOND, COUNT, ISUPPZ, IFAIL, WORK, RWORK, IWORK, UNUSED,
    INFO, /* which is always the last */
    FIELDS
} field;
/* clang-format on */

typedef struct lapack_call lapack_call;

/* What a routine makes of a call's letters and sizes, before anything is known to be valid. */
typedef struct {
    const char *letters[ITYPE]; /* that are valid */
    int64_t least[A];
    field refused;   /* for another reason than those; FIELDS if none is */
    bool is_lacking; /* Weft has not got what the call asks for */
    double multiplications;
} lapack_plan;

typedef struct lapack_work lapack_work;

typedef struct {
    void (*describe)(const lapack_call *call, lapack_plan *plan);
    void (*run)(lapack_work *w, const lapack_call *call);
} lapack_routine;

typedef struct {
    const char *name; /* in LAPACK's own spelling, without a suffix */
    const lapack_routine *routine;
    weft_dtype dtype;
    weft_structure structure;
    const field *order;
} lapack_signature;

/* The host's function is looked up at the first call, since a program may load its LAPACK late. */
typedef struct {
    const char *spelling;
    const lapack_signature *signature;
    bool is_wide; /* its integers have 64 bits */
    dropin_function *_Atomic found;
    atomic_bool sought;
} lapack_symbol;

struct lapack_call {
    weft_dtype dtype, real, integer;
    weft_structure structure;
    bool is_complex;
    void *at[FIELDS];   /* NULL for those that the routine has not got */
    int64_t numbers[A]; /* with letters in upper case. M is N where there is none */
};

void lapack_enter(lapack_symbol *symbol, void *const *arguments);

extern const lapack_routine lapack_getrf, lapack_getrs, lapack_getri, lapack_potrf, lapack_potrs,
    lapack_potri, lapack_trtrs, lapack_sytrf, lapack_geqrf, lapack_geqp3, lapack_orgqr,
    lapack_ormqr, lapack_gels, lapack_gelsd, lapack_gesvd, lapack_syev, lapack_geev, lapack_gees;

static inline int64_t lapack_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t lapack_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline double lapack_product(int64_t a, int64_t b, int64_t c)
{
    return (double)a * (double)b * (double)c;
}

/* Element i of an array of the call's integers. */
static inline int64_t lapack_integer(const lapack_call *c, field which, int64_t i)
{
    return c->integer == WEFT_I64 ? ((int64_t *)c->at[which])[i] : ((int32_t *)c->at[which])[i];
}

static inline void lapack_set_integer(const lapack_call *c, field which, int64_t i, int64_t value)
{
    if (c->integer == WEFT_I64)
        ((int64_t *)c->at[which])[i] = value;
    else
        ((int32_t *)c->at[which])[i] = (int32_t)value;
}

/* The same for its real numbers. */
static inline double lapack_real(const lapack_call *c, field which, int64_t i)
{
    return c->real == WEFT_F64 ? ((double *)c->at[which])[i] : ((float *)c->at[which])[i];
}

#pragma GCC visibility pop

#endif
