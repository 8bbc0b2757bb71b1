/* Products with compressed rows. Threads take bands of rows with about the same work. */
#include <tgmath.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

/* A long row is summed in blocks, which bounds the rounding error. */
enum { BLOCK = 1 << 10, PANEL = 8, BANDS_PER_THREAD = 8 };

#define TEMPLATE "cpu/sparse/spmv.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void band_function(const spmv_problem *p, int64_t first, int64_t end);
static band_function *const multiply_band[WF_DTYPE_LIMIT] = {FOR_REAL(multiply_band),
                                                             FOR_COMPLEX(multiply_band)};

typedef void relax_function(const relax_problem *p, int64_t first, int64_t end);
static relax_function *const relax_band[WF_DTYPE_LIMIT] = {FOR_REAL(relax_band),
                                                           FOR_COMPLEX(relax_band)};

/* The first row with at least `work` rows and entries before it. */
static int64_t row_after(const wf_sparse_layout *a, int64_t work)
{
    const int64_t *starts = wf_data(&a->starts);
    int64_t low = 0;
    for (int64_t high = a->rows; low < high;) {
        int64_t middle = (low + high) / 2;
        if (starts[middle] + middle < work)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

WF_ACCEPTS_ALL(wf_cpu_spmv, spmv)

weft_status wf_cpu_spmv_run(weft_context *ctx, const spmv_problem *problem)
{
    const wf_sparse_layout *a = &problem->a;
    int64_t work = a->rows + a->entries;
    int threads = wf_threads(ctx, 2 * work * problem->y.shape[1]);
    if (threads == 1) {
        multiply_band[problem->y.dtype](problem, 0, a->rows);
        return WEFT_OK;
    }
    int64_t share = wf_divide_up(work, (int64_t)threads * BANDS_PER_THREAD);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int64_t done = 0; done < work; done += share)
        multiply_band[problem->y.dtype](problem, row_after(a, done), row_after(a, done + share));
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cpu_relax, relax)

weft_status wf_cpu_relax_run(weft_context *ctx, const relax_problem *problem)
{
    const wf_sparse_layout *a = &problem->a;
    int64_t work = a->rows + a->entries;
    int threads = wf_threads(ctx, 2 * work);
    int64_t share = wf_divide_up(work, threads == 1 ? 1 : (int64_t)threads * BANDS_PER_THREAD);
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (threads > 1)
    for (int64_t done = 0; done < work; done += share)
        relax_band[problem->y.dtype](problem, row_after(a, done), row_after(a, done + share));
    return WEFT_OK;
}
