/* Restarted GMRES (Saad and Schultz, 1986), preconditioned from the right, so that its estimate is
 * of the true residual. The device builds the basis by classical Gram-Schmidt, done twice. The host
 * follows with the small least-squares problem, by Givens rotations.
 *
 * Flexible GMRES (Saad, 1993) also keeps each preconditioned vector, so M may change as it goes. */
#include <complex.h>
#include <math.h>
#include <string.h>
#include <weft/blas.h>

#include "lib/solvers/krylov.h"

enum { V = WF_OWN_VECTORS, W, Z };

typedef double complex number;

typedef struct {
    weft_array basis;       /* a row for each vector */
    weft_array directions;  /* M times each, for the flexible method; else absent */
    weft_array projections; /* of the latest one on the others, from both rounds */
    number *triangle;       /* column j starts at j (j + 1) / 2 */
    number *cosines, *right, *solution;
    double *sines;
    double *estimates; /* of the scaled residual, after each count of iterations */
    double size;       /* of the largest column */
} gmres;

/* Where the projections of iteration j arrive on the host. */
static weft_array mail(const wf_krylov *k, int64_t j)
{
    int64_t first = 2 * WF_REGISTERS + j * (j + 1);
    return weft_slice(k->mailbox, 0, first, first + 2 * (j + 1), 1);
}

static weft_status open_gmres(wf_krylov *k)
{
    enum { ROW_ALIGNMENT = 32 };
    weft_context *ctx = k->ctx;
    int64_t m = wf_min(k->options.restart, wf_min(k->unknowns, k->options.max_iterations));
    k->cycle_limit = m = wf_max(m, 1);
    k->method_mail = m * (m + 1);
    TRY(wf_host_scratch(ctx, sizeof(gmres), &k->state));
    gmres *g = k->state;
    int64_t n = k->queue.length;
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(m + 1, wf_round_up(n, ROW_ALIGNMENT)), &g->basis));
    g->basis = weft_slice(g->basis, 1, 0, n, 1);
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(2 * m), &g->projections));
    TRY(wf_host_scratch(ctx, m * (m + 1) / 2 * (int64_t)sizeof(number), (void **)&g->triangle));
    TRY(wf_host_scratch(ctx, m * (int64_t)sizeof(number), (void **)&g->cosines));
    TRY(wf_host_scratch(ctx, m * (int64_t)sizeof(double), (void **)&g->sines));
    TRY(wf_host_scratch(ctx, (m + 1) * (int64_t)sizeof(number), (void **)&g->right));
    TRY(wf_host_scratch(ctx, m * (int64_t)sizeof(number), (void **)&g->solution));
    TRY(wf_host_scratch(ctx, (m + 1) * (int64_t)sizeof(double), (void **)&g->estimates));
    g->directions = WF_ABSENT;
    if (!wf_has_preconditioner(k))
        return WEFT_OK;
    if (k->method != &wf_fgmres)
        return wf_new_vector(k, Z);
    TRY(wf_scratch(ctx, k->dtype, WEFT_SHAPE(m, wf_round_up(n, ROW_ALIGNMENT)), &g->directions));
    g->directions = weft_slice(g->directions, 1, 0, n, 1);
    return WEFT_OK;
}

static weft_status begin(wf_krylov *k)
{
    gmres *g = k->state;
    g->right[0] = g->estimates[0] = 1;
    g->size = 0;
    k->queue.vectors[W] = weft_index(g->basis, 0, 0);
    wf_set_multiple(k, W, WF_ONE, WF_RESIDUAL);
    return wf_flush(k);
}

static weft_status iterate(wf_krylov *k, int64_t j)
{
    const gmres *g = k->state;
    weft_context *ctx = k->ctx;
    weft_array earlier = weft_slice(g->basis, 0, 0, j + 1, 1);
    weft_array w = weft_index(g->basis, 0, j + 1);
    k->queue.vectors[V] = weft_index(g->basis, 0, j);
    k->queue.vectors[W] = w;
    if (wf_present(&g->directions))
        k->queue.vectors[Z] = weft_index(g->directions, 0, j);

    /* w = A M v */
    TRY(wf_precondition(k, V, Z));
    TRY(wf_apply_operator(k, wf_has_preconditioner(k) ? Z : V, W));

    /* h = V' w,  w -= V h, twice */
    for (int round = 0; round < 2; round++) {
        weft_array h = weft_slice(g->projections, 0, round * (j + 1), (round + 1) * (j + 1), 1);
        TRY(weft_gemv(ctx, weft_int(1), weft_conj(earlier), w, weft_int(0), h, NULL));
        TRY(wf_sum_across(k, h));
        TRY(weft_gemv(ctx, weft_int(-1), weft_transpose(earlier), h, weft_int(1), w, NULL));
    }
    TRY(weft_copy_async(ctx, weft_slice(g->projections, 0, 0, 2 * (j + 1), 1), mail(k, j)));

    /* The next v is w / |w|. */
    wf_add_dot(k, W, W);
    TRY(wf_settle(k, WF_GMRES_NORM));
    wf_set_quotient(k, W, W, NORM);
    return wf_flush(k);
}

/* Rotates column j of the Hessenberg matrix, whose last element is `below`, into the triangle. */
static double digest(wf_krylov *k, int64_t j, double below)
{
    gmres *g = k->state;
    number *column = g->triangle + j * (j + 1) / 2;
    weft_array arrived = mail(k, j);
    double size = below;
    for (int64_t i = 0; i <= j; i++) {
        number rounds[2];
        wf_convert((const char *)wf_data(&arrived) + i * weft_dtype_size(k->dtype), k->dtype, j + 1,
                   false, rounds, WEFT_C128, 1, 2);
        column[i] = rounds[0] + rounds[1];
        size = hypot(size, cabs(column[i]));
    }
    for (int64_t i = 0; i < j; i++) {
        number top = column[i];
        column[i] = conj(g->cosines[i]) * top + g->sines[i] * column[i + 1];
        column[i + 1] = g->cosines[i] * column[i + 1] - g->sines[i] * top;
    }
    double pivot = hypot(cabs(column[j]), below);
    if (!(pivot > wf_epsilon_of(k->dtype) * size))
        return -1;
    g->cosines[j] = column[j] / pivot;
    g->sines[j] = below / pivot;
    column[j] = pivot;
    g->right[j + 1] = -g->sines[j] * g->right[j];
    g->right[j] *= conj(g->cosines[j]);
    g->size = fmax(g->size, size);
    g->estimates[j + 1] = cabs(g->right[j + 1]);
    return creal(g->right[j + 1] * conj(g->right[j + 1]));
}

/* Solves the triangle of the first `count` iterations for y. Returns how much rounding may add to
 * the scaled residual of that y. */
static double solve_triangle(const wf_krylov *k, int64_t count)
{
    const gmres *g = k->state;
    number *y = memcpy(g->solution, g->right, (size_t)count * sizeof *y);
    double length = 0;
    for (int64_t j = count - 1; j >= 0; j--) {
        const number *column = g->triangle + j * (j + 1) / 2;
        y[j] /= creal(column[j]);
        for (int64_t i = 0; i < j; i++)
            y[i] -= column[i] * y[j];
        length = hypot(length, cabs(y[j]));
    }
    return 4 * wf_epsilon_of(k->dtype) * g->size * length;
}

/* x += M V y, where the flexible method has M V */
static weft_status update_x(wf_krylov *k, int64_t count)
{
    const gmres *g = k->state;
    if (count == 0)
        return WEFT_OK;
    solve_triangle(k, count);
    weft_array y = weft_slice(g->projections, 0, 0, count, 1);
    weft_array stored = weft_slice(mail(k, count - 1), 0, 0, count, 1); /* which has been read */
    wf_convert(g->solution, WEFT_C128, 1, false, wf_data(&stored), k->dtype, 1, count);
    TRY(weft_copy(k->ctx, stored, y));
    bool flexible = wf_present(&g->directions);
    weft_array span = weft_slice(flexible ? g->directions : g->basis, 0, 0, count, 1);
    TRY(weft_gemv(k->ctx, weft_int(1), weft_transpose(span), y, weft_int(0),
                  k->queue.vectors[WF_RESIDUAL], NULL));
    if (!flexible)
        TRY(wf_precondition(k, WF_RESIDUAL, Z));
    wf_set_sum(k, WF_X, WF_X, WF_LENGTH, wf_has_preconditioner(k) && !flexible ? Z : WF_RESIDUAL);
    return wf_flush(k);
}

/* The count of iterations, below `count`, whose estimate and rounding add up to least. */
static int64_t safest_count(const wf_krylov *k, int64_t count, double *bound)
{
    const gmres *g = k->state;
    int64_t safest = 0;
    *bound = g->estimates[0];
    for (int64_t j = count - 1; j > 0 && g->estimates[j] < *bound; j--) {
        double sum = g->estimates[j] + solve_triangle(k, j);
        safest = sum < *bound ? j : safest;
        *bound = fmin(sum, *bound);
    }
    return safest;
}

/* As the triangle nears a singular one, y grows until its rounding undoes what the last iterations
 * gained. Such a y is tried, as it can be right for a graded matrix; but unless it proves better,
 * that of fewer iterations is taken. */
static weft_status end(wf_krylov *k, int64_t count, double length)
{
    enum { NEGLIGIBLE = 1024, GROWTH = 4 };
    const gmres *g = k->state;
    double bound = 0, rounding = solve_triangle(k, count);
    if (rounding * NEGLIGIBLE <= g->estimates[count - 1])
        return update_x(k, count);
    int64_t safest = safest_count(k, count, &bound);
    if (rounding <= GROWTH * (bound - g->estimates[safest]))
        return update_x(k, count);

    weft_array x = k->queue.vectors[WF_X], old_x = weft_index(g->basis, 0, count);
    double reached = 0;
    TRY(weft_copy(k->ctx, x, old_x));
    TRY(update_x(k, count));
    TRY(wf_find_residual(k, &reached));
    if (reached / length + fmin(rounding, bound / 2) < bound)
        return WEFT_OK;
    TRY(weft_copy(k->ctx, old_x, x));
    return update_x(k, safest);
}

const wf_krylov_method wf_gmres = {.name = "GMRES",
                                   .open = open_gmres,
                                   .begin = begin,
                                   .iterate = iterate,
                                   .end = end,
                                   .digest = digest,
                                   .survives_breakdown = true};

const wf_krylov_method wf_fgmres = {.name = "FGMRES",
                                    .open = open_gmres,
                                    .begin = begin,
                                    .iterate = iterate,
                                    .end = end,
                                    .digest = digest,
                                    .survives_breakdown = true};
