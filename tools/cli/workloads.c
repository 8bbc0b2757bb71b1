#include "tools/cli/workloads.h"

#include <time.h>

const workload workloads[] = {
    {"copy f32", COPY, WEFT_F32, 1, {1 << 26, 1 << 22}},
    {"transpose f32", TRANSPOSE, WEFT_F32, 2, {8192, 2048}},
    {"scan f32", SCAN, WEFT_F32, 1, {1 << 26, 1 << 22}},
    {"sum f32", SUM, WEFT_F32, 1, {1 << 26, 1 << 22}},
    {"stencil f32, 7 points", STAR_7, WEFT_F32, 3, {384, 128}},
    {"stencil f32, 25 points", STAR_25, WEFT_F32, 3, {384, 128}},
    {"fft c64, rows", FFT, WEFT_C64, 2, {4096, 1024}},
    {"fft c128, rows", FFT, WEFT_C128, 2, {2048, 512}},
    {"sort u32", SORT, WEFT_U32, 1, {1 << 24, 1 << 19}},
    {"sparse product f64", SPMV, WEFT_F64, 1, {1 << 22, 1 << 18}},
    {"gemm f32", GEMM, WEFT_F32, 2, {3072, 512}},
    {"gemm f64", GEMM, WEFT_F64, 2, {3072, 512}},
    {"einsum f64 aebf,dfce->abcd", EINSUM, WEFT_F64, 4, {64, 24}},
};
const int workload_count = sizeof workloads / sizeof *workloads;

#define THEN(call) (status = status == WEFT_OK ? (call) : status)

/* A band of seven diagonals. */
static weft_status make_matrix(work *w, int64_t order)
{
    enum { DIAGONALS = 7 };
    weft_array starts = {0}, columns = {0}, values = {0};
    weft_status status = weft_alloc(w->ctx, WEFT_I32, WEFT_SHAPE(order + 1), &starts);
    THEN(weft_alloc(w->ctx, WEFT_I32, WEFT_SHAPE(order * DIAGONALS), &columns));
    THEN(weft_alloc(w->ctx, w->a.dtype, WEFT_SHAPE(order * DIAGONALS), &values));
    THEN(weft_random(w->ctx, 3, values, NULL));
    THEN(weft_arange(w->ctx, weft_int(0), weft_int(DIAGONALS), starts, NULL));
    for (int i = 0; i < DIAGONALS; i++)
        THEN(weft_arange(w->ctx, weft_int(i), weft_int(1),
                         weft_slice(columns, 0, i, WEFT_END, DIAGONALS), NULL));
    THEN(weft_sparse_from_csr(w->ctx, WEFT_SHAPE(order, order + DIAGONALS), starts, columns, values,
                              &w->matrix, NULL));
    weft_free(w->ctx, starts);
    weft_free(w->ctx, columns);
    weft_free(w->ctx, values);
    return status;
}

weft_status begin_work(weft_context *ctx, const workload *kind, weft_dtype dtype, int64_t side,
                       work *w)
{
    *w = (work){.ctx = ctx, .operation = kind->operation};
    weft_shape shape = {kind->rank, {side, side, side, side}};
    weft_status status =
        weft_alloc(ctx, dtype, kind->operation == SUM ? WEFT_SCALAR : shape, &w->out);
    THEN(weft_alloc(ctx, dtype, kind->operation == SPMV ? WEFT_SHAPE(side + 7) : shape, &w->a));
    THEN(weft_random(ctx, 1, w->a, NULL));
    if (kind->operation >= GEMM) {
        THEN(weft_alloc(ctx, dtype, shape, &w->b));
        THEN(weft_random(ctx, 2, w->b, NULL));
    }
    return kind->operation == SPMV ? THEN(make_matrix(w, side)) : status;
}

void end_work(work *w)
{
    weft_free(w->ctx, w->a);
    weft_free(w->ctx, w->b);
    weft_free(w->ctx, w->out);
    weft_sparse_free(w->ctx, w->matrix);
}

static weft_status star(const work *w, int reach)
{
    float weights[9 * 9 * 9] = {0};
    int n = 2 * reach + 1;
    for (int i = 0; i < n; i++)
        weights[(i * n + reach) * n + reach] = weights[(reach * n + i) * n + reach] =
            weights[(reach * n + reach) * n + i] = 1.0F / (float)(i + 1);
    return weft_stencil(w->ctx, weft_host(weights, WEFT_F32, WEFT_SHAPE(n, n, n)), w->a, w->out,
                        NULL);
}

weft_status do_work(const work *w)
{
    weft_array one = weft_int(1);
    weft_array zero = weft_int(0);
    switch (w->operation) {
    case COPY:
        return weft_copy(w->ctx, w->a, w->out);
    case TRANSPOSE:
        return weft_copy(w->ctx, weft_transpose(w->a), w->out);
    case SCAN:
        return weft_scan(w->ctx, w->a, 0, w->out, NULL);
    case SUM:
        return weft_reduce(w->ctx, w->a, w->out, NULL);
    case STAR_7:
    case STAR_25:
        return star(w, w->operation == STAR_7 ? 1 : 4);
    case FFT:
        return weft_fft(w->ctx, w->a, w->out, &(weft_fft_options){.count = 1, .axes = {-1}});
    case SORT:
        return weft_sort(w->ctx, w->a, 0, w->out, NULL);
    case SPMV:
        return weft_sparse_multiply(w->ctx, one, w->matrix, w->a, zero, w->out, NULL);
    case GEMM:
        return weft_gemm(w->ctx, one, w->transposed & 1 ? weft_transpose(w->a) : w->a,
                         w->transposed & 2 ? weft_transpose(w->b) : w->b, zero, w->out, NULL);
    default:
        return weft_einsum(w->ctx, "aebf,dfce->abcd", one, 2, (weft_array[]){w->a, w->b}, zero,
                           w->out, NULL);
    }
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Doubles the calls; the first one only compiles. */
weft_status time_work(const work *w, double least, double *seconds)
{
    weft_status status = WEFT_OK;
    for (int calls = 1; status == WEFT_OK; calls *= 2) {
        double start = now();
        for (int i = 0; i < calls; i++)
            THEN(do_work(w));
        THEN(weft_sync(w->ctx));
        *seconds = (now() - start) / calls;
        if (calls > 1 && *seconds * calls > least)
            break;
    }
    return status;
}
