/* The sweeps of lib/solvers/problem.h, a block at a time, so that later steps find it in the cache.
 * Blocks do not depend on the threads, so neither does the rounding. */
#include "cpu/sparse/dialect.h"
#include "lib/solvers/scalars_shared.h"

enum { BLOCK = 1 << 10, PARTIAL_SUMS = 16 };

#define TEMPLATE "cpu/solvers/sweep.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void sweep_function(const sweep_problem *p, int threads, int64_t blocks, void *scratch);
static sweep_function *const sweeps[WF_DTYPE_LIMIT] = {FOR_REAL(sweep), FOR_COMPLEX(sweep)};

WF_ACCEPTS_ALL(wf_cpu_sweep, sweep)

weft_status wf_cpu_sweep_run(weft_context *ctx, const sweep_problem *problem)
{
    const wf_sweep *sweep = &problem->sweep;
    weft_dtype dtype = problem->registers.dtype;
    int passes = sweep->step_count + sweep->dot_count;
    int64_t blocks = passes > 0 ? wf_divide_up(problem->length, BLOCK) : 0;
    void *partials = NULL;
    TRY(wf_host_scratch(ctx, blocks * WF_SWEEP_DOTS * weft_dtype_size(dtype), &partials));
    sweeps[dtype](problem, wf_threads(ctx, 2 * problem->length * passes), blocks, partials);
    return WEFT_OK;
}
