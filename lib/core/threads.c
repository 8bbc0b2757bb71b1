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

/* Where another pool has the processors, a team that meets waits out a time slice for its last
 * member, and then spins against that pool. So after such a wait, work that one thread does in less
 * time stays on one, for as long as OpenBLAS's pool spins. Times are in seconds. */
static bool gathers(int threads, int64_t work)
{
    const double pause = 2e-3; /* after which the team may have slept, or has stalled */
    const double least_stall = 1.5e-3, respite = 0.1, work_a_second = 4e9;
    static _Thread_local double last, stall, stalled_at;
    double now = omp_get_wtime();
    if (now - stalled_at < respite && (double)work < stall * work_a_second)
        return false;
    if (now - last > pause && !omp_in_parallel() && threads <= omp_get_num_procs()) {
        spread(threads);
        double took = omp_get_wtime() - now;
        now += took;
        if (took > least_stall && last > 0) { /* the first meeting starts the threads */
            stall = took;
            stalled_at = now;
        }
    }
    last = now;
    return true;
}

/* All or one: libgomp ends the threads that a smaller team leaves out, and starts them anew for the
 * next larger one. */
int wf_planned_threads(const weft_context *ctx, int64_t work)
{
    /* In a forked child, libgomp would wait for the parent's threads. */
    if (ctx->forks > 0 || work < LEAST_SHARED_WORK)
        return 1;
    int most = ctx->settings.threads > 0 ? (int)ctx->settings.threads : omp_get_max_threads();
    return work < (int64_t)most * LEAST_WORK_A_THREAD ? 1 : most;
}

int wf_threads(const weft_context *ctx, int64_t work)
{
    int planned = wf_planned_threads(ctx, work);
    return planned > 1 && gathers(planned, work) ? planned : 1;
}

int wf_thread_number(void)
{
    return omp_get_thread_num();
}

#else

int wf_planned_threads(const weft_context *ctx, int64_t work)
{
    (void)ctx;
    (void)work;
    return 1;
}

int wf_threads(const weft_context *ctx, int64_t work)
{
    return wf_planned_threads(ctx, work);
}

int wf_thread_number(void)
{
    return 0;
}

#endif
