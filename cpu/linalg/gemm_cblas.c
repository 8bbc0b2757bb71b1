/* The host's CBLAS as a provider of products. */
#include <stdlib.h>

#include "cpu/linalg/host.h"

/* Below this many multiplications in each of several calls, our own threads do better. */
#define WORTH_A_CALL 4e6
/* And below this many for each thread, they do better than handing the cores over to another pool.
 */
#define WORTH_A_HANDOVER (getenv("X_HAND") ? atof(getenv("X_HAND")) : 4e6)

bool wf_cpu_gemm_cblas_accepts(weft_context *ctx, const gemm_problem *problem)
{
    blas_gemm call;
    if (wf_gemm_is_thin(wf_gemm_sizes(problem)) || !wf_gemm_as_blas(problem, &call))
        return false;
    double work = (double)call.m * call.n * call.k;
    int others = ctx->device.compute_units - 1;
    bool is_worth = call.layout.batch.size > 1 ? work >= WORTH_A_CALL : true;
    is_worth &= work <= WF_HOST_SHARES_WORK || work >= WORTH_A_HANDOVER * others;
    return is_worth && wf_host_has_blas(ctx);
}

static void *matrix_at(const gemm_layout *layout, const weft_array *a, int array, int64_t index)
{
    return (char *)wf_data(a) +
           wf_axes_offset(&layout->batch, array, index) * weft_dtype_size((weft_dtype)a->dtype);
}

typedef struct {
    blas_gemm call;
    const wf_value *alpha, *beta;
} products;

static void call_gemm(void *argument)
{
#define GEMM(scalar)                                                                               \
    void(int layout, int a_form, int b_form, int m, int n, int k, scalar alpha, const void *a,     \
         int lda, const void *b, int ldb, scalar beta, void *c, int ldc)
    const products *p = argument;
    const blas_gemm *call = &p->call;
    const gemm_layout *layout = &call->layout;
#define CALL(scalar, alpha, beta)                                                                  \
    WF_HOST(__typeof__(GEMM(scalar)), gemm, layout->c->dtype)                                      \
    (BLAS_ROW_MAJOR, call->a_form, call->b_form, call->m, call->n, call->k, alpha,                 \
     matrix_at(layout, layout->a, GEMM_A, index), call->lda,                                       \
     matrix_at(layout, layout->b, GEMM_B, index), call->ldb, beta,                                 \
     matrix_at(layout, layout->c, GEMM_C, index), call->ldc)
    for (int64_t index = 0; index < layout->batch.size; index++) {
        if (layout->c->dtype == WEFT_F32)
            CALL(float, p->alpha->f32, p->beta->f32);
        else if (layout->c->dtype == WEFT_F64)
            CALL(double, p->alpha->f64, p->beta->f64);
        else
            CALL(const void *, p->alpha, p->beta);
    }
}

weft_status wf_cpu_gemm_cblas_run(weft_context *ctx, const gemm_problem *problem)
{
    products p = {.alpha = wf_data(&problem->alpha), .beta = wf_data(&problem->beta)};
    wf_gemm_as_blas(problem, &p.call);
    wf_call_host(ctx, (double)p.call.m * p.call.n * p.call.k, call_gemm, &p);
    return WEFT_OK;
}
