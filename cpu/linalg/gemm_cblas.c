/* The host's CBLAS as a provider of products. A task is one block of one result. */
#include "cpu/linalg/host.h"

/* Below this many multiplications in each of several calls, our own code does better. */
#define WORTH_A_CALL 2.5e5

enum { BLOCK_UNIT = 16 };

bool wf_cpu_gemm_cblas_accepts(weft_context *ctx, const gemm_problem *problem)
{
    blas_gemm call;
    return !wf_gemm_is_thin(wf_gemm_sizes(problem)) && wf_gemm_as_blas(problem, &call) &&
           (call.layout.batch.size == 1 || (double)call.m * call.n * call.k >= WORTH_A_CALL) &&
           wf_host_has_blas(ctx);
}

typedef struct {
    blas_gemm call;
    const wf_value *alpha, *beta;
    int64_t rows, columns; /* of a block */
} products;

static void *element_of(const gemm_layout *layout, const weft_array *a, int array, int64_t index,
                        int64_t offset)
{
    return (char *)wf_data(a) + (wf_axes_offset(&layout->batch, array, index) + offset) *
                                    weft_dtype_size((weft_dtype)a->dtype);
}

static void multiply_block(const void *problem, int64_t task)
{
#define GEMM(scalar)                                                                               \
    void(int layout, int a_form, int b_form, int m, int n, int k, scalar alpha, const void *a,     \
         int lda, const void *b, int ldb, scalar beta, void *c, int ldc)
    const products *p = problem;
    const blas_gemm *call = &p->call;
    const gemm_layout *layout = &call->layout;
    int64_t across = wf_divide_up(call->n, p->columns), down = wf_divide_up(call->m, p->rows);
    int64_t left = task % across * p->columns, top = task / across % down * p->rows;
    int64_t index = task / across / down;
    int m = (int)wf_min(p->rows, call->m - top), n = (int)wf_min(p->columns, call->n - left);
    void *a = element_of(layout, layout->a, GEMM_A, index,
                         call->a_form == BLAS_PLAIN ? top * call->lda : top);
    void *b = element_of(layout, layout->b, GEMM_B, index,
                         call->b_form == BLAS_PLAIN ? left : left * call->ldb);
    void *c = element_of(layout, layout->c, GEMM_C, index, top * call->ldc + left);
#define CALL(scalar, alpha, beta)                                                                  \
    WF_HOST(__typeof__(GEMM(scalar)), gemm, layout->c->dtype)                                      \
    (BLAS_ROW_MAJOR, call->a_form, call->b_form, m, n, call->k, alpha, a, call->lda, b, call->ldb, \
     beta, c, call->ldc)
    if (layout->c->dtype == WEFT_F32)
        CALL(float, p->alpha->f32, p->beta->f32);
    else if (layout->c->dtype == WEFT_F64)
        CALL(double, p->alpha->f64, p->beta->f64);
    else
        CALL(const void *, p->alpha, p->beta);
}

/* Into at most so many blocks, which cost their area and the packing of their sides. */
static void cut(products *p, int64_t blocks)
{
    enum { PACKING = 16 };
    int64_t least = INT64_MAX;
    for (int64_t down = 1; down <= blocks; down++) {
        int64_t rows = wf_round_up(wf_divide_up(p->call.m, down), BLOCK_UNIT);
        int64_t columns = wf_round_up(wf_divide_up(p->call.n, blocks / down), BLOCK_UNIT);
        int64_t cost = rows * columns + PACKING * (rows + columns);
        if (cost < least) {
            least = cost;
            p->rows = rows;
            p->columns = columns;
        }
    }
}

weft_status wf_cpu_gemm_cblas_run(weft_context *ctx, const gemm_problem *problem)
{
    products p = {.alpha = wf_data(&problem->alpha), .beta = wf_data(&problem->beta)};
    const blas_gemm *call = &p.call;
    wf_gemm_as_blas(problem, &p.call);
    int64_t batch = call->layout.batch.size;
    double multiplications = (double)batch * call->m * call->n * call->k;
    int threads = wf_host_threads(ctx, multiplications);
    /* A batch needs a few tasks for each thread to come out even. */
    cut(&p, batch == 1 || threads == 1 ? threads : wf_divide_up(4 * (int64_t)threads, batch));
    int64_t blocks = wf_divide_up(call->m, p.rows) * wf_divide_up(call->n, p.columns);
    wf_run_host_tasks(ctx, multiply_block, &p, batch * blocks, multiplications);
    return WEFT_OK;
}
