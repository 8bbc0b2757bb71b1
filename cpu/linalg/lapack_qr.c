/* QR, and products with its Q, by the host's LAPACK. */
#include "cpu/linalg/lapack.h"

enum { LEAST_COLUMNS = 33, BLOCK = 64 };

typedef struct {
    weft_array qr, tau, b;
    void *work;
    int work_length;
    const reflect_problem *problem;
} qr_call;

/* Room for a block of any of these routines, across `columns`. */
static weft_status make_room(weft_context *ctx, weft_dtype dtype, int64_t columns, qr_call *c)
{
    c->work_length = (int)wf_min(BLOCK * (columns + BLOCK + 1), INT32_MAX);
    return wf_host_scratch(ctx, c->work_length * weft_dtype_size(dtype), &c->work);
}

/* Unlike geqrf, geqrt factors its panels by recursion. `tau` gets the triangles of the blocks,
 * whose diagonals are the factors. */
static void call_geqrt(void *argument)
{
    typedef void geqrt(const int *m, const int *n, const int *block, void *a, const int *lda,
                       void *t, const int *ldt, void *work, int *info);
    qr_call *c = argument;
    int m = (int)c->qr.shape[1], n = (int)c->qr.shape[2], lda = (int)c->qr.strides[2];
    int block = (int)c->tau.shape[2], info = 0;
    geqrt *factor = WF_HOST(geqrt, geqrt, c->qr.dtype);
    factor(&m, &n, &block, wf_data(&c->qr), &lda, wf_data(&c->tau), &block, c->work, &info);
}

bool wf_cpu_qr_lapack_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    return !problem->by_pieces && suits_lapack(ctx, &problem->a, LEAST_COLUMNS, 2);
}

weft_status wf_cpu_qr_lapack_run(weft_context *ctx, const qr_panel_problem *problem)
{
    weft_dtype dtype = problem->a.dtype;
    int64_t n = problem->a.shape[2], block = n >= 8 * (int64_t)BLOCK ? BLOCK : BLOCK / 2;
    qr_call call;
    TRY(columns_like(ctx, &problem->a, &call.qr));
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(1, n, block), &call.tau));
    TRY(make_room(ctx, dtype, n, &call));
    for (int64_t number = 0; number < problem->a.shape[0]; number++) {
        weft_array a = one_of(&problem->a, number), tau = one_of(&problem->tau, number);
        TRY(wf_move(ctx, a, call.qr));
        wf_call_host(ctx, (double)wf_size(&a) * (double)n, call_geqrt, &call);
        TRY(wf_move(ctx, call.qr, a));
        for (int64_t left = 0; left < n; left += block) {
            weft_array factors = weft_slice(tau, 1, left, left + block, 1), diagonal = call.tau;
            wf_shift(&diagonal, left * block);
            diagonal.shape[1] = factors.shape[1];
            diagonal.shape[2] = 1;
            diagonal.strides[1] = block + 1;
            TRY(wf_move(ctx, diagonal, factors));
        }
    }
    return WEFT_OK;
}

static void call_reflectors(void *argument)
{
    typedef void orgqr(const int *m, const int *n, const int *k, void *a, const int *lda,
                       const void *tau, void *work, const int *length, int *info);
    typedef void ormqr(const char *side, const char *form, const int *m, const int *n, const int *k,
                       void *a, const int *lda, const void *tau, void *b, const int *ldb,
                       void *work, const int *length, int *info, size_t, size_t);
    qr_call *c = argument;
    weft_dtype dtype = c->b.dtype;
    int m = (int)c->b.shape[1], n = (int)c->b.shape[2], k = (int)c->tau.shape[1], info = 0;
    int lda = (int)c->qr.strides[2], ldb = (int)c->b.strides[2];
    const char *form = !c->problem->adjoint ? "N" : wf_is_complex(dtype) ? "C" : "T";
    orgqr *form_q = WF_HOST(orgqr, orgqr, dtype);
    ormqr *multiply = WF_HOST(ormqr, ormqr, dtype);
    if (c->problem->forms_q)
        form_q(&m, &n, &k, wf_data(&c->b), &ldb, wf_data(&c->tau), c->work, &c->work_length, &info);
    else
        multiply("L", form, &m, &n, &k, wf_data(&c->qr), &lda, wf_data(&c->tau), wf_data(&c->b),
                 &ldb, c->work, &c->work_length, &info, LETTER, LETTER);
}

bool wf_cpu_reflect_lapack_accepts(weft_context *ctx, const reflect_problem *problem)
{
    return suits_lapack(ctx, &problem->qr, LEAST_COLUMNS, 2) &&
           suits_lapack(ctx, &problem->b, 1, 2);
}

weft_status wf_cpu_reflect_lapack_run(weft_context *ctx, const reflect_problem *problem)
{
    const reflect_problem *p = problem;
    qr_call call = {.problem = p};
    TRY(columns_like(ctx, &p->b, &call.b));
    if (p->forms_q) /* in the reflectors' place */
        call.qr = weft_slice(call.b, 2, 0, p->qr.shape[2], 1);
    else
        TRY(columns_like(ctx, &p->qr, &call.qr));
    TRY(columns_like(ctx, &p->tau, &call.tau));
    TRY(make_room(ctx, p->b.dtype, p->b.shape[2], &call));
    for (int64_t number = 0; number < p->b.shape[0]; number++) {
        weft_array b = one_of(&p->b, number);
        TRY(wf_move(ctx, one_of(&p->qr, number), call.qr));
        TRY(wf_move(ctx, one_of(&p->tau, number), call.tau));
        if (!p->forms_q)
            TRY(wf_move(ctx, b, call.b));
        wf_call_host(ctx, (double)wf_size(&b) * (double)p->qr.shape[2], call_reflectors, &call);
        TRY(wf_move(ctx, call.b, b));
    }
    return WEFT_OK;
}
