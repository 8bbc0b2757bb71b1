/* OpenMP's threads: how many a piece of work gets. */
#include "lib/core/context.h"

#ifdef _OPENMP
#include <omp.h>

/* Less than this, in all or for each thread, costs more to share out than to do. */
enum { LEAST_SHARED_WORK = 1 << 17, LEAST_WORK_A_THREAD = 1 << 13 };

/* All or one: libgomp ends the threads that a smaller team leaves out, and starts them anew for the
 * next larger one. */
int wf_threads(const weft_context *ctx, int64_t work)
{
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0 || work < LEAST_SHARED_WORK)
        return 1;
    int most = ctx->settings.threads > 0 ? (int)ctx->settings.threads : omp_get_max_threads();
    return work < (int64_t)most * LEAST_WORK_A_THREAD ? 1 : most;
}

int wf_thread_number(void)
{
    return omp_get_thread_num();
}

#else

int wf_threads(const weft_context *ctx, int64_t work)
{
    (void)ctx;
    (void)work;
    return 1;
}

int wf_thread_number(void)
{
    return 0;
}

#endif
