/* A ring of STAGES stages in local memory, which a group of ITEMS fills with async copies while it
 * reads older ones. The kernel fills PIPELINE_LEAD stages, and then one more for each that it
 * reads.
 *
 *     SHARED ulong marks[PIPELINE_MARKS];
 *     pipeline r = pipeline_open(marks);  sync_group();
 *     pipeline_claim(&r);  ...copy into stage r.filling...  pipeline_publish(&r);
 *     pipeline_start(&r);  ...read stage r.reading...       pipeline_advance(&r);
 *
 * Each turn is a barrier, unless the variant sets LOOSE and the device has split barriers. Warps
 * may then drift a stage apart, and one computes while another waits. That takes four stages or
 * more, and orders only async copies, not ordinary stores. */
#include "cl/shim/async.cl"

#define PIPELINE_LOOSE (LOOSE && PTX_ARCH >= 90)
#define PIPELINE_LEAD (STAGES - 1 - PIPELINE_LOOSE)
#define PIPELINE_MARKS (2 * STAGES)

#if STAGES < (LOOSE ? 4 : 2)
#error "a pipeline needs two stages, and a loose one four"
#endif

typedef struct {
    int reading, filling;
    uint read_lap, fill_lap; /* 0 or 1, which flips each time round the ring */
    uint full, empty;        /* the addresses of a barrier for each stage */
} pipeline;

DEVICE void step_round(int *stage, uint *lap)
{
    if (++*stage == STAGES) {
        *stage = 0;
        *lap ^= 1;
    }
}

#if PIPELINE_LOOSE

DEVICE void await_lap(uint barriers, int stage, uint lap)
{
    asm volatile("{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;"
                 "@!done bra again; }" ::"r"(barriers + 8 * stage),
                 "r"(lap)
                 : "memory");
}

#endif

/* A new barrier counts the lap before its first as complete, so every stage starts empty. */
DEVICE pipeline pipeline_open(local ulong *marks)
{
    pipeline r = {0, 0, 0, 1, 0, 0};
#if PIPELINE_LOOSE
    r.full = local_address(marks);
    r.empty = local_address(marks + STAGES);
    if (ITEM < PIPELINE_MARKS)
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(r.full + 8 * ITEM), "n"(ITEMS)
                     : "memory");
#endif
    return r;
}

/* Waits until every warp has left the stage to be filled. */
DEVICE void pipeline_claim(const pipeline *r)
{
#if PIPELINE_LOOSE
    await_lap(r->empty, r->filling, r->fill_lap);
#endif
}

/* The work-item has started all of its copies into the stage. */
DEVICE void pipeline_publish(pipeline *r)
{
#if PIPELINE_LOOSE
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(r->full + 8 * r->filling)
                 : "memory");
#endif
    commit_copies();
    step_round(&r->filling, &r->fill_lap);
}

/* Waits for the stage to be read. */
DEVICE void pipeline_start(const pipeline *r)
{
#if PIPELINE_LOOSE
    await_lap(r->full, r->reading, r->read_lap);
#else
    /* A work-item can wait only for its own copies. The barrier covers the others', and shows that
     * all have left the stage before. */
    wait_for_copies(PIPELINE_LEAD - 1);
    sync_group();
#endif
}

/* Leaves the stage that was read, and waits for the next. */
DEVICE void pipeline_advance(pipeline *r)
{
#if PIPELINE_LOOSE
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(r->empty + 8 * r->reading) : "memory");
#endif
    step_round(&r->reading, &r->read_lap);
    pipeline_start(r);
}
