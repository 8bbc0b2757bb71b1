/* Tridiagonal systems by Gaussian elimination with partial pivoting, a system to a thread. */
#include "cpu/linalg/arithmetic.h"

typedef struct {
    char *first;
    int64_t step; /* in bytes */
} line;

static line line_of(const weft_array *a, int64_t system)
{
    int64_t bytes = weft_dtype_size(a->dtype);
    return (line){(char *)wf_data(a) + wf_offset_at(a, 0, a->rank - 1, system) * bytes,
                  a->strides[a->rank - 1] * bytes};
}

#define AT(line, i) (*(T *)((line).first + (i) * (line).step))

#define TEMPLATE "cpu/solvers/gtsv.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void system_function(const gtsv_problem *p, int64_t system);
static system_function *const solve[WF_DTYPE_LIMIT] = {FOR_REAL(solve), FOR_COMPLEX(solve)};

WF_ACCEPTS_ALL(wf_cpu_gtsv, gtsv)

weft_status wf_cpu_gtsv_run(weft_context *ctx, const gtsv_problem *problem)
{
    int threads = wf_threads(ctx, 16 * wf_size(&problem->x));
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t system = 0; system < problem->factor.shape[1]; system++)
        solve[problem->x.dtype](problem, system);
    inspect_problem pivots = {weft_index(problem->factor, 0, 0), problem->info, WF_ZERO_PIVOT,
                              problem->report};
    wf_insert_axis(&pivots.values, 2, 1, 0);
    return wf_dispatch_inspect(ctx, &pivots);
}
