/* The system's CBLAS as a provider of large products.
 *
 * It is opened privately and called through its own handle. So a program that preloads Weft's
 * drop-in BLAS, which has the same symbols, is never called back. */
#include "config.h"

#include <pthread.h>

#include "lib/backend.h"

#define GEMM_FUNCTION(name, scalar)                                                                \
    void (*(name))(int layout, int a_form, int b_form, int m, int n, int k, scalar alpha,          \
                   const void *a, int lda, const void *b, int ldb, scalar beta, void *c, int ldc)

static struct {
    GEMM_FUNCTION(f32, float);
    GEMM_FUNCTION(f64, double);
    GEMM_FUNCTION(c64, const void *);
    GEMM_FUNCTION(c128, const void *);
    bool found;
} cblas;

/* Below this many multiplications in each of several calls, our own threads do better. */
#define WORTH_A_CALL 4e6

static void open_cblas(void)
{
#ifdef CBLAS_SONAME
    static const char *const sonames[] = {CBLAS_SONAME, NULL};
    const wf_symbol symbols[] = {{"cblas_sgemm", &cblas.f32},
                                 {"cblas_dgemm", &cblas.f64},
                                 {"cblas_cgemm", &cblas.c64},
                                 {"cblas_zgemm", &cblas.c128}};
    cblas.found = wf_open_library(sonames, WF_COUNT(symbols), symbols);
#endif
}

bool wf_cpu_gemm_cblas_accepts(weft_context *ctx, const gemm_problem *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    blas_gemm call;
    /* Its threads are its own, and would pass over WEFT_THREADS. */
    if (ctx->settings.threads != 0 || wf_gemm_is_thin(wf_gemm_sizes(problem)) ||
        !wf_gemm_as_blas(problem, &call) ||
        (call.layout.batch.size > 1 && (double)call.m * call.n * call.k < WORTH_A_CALL))
        return false;
    pthread_once(&once, open_cblas);
    return cblas.found;
}

static void *matrix_at(const gemm_layout *layout, const weft_array *a, int array, int64_t index)
{
    return (char *)wf_data(a) +
           wf_axes_offset(&layout->batch, array, index) * weft_dtype_size((weft_dtype)a->dtype);
}

weft_status wf_cpu_gemm_cblas_run(weft_context *ctx, const gemm_problem *problem)
{
    (void)ctx;
    blas_gemm call;
    wf_gemm_as_blas(problem, &call);
    const gemm_layout *layout = &call.layout;
    const wf_value *alpha = wf_data(&problem->alpha), *beta = wf_data(&problem->beta);
#define CALL(function, alpha_value, beta_value)                                                    \
    function(BLAS_ROW_MAJOR, call.a_form, call.b_form, call.m, call.n, call.k, alpha_value,        \
             matrix_at(layout, layout->a, GEMM_A, index), call.lda,                                \
             matrix_at(layout, layout->b, GEMM_B, index), call.ldb, beta_value,                    \
             matrix_at(layout, layout->c, GEMM_C, index), call.ldc)
    for (int64_t index = 0; index < layout->batch.size; index++) {
        if (layout->c->dtype == WEFT_F32)
            CALL(cblas.f32, alpha->f32, beta->f32);
        else if (layout->c->dtype == WEFT_F64)
            CALL(cblas.f64, alpha->f64, beta->f64);
        else if (layout->c->dtype == WEFT_C64)
            CALL(cblas.c64, alpha, beta);
        else
            CALL(cblas.c128, alpha, beta);
    }
    return WEFT_OK;
}
