/* Restarted GMRES (Saad and Schultz, 1986), preconditioned from the right, so that its estimate is
 * of the true residual. The device builds the basis by classical Gram-Schmidt, done twice. The host
 * follows with the small least-squares problem, by Givens rotations. */
#include <complex.h>
#include <math.h>
#include <weft/blas.h>

#include "lib/solvers/krylov.h"

enum { V = WF_OWN_VECTORS, W, Z };
enum { NORM = WF_OWN_REGISTERS };

typedef double complex number;

typedef struct {
    weft_array basis;       /* a row for each vector */
    weft_array projections; /* of the latest one on the others, from both rounds */
    number *triangle;       /* column j starts at j (j + 1) / 2 */
    number *cosines, *right;
    double *sines;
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
    return wf_has_preconditioner(k) ? wf_new_vector(k, Z) : WEFT_OK;
}

static weft_status begin(wf_krylov *k)
{
    gmres *g = k->state;
    g->right[0] = 1;
    k->queue.vectors[W] = weft_index(g->basis, 0, 0);
    wf_add_step(k, WF_STEP_SCALE, W, 0, WF_ONE, WF_RESIDUAL);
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
    TRY(wf_precondition(k, V, Z));
    TRY(wf_apply_operator(k, wf_has_preconditioner(k) ? Z : V, W));
    for (int round = 0; round < 2; round++) {
        weft_array h = weft_slice(g->projections, 0, round * (j + 1), (round + 1) * (j + 1), 1);
        TRY(weft_gemv(ctx, weft_int(1), weft_conj(earlier), w, weft_int(0), h, NULL));
        TRY(wf_sum_across(k, h));
        TRY(weft_gemv(ctx, weft_int(-1), weft_transpose(earlier), h, weft_int(1), w, NULL));
    }
    TRY(weft_copy_async(ctx, weft_slice(g->projections, 0, 0, 2 * (j + 1), 1), mail(k, j)));
    wf_add_dot(k, W, W);
    TRY(WF_SETTLE(k, {WF_STOP_UNLESS_FINITE, .a = WF_DOT}, {WF_ROOT, NORM, .a = WF_DOT},
                  WF_LOG_ITERATION(j, NORM)));
    wf_add_step(k, WF_STEP_SHRINK, W, 0, NORM, W);
    return wf_flush(k);
}

/* Rotates column j of the Hessenberg matrix, whose last element is `below`, into the triangle. */
static double digest(wf_krylov *k, int64_t j, double below)
{
    const gmres *g = k->state;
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
    return creal(g->right[j + 1] * conj(g->right[j + 1]));
}

/* x += M V y, where y solves the triangle. */
static weft_status end(wf_krylov *k, int64_t count)
{
    const gmres *g = k->state;
    for (int64_t j = count - 1; j >= 0; j--) {
        const number *column = g->triangle + j * (j + 1) / 2;
        g->right[j] /= creal(column[j]);
        for (int64_t i = 0; i < j; i++)
            g->right[i] -= column[i] * g->right[j];
    }
    void *stored = g->triangle; /* which is no longer needed */
    weft_array y = weft_slice(g->projections, 0, 0, count, 1);
    wf_convert(g->right, WEFT_C128, 1, false, stored, k->dtype, 1, count);
    TRY(weft_copy(k->ctx, weft_host(stored, k->dtype, WEFT_SHAPE(count)), y));
    TRY(weft_gemv(k->ctx, weft_int(1), weft_transpose(weft_slice(g->basis, 0, 0, count, 1)), y,
                  weft_int(0), k->queue.vectors[WF_RESIDUAL], NULL));
    TRY(wf_precondition(k, WF_RESIDUAL, Z));
    int correction = wf_has_preconditioner(k) ? Z : WF_RESIDUAL;
    k->queue.vectors[V] = weft_index(g->basis, 0, 0);
    wf_add_dot(k, V, correction); /* finite only if all of the correction is */
    TRY(WF_SETTLE(k, {WF_STOP_UNLESS_FINITE, .a = WF_DOT}));
    wf_add_step(k, WF_STEP_ADD, WF_X, WF_X, WF_LENGTH, correction);
    return WEFT_OK;
}

const wf_krylov_method wf_gmres = {"GMRES", open_gmres, begin, iterate, end, digest, true};
