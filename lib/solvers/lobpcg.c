/* weft_lobpcg (Knyazev, 2001). Each iteration takes the best vectors X from the span of X, their
 * preconditioned residuals W, and their latest steps P. W and P are first made orthonormal, and
 * lose the directions that are not independent (Duersch, Shao, Yang and Gu, 2018).
 *
 * Vectors are the rows of their arrays. The largest eigenvalues are the smallest of -A. */
#include <inttypes.h>
#include <math.h>
#include <weft/blas.h>
#include <weft/gemm.h>
#include <weft/linalg.h>
#include <weft/move.h>

#include "lib/linalg/gemm.h"
#include "lib/solvers/operator.h"

_Static_assert(sizeof(weft_lobpcg_options) == 128, "weft_lobpcg_options is part of the ABI");

enum {
    GUARDS = 2,     /* vectors beyond those wanted, which widen the gap that sets the pace */
    REFRESH = 32,   /* iterations after which A X is computed anew, as its updates drift */
    ROUNDINGS = 16, /* a residual within so many of |A| |x| cannot be improved */
    MOST_ITERATIONS = 2000
};

typedef struct {
    weft_context *ctx;
    weft_lobpcg_options options;
    wf_operator *a, *mass, *preconditioner;
    weft_dtype dtype;
    int64_t wanted, block;
    /* S = [X; W; P], A S and B S, which is S itself without a mass matrix. */
    weft_array basis, a_basis, b_basis;
    weft_array steps, spare;
    int64_t step_count;
    double *values;   /* of X, ascending, and room for those of all of S */
    double *lengths;  /* room for three lists of a block */
    bool *active;     /* not yet converged */
    double size_of_a; /* an estimate of |A| */
    double worst;     /* the largest relative residual of those wanted */
} lobpcg;

static weft_array rows(weft_array a, int64_t first, int64_t count)
{
    return weft_slice(a, 0, first, first + count, 1);
}

/* ---- Blocks of vectors */

static weft_status download(lobpcg *l, weft_array reals, double *values)
{
    void *stored = NULL;
    TRY(wf_fetch(l->ctx, &reals, reals.dtype, (void *)&stored));
    wf_convert(stored, reals.dtype, 1, false, values, WEFT_F64, 1, reals.shape[0]);
    return WEFT_OK;
}

static weft_status measure(lobpcg *l, weft_array vectors, double *lengths)
{
    weft_array stored;
    TRY(wf_scratch(l->ctx, wf_real_dtype(l->dtype), WEFT_SHAPE(vectors.shape[0]), &stored));
    TRY(weft_nrm2(l->ctx, vectors, stored, NULL));
    return download(l, stored, lengths);
}

/* products[i, j] = sign u[i]' v[j], in the frame. */
static weft_status gram(lobpcg *l, int sign, weft_array u, weft_array v, weft_array *products)
{
    TRY(wf_scratch(l->ctx, l->dtype, WEFT_SHAPE(u.shape[0], v.shape[0]), products));
    return weft_gemm(l->ctx, weft_int(sign), weft_conj(u), weft_transpose(v), weft_int(0),
                     *products, NULL);
}

/* Overwrites the first of `vectors` with their combinations, one for each column of `weights`. */
static weft_status combine(lobpcg *l, weft_array weights, weft_array vectors)
{
    weft_array result = rows(l->spare, 0, weights.shape[1]);
    TRY(weft_gemm(l->ctx, weft_int(1), weft_transpose(weights), vectors, weft_int(0), result,
                  NULL));
    return weft_copy(l->ctx, result, rows(vectors, 0, weights.shape[1]));
}

/* Replaces a small Hermitian matrix by its eigenvectors. */
static weft_status diagonalise(lobpcg *l, weft_array *matrix, double *values)
{
    weft_array stored, vectors;
    int32_t fault = 0;
    weft_array info = weft_host(&fault, WEFT_I32, WEFT_SCALAR);
    TRY(wf_scratch(l->ctx, wf_real_dtype(l->dtype), WEFT_SHAPE(matrix->shape[0]), &stored));
    TRY(wf_scratch(l->ctx, l->dtype, weft_shape_of(*matrix), &vectors));
    TRY(weft_eigh(l->ctx, *matrix, stored, &vectors, &(weft_solve_options){.info = &info}));
    if (fault)
        return wf_fail(WEFT_ERROR_NO_CONVERGENCE, "LOBPCG met a NaN or an infinity");
    *matrix = vectors;
    return download(l, stored, values);
}

/* Makes `count` rows of the basis from `first` on orthonormal in B's product, and orthogonal to
 * those before them, and counts what is left. It takes two rounds, of which the second mends the
 * rounding of the first. Then it applies A to them. */
static weft_status orthonormalise(lobpcg *l, int64_t first, int64_t *count)
{
    weft_context *ctx = l->ctx;
    double *numbers = NULL;
    TRY(wf_host_scratch(ctx, *count * (int64_t)sizeof *numbers, (void **)&numbers));
    for (int round = 0; round < 2 && *count > 0; round++) {
        weft_array z = rows(l->basis, first, *count), bz = rows(l->b_basis, first, *count), c;
        /* Z -= X (B X)' Z */
        if (first > 0) {
            TRY(gram(l, 1, rows(l->b_basis, 0, first), z, &c));
            TRY(weft_gemm(ctx, weft_int(-1), weft_transpose(c), rows(l->basis, 0, first),
                          weft_int(1), z, NULL));
        }
        if (round == 0)
            TRY(measure(l, z, numbers));
        for (int64_t i = 0; round == 0 && i < *count; i++)
            if (numbers[i] > 0 && isfinite(numbers[i]))
                TRY(wf_scale_by_power(ctx, weft_index(z, 0, i), -ilogb(numbers[i])));

        /* Z' B Z = V D V',  Z = Z V / sqrt(D) */
        if (l->mass)
            TRY(wf_operate(ctx, l->mass, z, bz));
        TRY(gram(l, 1, z, bz, &c));
        TRY(diagonalise(l, &c, numbers));
        double largest = fmax(numbers[*count - 1], -numbers[0]);
        if (round == 0 && numbers[0] < -sqrt(wf_epsilon_of(l->dtype)) * largest)
            return wf_refuse("options->mass is not positive definite");
        double least = round == 0 ? 64 * wf_epsilon_of(l->dtype) * largest : 0.25;
        int64_t lost = 0;
        while (lost < *count && !(numbers[lost] > least))
            lost++;
        for (int64_t i = lost; i < *count; i++)
            TRY(weft_scal(ctx, weft_real(1 / sqrt(numbers[i])), weft_index(c, 1, i), NULL));
        c = weft_slice(c, 1, lost, *count, 1);
        TRY(combine(l, c, z));
        if (l->mass && round == 1)
            TRY(combine(l, c, bz));
        *count -= lost;
    }
    return wf_operate(ctx, l->a, rows(l->basis, first, *count), rows(l->a_basis, first, *count));
}

/* ---- The iteration */

/* Rayleigh and Ritz, on so many rows of the basis: S' A S = C diag(values) C',  X = S C. */
static weft_status take_best(lobpcg *l, int64_t count)
{
    int64_t m = l->block;
    weft_array c;
    TRY(gram(l, l->options.largest ? -1 : 1, rows(l->basis, 0, count), rows(l->a_basis, 0, count),
             &c));
    TRY(diagonalise(l, &c, l->values));
    c = weft_slice(c, 1, 0, m, 1);
    /* P is the part of the new X that comes from outside the old one. */
    if (count > m) {
        TRY(weft_gemm(l->ctx, weft_int(1), weft_transpose(rows(c, m, count - m)),
                      rows(l->basis, m, count - m), weft_int(0), l->steps, NULL));
        l->step_count = m;
    }
    TRY(combine(l, c, rows(l->basis, 0, count)));
    TRY(combine(l, c, rows(l->a_basis, 0, count)));
    return l->mass ? combine(l, c, rows(l->b_basis, 0, count)) : WEFT_OK;
}

/* Makes X orthonormal and its products exact. Random vectors stand in for any that are lost. */
static weft_status refresh(lobpcg *l)
{
    enum { ATTEMPTS = 8 };
    int64_t kept = 0;
    for (uint64_t attempt = 1; kept < l->block; attempt++) {
        int64_t count = l->block - kept;
        if (attempt > ATTEMPTS)
            return wf_refuse("options->mass is singular");
        if (attempt > 1)
            TRY(weft_random(l->ctx, attempt, rows(l->basis, kept, count),
                            &(weft_random_options){.distribution = WEFT_DISTRIBUTION_NORMAL}));
        TRY(orthonormalise(l, kept, &count));
        kept += count;
    }
    return take_best(l, l->block);
}

/* R = A X - B X diag(values), into the spare rows. Tells whether all that are wanted have
 * converged. */
static weft_status find_residuals(lobpcg *l, bool *converged)
{
    int64_t m = l->block;
    weft_array residuals = rows(l->spare, 0, m);
    double *of_r = l->lengths, *of_ax = of_r + m, *of_x = of_ax + m;
    TRY(weft_copy(l->ctx, rows(l->a_basis, 0, m), residuals));
    for (int64_t i = 0; i < m; i++)
        TRY(weft_axpy(l->ctx, weft_real(l->options.largest ? l->values[i] : -l->values[i]),
                      weft_index(l->b_basis, 0, i), weft_index(residuals, 0, i), NULL));
    TRY(measure(l, residuals, of_r));
    TRY(measure(l, rows(l->a_basis, 0, m), of_ax));
    TRY(measure(l, rows(l->basis, 0, m), of_x));
    for (int64_t i = 0; i < m; i++)
        l->size_of_a = fmax(l->size_of_a, of_ax[i] / of_x[i]);
    double tolerance = l->options.tolerance;
    l->worst = 0;
    *converged = true;
    for (int64_t i = 0; i < m; i++) {
        double noise = ROUNDINGS * wf_epsilon_of(l->dtype) * l->size_of_a * of_x[i];
        double relative = of_r[i] == 0 ? 0 : of_r[i] / fmax(of_ax[i], noise / tolerance);
        l->active[i] = !(relative <= tolerance);
        if (i < l->wanted) {
            *converged &= !l->active[i];
            l->worst = fmax(l->worst, relative);
        }
    }
    return WEFT_OK;
}

/* A guess may hold eigenvectors that are not the extreme ones, as the constant is for a graph. Only
 * the guards, which start at random, can pass them. So the first guard must have come to rest: its
 * residual must be small beside its distance from the values that are wanted. */
static bool may_have_missed(const lobpcg *l, int64_t iterations)
{
    enum { LEAST_ITERATIONS = 4, MARGIN = 100 };
    int64_t guard = l->wanted;
    if (!l->options.guess || guard == l->block || !l->active[guard])
        return false;
    double residual = l->lengths[guard] * l->lengths[2 * l->block + guard];
    return iterations < LEAST_ITERATIONS ||
           MARGIN * residual > l->values[guard] - l->values[guard - 1];
}

/* W = M R, and P, of the vectors that have not converged. */
static weft_status step(lobpcg *l)
{
    int64_t m = l->block, count = 0;
    for (int64_t i = 0; i < m; i++) {
        if (!l->active[i])
            continue;
        weft_array r = weft_index(l->spare, 0, i), w = weft_index(l->basis, 0, m + count++);
        TRY(l->preconditioner ? wf_operate(l->ctx, l->preconditioner, r, w)
                              : weft_copy(l->ctx, r, w));
        if (i < l->step_count)
            TRY(weft_copy(l->ctx, weft_index(l->steps, 0, i),
                          weft_index(l->basis, 0, m + count++)));
    }
    TRY(orthonormalise(l, m, &count));
    return take_best(l, m + count);
}

static weft_status iterate(lobpcg *l, weft_krylov_report *report)
{
    weft_context *ctx = l->ctx;
    TRY(WF_CALL(ctx, refresh(l)));
    for (bool fresh = true;;) {
        bool converged = false;
        TRY(WF_CALL(ctx, find_residuals(l, &converged)));
        bool ends = (converged && !may_have_missed(l, report->iterations)) ||
                    report->iterations == l->options.max_iterations;
        if (ends && fresh) {
            report->outcome = converged ? WEFT_OUTCOME_CONVERGED : WEFT_OUTCOME_ITERATION_LIMIT;
            report->residual = l->worst;
            return WEFT_OK;
        }
        if (!ends)
            TRY(WF_CALL(ctx, step(l)));
        report->iterations += !ends;
        fresh = ends || report->iterations % REFRESH == 0;
        if (fresh)
            TRY(WF_CALL(ctx, refresh(l)));
    }
}

/* ---- The call */

static weft_status read_arguments(lobpcg *l, const weft_array *values, const weft_array *vectors)
{
    weft_lobpcg_options *o = &l->options;
    TRY(WF_CHECK_ZERO(o, reserved));
    TRY(wf_check_output(l->ctx, "values", values));
    TRY(wf_check_output(l->ctx, "vectors", vectors));
    if (values->rank != 1 || vectors->rank != 2 || vectors->shape[1] != values->shape[0] ||
        values->shape[0] < 1 || values->shape[0] > vectors->shape[0])
        return wf_refuse(
            "values is %s and vectors is %s: they must be k, and n by k, with k from 1 "
            "to n",
            SHAPE_TEXT(values), SHAPE_TEXT(vectors));
    if (wf_overlap(values, vectors))
        return wf_refuse("values and vectors must not overlap");
    if (!(o->tolerance >= 0) || o->max_iterations < 0)
        return wf_refuse("options->tolerance or options->max_iterations is negative or NaN");
    if (o->guess) {
        TRY(wf_check_input(l->ctx, "options->guess", o->guess));
        TRY(wf_check_same_shape("options->guess", o->guess, "vectors", vectors));
    }
    return WEFT_OK;
}

static weft_status check_hermitian(weft_context *ctx, const char *name, const wf_source *source)
{
    const double most_skew = 1e-4; /* well over the rounding of any assembly */
    bool is_hermitian = false;
    double skew = 0;
    if (source->sparse && !source->given.apply)
        TRY(wf_csr_compare_with_mirror(ctx, &source->sparse->csr, true, &is_hermitian, &skew));
    return skew > most_skew ? wf_refuse("%s is not Hermitian", name) : WEFT_OK;
}

static weft_status open_operators(lobpcg *l, const weft_linear_operator *given,
                                  const weft_array *vectors)
{
    weft_context *ctx = l->ctx;
    const weft_lobpcg_options *o = &l->options;
    weft_array column = weft_index(*vectors, 1, 0);
    wf_choice choice = {o->preconditioner, 0, o->prepared, o->precondition, o->user};
    wf_source a, mass = {.dtype = WEFT_F32};
    TRY(wf_read_source(ctx, "a", given, "a column of vectors", &column, &a));
    if (o->mass)
        TRY(wf_read_source(ctx, "options->mass", o->mass, "a column of vectors", &column, &mass));
    TRY(wf_read_choice(ctx, &choice, &a));
    l->dtype = wf_promote_pair(wf_promote_pair(a.dtype, mass.dtype), WF_PROMOTE(&column, o->guess));
    TRY(wf_check_result(ctx, l->dtype, "vectors", vectors));
    TRY(check_hermitian(ctx, "a", &a));
    TRY(check_hermitian(ctx, "options->mass", &mass));
    TRY(wf_stage_source(ctx, &a, l->dtype, NULL));
    TRY(wf_stage_source(ctx, &mass, l->dtype, NULL));
    TRY(wf_make_operator(&a, &l->a));
    if (o->mass)
        TRY(wf_make_operator(&mass, &l->mass));
    return wf_make_chosen(ctx, &choice, &a, 0, &l->preconditioner);
}

static weft_status start(lobpcg *l, int64_t n)
{
    weft_context *ctx = l->ctx;
    weft_lobpcg_options *o = &l->options;
    int64_t m = l->block = wf_min(l->wanted + GUARDS, n);
    if (o->tolerance == 0)
        o->tolerance = wf_needs_fp64(l->dtype) ? 1e-8 : 1e-4;
    o->max_iterations = o->max_iterations ? o->max_iterations : MOST_ITERATIONS;
    TRY(wf_scratch(ctx, l->dtype, WEFT_SHAPE(3 * m, n), &l->basis));
    TRY(wf_scratch(ctx, l->dtype, WEFT_SHAPE(3 * m, n), &l->a_basis));
    l->b_basis = l->basis;
    if (l->mass)
        TRY(wf_scratch(ctx, l->dtype, WEFT_SHAPE(3 * m, n), &l->b_basis));
    TRY(wf_scratch(ctx, l->dtype, WEFT_SHAPE(m, n), &l->steps));
    TRY(wf_scratch(ctx, l->dtype, WEFT_SHAPE(2 * m, n), &l->spare));
    TRY(wf_host_scratch(ctx, 3 * m * (int64_t)sizeof(double), (void **)&l->values));
    TRY(wf_host_scratch(ctx, 3 * m * (int64_t)sizeof(double), (void **)&l->lengths));
    TRY(wf_host_scratch(ctx, m, (void **)&l->active));
    TRY(weft_random(ctx, 0, rows(l->basis, 0, m),
                    &(weft_random_options){.distribution = WEFT_DISTRIBUTION_NORMAL}));
    return o->guess ? weft_copy(ctx, weft_transpose(*o->guess), rows(l->basis, 0, l->wanted))
                    : WEFT_OK;
}

static weft_status iterate_without_tf32(lobpcg *l, weft_krylov_report *report)
{
    int64_t setting = l->ctx->settings.precision;
    l->ctx->settings.precision = wf_without_tf32(setting);
    weft_status status = iterate(l, report);
    l->ctx->settings.precision = setting;
    return status;
}

static weft_status solve(lobpcg *l, const weft_linear_operator *a, weft_array values,
                         weft_array vectors, weft_krylov_report *report)
{
    weft_krylov_report found = {0};
    TRY(read_arguments(l, &values, &vectors));
    l->wanted = values.shape[0];
    TRY(open_operators(l, a, &vectors));
    TRY(start(l, vectors.shape[0]));
    TRY(iterate_without_tf32(l, &found));

    for (int64_t i = 0; l->options.largest && i < l->wanted; i++)
        l->values[i] = -l->values[i];
    if (l->options.largest) {
        values = weft_slice(values, 0, -1, WEFT_END, -1);
        vectors = weft_slice(vectors, 1, -1, WEFT_END, -1);
    }
    TRY(weft_copy(l->ctx, weft_host(l->values, WEFT_F64, WEFT_SHAPE(l->wanted)), values));
    TRY(weft_copy(l->ctx, weft_transpose(rows(l->basis, 0, l->wanted)), vectors));
    if (report)
        *report = found;
    if (found.outcome == WEFT_OUTCOME_CONVERGED)
        return WEFT_OK;
    bool is_hindered = l->preconditioner && (l->options.largest || l->values[0] < 0);
    return wf_fail(WEFT_ERROR_NO_CONVERGENCE,
                   "LOBPCG did not converge%s; the relative residual is %.2g after %" PRId64
                   " iterations",
                   is_hindered ? ": a preconditioner for A suits only the smallest values of a "
                                 "definite matrix"
                               : "",
                   found.residual, found.iterations);
}

weft_status weft_lobpcg(weft_context *ctx, const weft_linear_operator *a, weft_array values,
                        weft_array vectors, weft_krylov_report *report,
                        const weft_lobpcg_options *options)
{
    lobpcg l = {.ctx = ctx, .options = options ? *options : (weft_lobpcg_options){0}};
    weft_status status = WF_CALL(ctx, solve(&l, a, values, vectors, report));
    wf_drop_operator(ctx, l.a);
    wf_drop_operator(ctx, l.mass);
    wf_drop_operator(ctx, l.preconditioner);
    return status;
}
