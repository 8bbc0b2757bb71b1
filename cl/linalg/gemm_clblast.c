/* CLBlast as a provider of products, opened at run time. */
#include <pthread.h>

#include "cl/opencl/native.h"

/* CLBlastSgemm and its kin, which differ in the type of alpha and beta. */
#define GEMM_FUNCTION(name, scalar)                                                                \
    int (*(name))(int layout, int a_form, int b_form, size_t m, size_t n, size_t k, scalar alpha,  \
                  cl_mem a, size_t a_offset, size_t lda, cl_mem b, size_t b_offset, size_t ldb,    \
                  scalar beta, cl_mem c, size_t c_offset, size_t ldc, cl_command_queue *queue,     \
                  cl_event *event)

static struct {
    GEMM_FUNCTION(f32, float);
    GEMM_FUNCTION(f64, double);
    GEMM_FUNCTION(c64, cl_float2);
    GEMM_FUNCTION(c128, cl_double2);
    int (*clear_cache)(void);
    bool found;
} clblast;

/* CLBlast sets up its tuning database without a lock of its own. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void open_clblast(void)
{
    static const char *const sonames[] = {"libclblast.so.1", NULL};
    const wf_symbol symbols[] = {{"CLBlastSgemm", &clblast.f32},
                                 {"CLBlastDgemm", &clblast.f64},
                                 {"CLBlastCgemm", &clblast.c64},
                                 {"CLBlastZgemm", &clblast.c128},
                                 {"CLBlastClearCache", &clblast.clear_cache}};
    clblast.found = wf_open_library(sonames, WF_COUNT(symbols), symbols);
}

/* Its kernels count in 32 bits. */
static bool within_reach(const weft_array *a)
{
    int64_t low, high;
    wf_extent(a, &low, &high);
    return wf_offset(a) + high <= INT32_MAX;
}

bool wf_cl_gemm_clblast_accepts(weft_context *ctx, const gemm_problem *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (wf_mode_of(ctx) != WF_EXECUTES) /* a program cannot keep its launches */
        return false;
    blas_gemm call;
    if (!wf_opencl_objects_of(ctx) || !wf_gemm_as_blas(problem, &call) ||
        !within_reach(&problem->a) || !within_reach(&problem->b) || !within_reach(&problem->c))
        return false;
    pthread_once(&once, open_clblast);
    return clblast.found;
}

/* CLBlast's cache of programs would keep a closed context alive. */
static void clear_cache(weft_context *ctx, void *object)
{
    (void)ctx;
    (void)object;
    pthread_mutex_lock(&lock);
    clblast.clear_cache();
    pthread_mutex_unlock(&lock);
}

static int call_clblast(cl_command_queue queue, const gemm_problem *problem, const blas_gemm *call,
                        int64_t index)
{
    const gemm_layout *layout = &call->layout;
    size_t a = (size_t)(wf_offset(layout->a) + wf_axes_offset(&layout->batch, GEMM_A, index));
    size_t b = (size_t)(wf_offset(layout->b) + wf_axes_offset(&layout->batch, GEMM_B, index));
    size_t c = (size_t)(wf_offset(layout->c) + wf_axes_offset(&layout->batch, GEMM_C, index));
    const wf_value *alpha = wf_data(&problem->alpha), *beta = wf_data(&problem->beta);
#define CALL(function, alpha_value, beta_value)                                                    \
    function(BLAS_ROW_MAJOR, call->a_form, call->b_form, (size_t)call->m, (size_t)call->n,         \
             (size_t)call->k, alpha_value, wf_memory(layout->a), a, (size_t)call->lda,             \
             wf_memory(layout->b), b, (size_t)call->ldb, beta_value, wf_memory(layout->c), c,      \
             (size_t)call->ldc, &queue, NULL)
#define PAIR(type, parts) ((type){.s = {(parts)[0], (parts)[1]}})
    switch (layout->c->dtype) {
    case WEFT_F32:
        return CALL(clblast.f32, alpha->f32, beta->f32);
    case WEFT_F64:
        return CALL(clblast.f64, alpha->f64, beta->f64);
    case WEFT_C64:
        return CALL(clblast.c64, PAIR(cl_float2, alpha->c64), PAIR(cl_float2, beta->c64));
    default:
        return CALL(clblast.c128, PAIR(cl_double2, alpha->c128), PAIR(cl_double2, beta->c128));
    }
}

weft_status wf_cl_gemm_clblast_run(weft_context *ctx, const gemm_problem *problem)
{
    static const char key = 0;
    if (!wf_cache_find(&ctx->plans, clear_cache, &key, sizeof key))
        TRY(wf_cache_store(ctx, &ctx->plans, clear_cache, &key, sizeof key, &clblast, 0));
    /* It multiplies c by a beta of 0, which keeps a NaN. */
    if (wf_constant_equals(&problem->beta, 0))
        TRY(wf_clear(ctx, problem->c));

    blas_gemm call;
    wf_gemm_as_blas(problem, &call);
    int status = 0;
    pthread_mutex_lock(&lock);
    for (int64_t index = 0; index < call.layout.batch.size && status == 0; index++)
        status = call_clblast(wf_opencl_objects_of(ctx)->queue, problem, &call, index);
    pthread_mutex_unlock(&lock);
    if (status != 0)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "CLBlast's GEMM failed with status %d", status);
    return WEFT_OK;
}
