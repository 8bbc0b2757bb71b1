/* Vectors, which are never worth the trip to the device. */
#include <complex.h>
#include <limits.h>
#include <math.h>

#include "bindings/blas/host.h"
#include "bindings/blas/rotations.h"

typedef enum { COPY, SWAP, AXPY, MIX } pairing;

typedef struct {
    weft_dtype dtype;
    int n;
    const void *x;
    int incx;
    const void *y;
    int incy;
} vectors;

static weft_status pair_up(pairing how, weft_array factor, weft_array x, weft_array y)
{
    weft_context *ctx = blas_cpu(1);
    return how == COPY   ? weft_copy(ctx, x, y)
           : how == SWAP ? weft_swap(ctx, x, y, NULL)
           : how == AXPY ? weft_axpy(ctx, factor, x, y, NULL)
                         : weft_rotm(ctx, factor, x, y, NULL);
}

/* Weft refuses outputs that overlap, as they do with an increment of 0. BLAS then means one element
 * after another, and an element paired with itself stays. */
static void update(pairing how, weft_array factor, vectors v)
{
    weft_array x = blas_vector(v.x, v.dtype, v.n, v.incx);
    weft_array y = blas_vector(v.y, v.dtype, v.n, v.incy);
    weft_status status = v.n > 0 ? pair_up(how, factor, x, y) : WEFT_OK;
    if (status != WEFT_ERROR_ARGUMENT || !blas_cpu(1))
        blas_check("a routine of level 1", status);
    else
        for (int i = 0; i < v.n; i++)
            pair_up(how, factor, weft_index(x, 0, i), weft_index(y, 0, i));
}

static void scale(weft_array alpha, weft_dtype dtype, int n, void *x, int incx)
{
    if (n > 0 && incx > 0)
        blas_check("scal", weft_scal(blas_cpu(1), alpha, blas_vector(x, dtype, n, incx), NULL));
}

static void dot(vectors v, bool conjugates, weft_dtype dtype, void *result)
{
    weft_array x = blas_vector(v.x, v.dtype, v.n, v.incx);
    blas_check("dot", weft_dot(blas_cpu(1), conjugates ? weft_conj(x) : x,
                               blas_vector(v.y, v.dtype, v.n, v.incy),
                               weft_host(result, dtype, WEFT_SCALAR), NULL));
}

typedef weft_status reduction(weft_context *ctx, weft_array x, weft_array out,
                              const weft_blas_options *options);

static void reduce(reduction *how, weft_array x, weft_dtype dtype, void *result)
{
    blas_check("a routine of level 1",
               how(blas_cpu(1), x, weft_host(result, dtype, WEFT_SCALAR), NULL));
}

/* A symbol that goes to the host's function of the same name, or where there is none, to `own`.
 * That rare way is a function apart, so that the usual one is a load and a jump. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and calls */
#define SYMBOL_UNLESS(condition, instead, type, name, parameters, arguments, own)                  \
    type name parameters;                                                                          \
    static blas_symbol JOIN(name, _symbol) = {.spelling = QUOTE(name)};                     \
    __attribute__((noinline)) static type JOIN(name, _slowly) parameters                           \
    {                                                                                              \
        __typeof__(&name) host = (__typeof__(&name))blas_forward(&JOIN(name, _symbol));            \
        return host ? host arguments : own;                                                        \
    }                                                                                              \
    type name parameters                                                                           \
    {                                                                                              \
        __typeof__(&name) host = (__typeof__(&name))blas_direct(&JOIN(name, _symbol));             \
        return condition ? instead : host ? host arguments : JOIN(name, _slowly) arguments;        \
    }
#define SYMBOL(type, ...) SYMBOL_UNLESS(false, (type)0, type, __VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#define TEMPLATE "bindings/blas/level1.inc"
#include "bindings/dropin/types.h"

static double wide_dot(int n, const float *x, int incx, const float *y, int incy)
{
    double sum = 0;
    dot((vectors){WEFT_F32, n, x, incx, y, incy}, false, WEFT_F64, &sum);
    return sum;
}

/* clang-format off */
#define XY(pass) const float *x, int pass incx, const float *y, int pass incy
SYMBOL(double, cblas_dsdot, (int n, XY()), (n, x, incx, y, incy), wide_dot(n, x, incx, y, incy))
SYMBOL(double, dsdot_, (int *n, XY(*)), (n, x, incx, y, incy), wide_dot(*n, x, *incx, y, *incy))

SYMBOL(float, cblas_sdsdot, (int n, float start, XY()), (n, start, x, incx, y, incy),
       (float)(start + wide_dot(n, x, incx, y, incy)))
SYMBOL(float, sdsdot_, (int *n, float *start, XY(*)), (n, start, x, incx, y, incy),
       (float)(*start + wide_dot(*n, x, *incx, y, *incy)))
/* clang-format on */
