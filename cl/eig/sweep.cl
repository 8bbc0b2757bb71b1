/* The launches of one round of the sweep that lib/eig/sweep.inc describes. */
#include "cl/eig/dialect.cl"

#define BULGES WF_CHAIN_BULGES(STEPS)
#define WINDOW (2 * STEPS)
#define LINES 1
/* A line stays in registers only if the loops over its rows are unrolled. */
#if NATIVE_LANES
#define UNROLL_ROWS UNROLL
#else
#define UNROLL_ROWS
#endif

#include "lib/eig/sweep.inc"

#define OPERANDS STACK(T, h), STACK(T, z), STACK(T, shifts), ARRAY(T, logs), wf_sweep_round r
#define LOG_OF(chain) ((global mirror *)START(logs) + (chain) * (BULGES * STEPS))

/* A group has a chain, and holds its window in local memory. The odd pitch spreads a row over the
 * banks. */
KERNEL(ITEMS)
void sweep_chase(OPERANDS)
{
    SHARED T window[WINDOW][WINDOW + 1];
    SHARED mirror now[BULGES];
    int chain = r.first_chain + GROUP;
    chase(r, chain, MATRIX(h, 0), MATRIX(shifts, 0), LOG_OF(chain), window, now);
}

/* A work-item has one line that crosses a chain's window, and local memory has the chain's log.
 * Each chain has `groups` for each part, from `first_part` on. */
KERNEL(LINE_ITEMS)
void sweep_replay(OPERANDS, int first_part, int groups)
{
    SHARED mirror log[BULGES * STEPS];
    int chain = r.first_chain + GROUP / groups % r.chains;
    UNROLL_BY_4
    for (int i = ITEM; i < BULGES * STEPS; i += LINE_ITEMS)
        log[i] = LOG_OF(chain)[i];
    sync_group();
    replay(r, chain, first_part + GROUP / groups / r.chains, GROUP % groups * LINE_ITEMS + ITEM,
           MATRIX(h, 0), MATRIX(z, 0), log);
}
