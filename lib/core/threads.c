/* OpenMP's threads: how many a piece of work gets, and keeping them on processors of their own. */
#include "config.h"

#include "lib/core/context.h"

#ifdef _OPENMP
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>

/* Less than this, in all or for each thread, costs more to share out than to do. */
enum { LEAST_SHARED_WORK = 1 << 17, LEAST_WORK_A_THREAD = 1 << 13 };

typedef struct {
    atomic_int claims[CPU_SETSIZE];
    atomic_int claimed, settled;
} seating;

static bool claim(seating *s, int processor)
{
    return processor < 0 || processor >= CPU_SETSIZE || s->claims[processor]++ == 0;
}

/* Moves the calling thread to a processor that it may use and that is not taken. It is not bound
 * there. */
static void move_over(seating *s)
{
    cpu_set_t allowed, chosen;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    for (int processor = 0; processor < CPU_SETSIZE; processor++)
        if (CPU_ISSET(processor, &allowed) && claim(s, processor)) {
            CPU_ZERO(&chosen);
            CPU_SET(processor, &chosen);
            sched_setaffinity(0, sizeof chosen, &chosen);
            sched_setaffinity(0, sizeof allowed, &allowed);
            return;
        }
}

/* Unlike OpenMP's barrier, this soon makes way for a thread that waits for the same processor. */
static void wait_for_all(atomic_int *count)
{
    const double patience = 2e-4; /* seconds: longer than it takes to wake a thread */
    ++*count;
    for (double start = omp_get_wtime(); *count < omp_get_num_threads();)
        if (omp_get_wtime() - start > patience)
            sched_yield();
}

/* Another pool in the process, such as that of NumPy's OpenBLAS, may be spinning on every
 * processor. The system then finds none idle, wakes two of OpenMP's threads on one, and sees no
 * reason to part them. At each barrier, one of the two would spin away a time slice. */
static void spread(int threads)
{
    seating s = {0};
    claim(&s, sched_getcpu());
#pragma omp parallel num_threads(threads)
    {
        bool is_alone = omp_get_thread_num() == 0 || claim(&s, sched_getcpu());
        wait_for_all(&s.claimed);
        if (!is_alone)
            move_over(&s);
        wait_for_all(&s.settled);
    }
}

/* All or one: libgomp ends the threads that a smaller team leaves out, and starts them anew for the
 * next larger one. */
int wf_threads(const weft_context *ctx, int64_t work)
{
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0 || work < LEAST_SHARED_WORK)
        return 1;
    int most = ctx->settings.threads > 0 ? (int)ctx->settings.threads : omp_get_max_threads();
    if (most == 1 || work < (int64_t)most * LEAST_WORK_A_THREAD)
        return 1;
    /* After this many seconds the team may have slept, or its last region has stalled. */
    const double pause = 2e-3;
    static _Thread_local double last;
    if (omp_get_wtime() - last > pause && !omp_in_parallel() && most <= omp_get_num_procs())
        spread(most);
    last = omp_get_wtime();
    return most;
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
