#include "tools/cli/strategy.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

const char *const method_names[] = {"gmres", "cg", "bicgstab", "minres", "fgmres", NULL};
const char *const preconditioner_names[] = {"none", "jacobi", "block-jacobi", "amg",
                                            "ilu",  "ic",     "lu",           NULL};

typedef struct {
    int method, preconditioner;
    int patience; /* iterations in which the residual must fall tenfold; 0: any number */
} attempt;

/* From the cheapest for a large system to the surest. */
static const attempt for_hermitian[] = {
    {WEFT_KRYLOV_CG, WEFT_PRECONDITIONER_AMG, .patience = 100},
    {WEFT_KRYLOV_CG, WEFT_PRECONDITIONER_IC, .patience = 1000},
    {WEFT_KRYLOV_MINRES, WEFT_PRECONDITIONER_NONE, .patience = 2000},
    {WEFT_KRYLOV_GMRES, WEFT_PRECONDITIONER_LU, .patience = 30},
};
static const attempt for_any[] = {
    {WEFT_KRYLOV_GMRES, WEFT_PRECONDITIONER_AMG, .patience = 100},
    {WEFT_KRYLOV_BICGSTAB, WEFT_PRECONDITIONER_ILU, .patience = 1000},
    {WEFT_KRYLOV_GMRES, WEFT_PRECONDITIONER_LU, .patience = 30},
};

/* ---- Whether A is Hermitian, to within the digits that files tend to have */

static weft_status measure(weft_context *ctx, weft_array vector, double *length)
{
    bool wide = vector.dtype == WEFT_F64 || vector.dtype == WEFT_C128;
    float narrow = 0;
    weft_status status = weft_nrm2(ctx, vector,
                                   wide ? weft_host(length, WEFT_F64, WEFT_SCALAR)
                                        : weft_host(&narrow, WEFT_F32, WEFT_SCALAR),
                                   NULL);
    *length = wide ? *length : narrow;
    return status;
}

/* Compares A v with A' v for a random v. */
static bool is_hermitian(weft_context *ctx, weft_sparse a)
{
    weft_array pair = {0};
    double size = 0, difference = 0;
    bool failed = weft_alloc(ctx, a.dtype, WEFT_SHAPE(2, a.rows), &pair);
    weft_array v = weft_index(pair, 0, 0), product = weft_index(pair, 0, 1);
    failed = failed || weft_random(ctx, 0, v, NULL) ||
             weft_sparse_multiply(ctx, weft_int(1), a, v, weft_int(0), product, NULL) ||
             measure(ctx, product, &size) ||
             weft_sparse_multiply(ctx, weft_int(-1), a, v, weft_int(1), product,
                                  &(weft_sparse_options){.transpose = 1, .conjugate = 1}) ||
             measure(ctx, product, &difference);
    weft_free(ctx, pair);
    bool wide = a.dtype == WEFT_F64 || a.dtype == WEFT_C128;
    return !failed && difference <= (wide ? 1e-12 : 1e-6) * size;
}

/* ---- One attempt */

typedef struct {
    bool quiet;
    int patience;
    int64_t gained_at; /* the iteration at which the residual last fell tenfold */
    double gained;
} watch;

/* Shows iterations 1, 2, ..., 10, 20, ..., 100, 200, ... */
static int follow(void *user, int64_t iteration, double residual)
{
    watch *w = user;
    int64_t lead = iteration;
    while (lead >= 10 && lead % 10 == 0)
        lead /= 10;
    if (!w->quiet && iteration == 1)
        printf(" iteration  residual\n");
    if (!w->quiet && lead < 10) {
        printf("%10" PRId64 "  %.2e\n", iteration, residual);
        fflush(stdout);
    }
    if (residual <= w->gained / 10) {
        w->gained = residual;
        w->gained_at = iteration;
    }
    return w->patience > 0 && iteration - w->gained_at >= w->patience;
}

static weft_status try_attempt(weft_context *ctx, const weft_sparse *a, weft_array b, weft_array x,
                               weft_krylov_options options, attempt what, bool quiet,
                               weft_krylov_report *report)
{
    watch w = {.quiet = quiet, .patience = what.patience, .gained = INFINITY};
    options.method = what.method;
    options.preconditioner = what.preconditioner;
    options.progress = follow;
    options.user = &w;
    printf("%s, preconditioner %s\n", method_names[what.method],
           preconditioner_names[what.preconditioner]);
    fflush(stdout);
    weft_status status =
        weft_krylov(ctx, &(weft_linear_operator){.sparse = a}, b, x, report, &options);
    fflush(stdout);
    if (status == WEFT_ERROR_NO_CONVERGENCE && report->outcome == WEFT_OUTCOME_STOPPED)
        fprintf(stderr,
                "weft solve: too slow: the relative residual is %.2g after %" PRId64
                " iterations\n",
                report->residual, report->iterations);
    else if (status != WEFT_OK)
        fprintf(stderr, "%s\n", weft_last_error());
    return status;
}

/* ---- The series */

/* Whether A and b hold only numbers. Each element of A reaches a sum of a row, times zero. */
static bool is_finite(weft_context *ctx, weft_sparse a, weft_array b, weft_array x)
{
    double length = 0;
    weft_array zeros = weft_broadcast(weft_int(0), weft_shape_of(x));
    bool failed = weft_copy(ctx, b, x) || weft_scal(ctx, weft_real(0x1p-32), x, NULL) ||
                  weft_sparse_multiply(ctx, weft_int(1), a, zeros, weft_int(1), x, NULL) ||
                  measure(ctx, x, &length);
    return failed || isfinite(length);
}

/* What the options leave of the choice. `own` has room for two. */
static int plan(weft_context *ctx, weft_sparse a, const weft_krylov_options *o, attempt *own,
                const attempt **attempts)
{
    *attempts = own;
    if (o->method != AUTOMATIC) {
        bool is_given = o->preconditioner != AUTOMATIC;
        own[0] = (attempt){o->method, is_given ? o->preconditioner : WEFT_PRECONDITIONER_JACOBI, 0};
        return 1;
    }
    bool hermitian = is_hermitian(ctx, a);
    if (o->preconditioner != AUTOMATIC) {
        own[0] = (attempt){WEFT_KRYLOV_CG, o->preconditioner, 0};
        own[hermitian] = (attempt){WEFT_KRYLOV_GMRES, o->preconditioner, 0};
        return 1 + hermitian;
    }
    *attempts = hermitian ? for_hermitian : for_any;
    return (int)((hermitian ? sizeof for_hermitian : sizeof for_any) / sizeof(attempt));
}

weft_status solve_by_strategy(weft_context *ctx, weft_sparse a, weft_array b, weft_array x,
                              weft_krylov_options options, bool quiet, weft_krylov_report *report)
{
    if (!is_finite(ctx, a, b, x)) {
        fprintf(stderr, "weft solve: A or b holds a NaN or an infinity\n");
        return WEFT_ERROR_ARGUMENT;
    }
    attempt own[2];
    const attempt *attempts = NULL;
    int count = plan(ctx, a, &options, own, &attempts);
    int64_t limit = options.max_iterations, done = 0;
    weft_status status = WEFT_ERROR_NO_CONVERGENCE;
    for (int i = 0; i < count && status != WEFT_OK && (limit == 0 || done < limit); i++) {
        weft_krylov_report latest = {0};
        options.max_iterations = limit ? limit - done : 0;
        status = try_attempt(ctx, &a, b, x, options, attempts[i], quiet, &latest);
        if (status == WEFT_OK || status == WEFT_ERROR_NO_CONVERGENCE) {
            *report = latest;
            report->iterations = done += latest.iterations;
            options.guess = &x;
        } else if (status == WEFT_ERROR_DEVICE || status == WEFT_ERROR_ARGUMENT) {
            return status;
        }
    }
    /* A preconditioner that could not be made has left x as it was. */
    return status != WEFT_OK && options.guess ? WEFT_ERROR_NO_CONVERGENCE : status;
}
