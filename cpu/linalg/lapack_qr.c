/* QR, and products with its Q, by the host's LAPACK. A task is a share of the batch, with a
 * workspace of its own. */
#include "cpu/linalg/lapack.h"

enum { LEAST_COLUMNS = 33, LARGEST_ORDER = 320, BLOCK = 32 };

typedef struct {
    weft_array qr, tau, b, work;
    const reflect_problem *problem;
} qr_calls;

/* With room for a block of any of these routines, across so many columns. */
static weft_status run(weft_context *ctx, wf_task *task, qr_calls *c, int64_t columns)
{
    double multiplications = (double)wf_size(&c->qr) * (double)columns;
    int threads = wf_host_threads(ctx, multiplications);
    int64_t shares = wf_min(threads, c->qr.shape[0]), largest_triangle = 65 * (int64_t)64;
    TRY(wf_scratch(ctx, c->qr.dtype, WEFT_SHAPE(shares, 1, BLOCK * columns + largest_triangle),
                   &c->work));
    wf_run_host_tasks(ctx, task, c, shares, multiplications);
    return WEFT_OK;
}

/* Unlike geqrf, geqrt factors its panels by recursion. `tau` gets the triangles of the blocks,
 * whose diagonals are the factors. */
static void call_geqrt(const void *problem, int64_t share)
{
    typedef void geqrt(const int *m, const int *n, const int *block, void *a, const int *lda,
                       void *t, const int *ldt, void *work, int *info);
    const qr_calls *c = problem;
    int m = (int)c->qr.shape[1], n = (int)c->qr.shape[2], lda = (int)c->qr.strides[2];
    int block = BLOCK, info = 0;
    geqrt *factor = WF_HOST(geqrt, geqrt, c->qr.dtype);
    for (int64_t i = share; i < c->qr.shape[0]; i += c->work.shape[0])
        factor(&m, &n, &block, data_of(&c->qr, i), &lda, data_of(&c->tau, i), &block,
               data_of(&c->work, share), &info);
}

bool wf_cpu_qr_lapack_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    return !problem->by_pieces && side_of(a) >= LEAST_COLUMNS &&
           may_copy_panel(a, problem->may_copy) && fits_lapack(ctx, a, 3) &&
           is_one_threads_work(ctx, a, LARGEST_ORDER);
}

weft_status wf_cpu_qr_lapack_run(weft_context *ctx, const qr_panel_problem *problem)
{
    const weft_array *a = &problem->a;
    int64_t n = a->shape[2];
    qr_calls calls = {0};
    TRY(copy_by_columns(ctx, a, &calls.qr));
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(a->shape[0], n, BLOCK), &calls.tau));
    TRY(run(ctx, call_geqrt, &calls, n));
    for (int64_t left = 0; left < n; left += BLOCK) {
        weft_array factors = weft_slice(problem->tau, 1, left, left + BLOCK, 1);
        weft_array diagonal =
            weft_slice(weft_slice(calls.tau, 1, left, left + BLOCK, 1), 2, 0, 1, 1);
        diagonal.strides[1] = BLOCK + 1;
        TRY(wf_move(ctx, diagonal, factors));
    }
    return wf_move(ctx, calls.qr, *a);
}

static void call_reflectors(const void *problem, int64_t share)
{
    typedef void orgqr(const int *m, const int *n, const int *k, void *a, const int *lda,
                       const void *tau, void *work, const int *length, int *info);
    typedef void ormqr(const char *side, const char *form, const int *m, const int *n, const int *k,
                       void *a, const int *lda, const void *tau, void *b, const int *ldb,
                       void *work, const int *length, int *info, size_t, size_t);
    const qr_calls *c = problem;
    weft_dtype dtype = c->b.dtype;
    int m = (int)c->b.shape[1], n = (int)c->b.shape[2], k = (int)c->tau.shape[1], info = 0;
    int lda = (int)c->qr.strides[2], ldb = (int)c->b.strides[2], length = (int)c->work.shape[2];
    const char *form = !c->problem->adjoint ? "N" : wf_is_complex(dtype) ? "C" : "T";
    orgqr *form_q = WF_HOST(orgqr, orgqr, dtype);
    ormqr *multiply = WF_HOST(ormqr, ormqr, dtype);
    void *work = data_of(&c->work, share);
    for (int64_t i = share; i < c->b.shape[0]; i += c->work.shape[0]) {
        void *tau = data_of(&c->tau, i), *b = data_of(&c->b, i);
        if (c->problem->forms_q)
            form_q(&m, &n, &k, b, &ldb, tau, work, &length, &info);
        else
            multiply("L", form, &m, &n, &k, data_of(&c->qr, i), &lda, tau, b, &ldb, work, &length,
                     &info, LETTER, LETTER);
    }
}

bool wf_cpu_reflect_lapack_accepts(weft_context *ctx, const reflect_problem *problem)
{
    const weft_array *qr = &problem->qr, *b = &problem->b;
    return side_of(qr) >= LEAST_COLUMNS && side_of(b) > 0 && fits_lapack(ctx, qr, 3) &&
           fits_lapack(ctx, b, 3) && is_one_threads_work(ctx, qr, LARGEST_ORDER) &&
           is_one_threads_work(ctx, b, LARGEST_ORDER);
}

weft_status wf_cpu_reflect_lapack_run(weft_context *ctx, const reflect_problem *problem)
{
    const reflect_problem *p = problem;
    qr_calls calls = {.problem = p};
    TRY(copy_by_columns(ctx, &p->tau, &calls.tau));
    if (p->forms_q) { /* in the reflectors' place */
        TRY(columns_like(ctx, &p->b, &calls.b));
        calls.qr = weft_slice(calls.b, 2, 0, p->qr.shape[2], 1);
        TRY(wf_move(ctx, p->qr, calls.qr));
    } else {
        TRY(copy_by_columns(ctx, &p->b, &calls.b));
        TRY(copy_by_columns(ctx, &p->qr, &calls.qr));
    }
    TRY(run(ctx, call_reflectors, &calls, p->b.shape[2]));
    return wf_move(ctx, calls.b, p->b);
}
