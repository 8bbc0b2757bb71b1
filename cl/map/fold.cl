/* One pass of a user's reduction or scan (fold_pass in lib/map/problem.h), which never changes the
 * order of the operands.
 *
 * A subgroup of up to MAX_SUBGROUP neighbouring lanes goes through one piece of a row. At each step
 * it loads DEPTH slabs, in each of which a lane owns a run of WIDTH elements. A lane folds its run
 * in registers, and the subgroup scans those totals by shuffles. */
#include "cl/map/operands.cl"
#include "cl/map/shared.h"
#include "cl/shim/lanes.cl"

DEFINE_INDEX_MAP(row_layout, KEPT_RANK, STRIDED)
DEFINE_INDEX_MAP(element_layout, FOLDED_RANK, STRIDED)

typedef struct {
    operands operands;
    row_layout row_map;
    element_layout element_map;
    fold_extents sizes;
} job;

#define COMBINE(left, right) wf_combine(&fixed, left, right)

DEVICE wf_state shuffle_state(lane_scratch lanes, wf_state state, int lane)
{
    union {
        wf_state state;
        int words[(sizeof(wf_state) + 3) / 4];
    } split;
    split.words[sizeof split.words / 4 - 1] = 0;
    split.state = state;
    UNROLL
    for (int i = 0; i < (int)sizeof split.words / 4; i++)
        split.words[i] = shuffle_int(lanes, split.words[i], lane);
    return split.state;
}

/* Where a row's elements or states lie. */
typedef struct {
    long offsets[STRIDED];
    global wf_state *states;
    long state_step;
} row;

DEVICE void locate(const job *p, const row *r, long at, long *offsets)
{
    element_layout_offsets(&p->element_map, at, offsets);
    UNROLL
    for (int k = 0; k < STRIDED; k++)
        offsets[k] += r->offsets[k];
}

/* `width` is WIDTH or 1, here and below. */
DEVICE void lift_run(POINTERS const job *p, const row *r, long at, int width, wf_state *run)
{
    long offsets[STRIDED];
    wf_values values[WIDTH];
    locate(p, r, at, offsets);
    load_run(WITH_POINTERS & p->operands, offsets, width, values);
    EACH_OF_RUN run[j] = wf_lift(&values[j]);
}

DEVICE void conclude_run(POINTERS const job *p, const row *r, long at, int width,
                         const wf_state *run)
{
    long offsets[STRIDED];
    wf_values values[WIDTH];
    locate(p, r, at, offsets);
    EACH_OF_RUN wf_conclude(&values[j], run[j]);
    store_run(WITH_POINTERS & p->operands, offsets, width, values);
}

/* A lane's runs of one step, which starts at `at`. What lies past `end` is left as it is. */
DEVICE void read_step(POINTERS const job *p, const row *r, bool of_states, long at, int slab,
                      long end, wf_state runs[DEPTH][WIDTH])
{
    if (!of_states && at + (DEPTH - 1) * slab + WIDTH <= end) {
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            lift_run(WITH_POINTERS p, r, at + i * slab, WIDTH, runs[i]);
        return;
    }
    UNROLL
    for (int i = 0; i < DEPTH * WIDTH; i++) {
        long place = at + i / WIDTH * slab + i % WIDTH;
        if (place < end && of_states)
            runs[i / WIDTH][i % WIDTH] = r->states[place * r->state_step];
        else if (place < end)
            lift_run(WITH_POINTERS p, r, place, 1, &runs[i / WIDTH][i % WIDTH]);
    }
}

DEVICE void write_run(POINTERS const job *p, const row *r, bool of_states, long at, long end,
                      const wf_state *run)
{
    if (!of_states && at + WIDTH <= end) {
        conclude_run(WITH_POINTERS p, r, at, WIDTH, run);
        return;
    }
    UNROLL
    for (int j = 0; j < WIDTH; j++)
        if (at + j < end && of_states)
            r->states[(at + j) * r->state_step] = run[j];
        else if (at + j < end)
            conclude_run(WITH_POINTERS p, r, at + j, 1, &run[j]);
}

DEVICE void fold_piece(POINTERS global wf_state *states, global wf_state *totals,
                       global const wf_state *carries, const job *p, bool of_states,
                       lane_scratch lanes)
{
    int subgroup = MAX_SUBGROUP > 1 ? (int)p->sizes.subgroup : 1;
    int member = ITEM & (subgroup - 1);
    long task = ((long)GROUP * ITEMS + ITEM) >> popcount(subgroup - 1);
    bool exists = task < p->sizes.rows * p->sizes.pieces;
    long number = ALONG ? task / p->sizes.pieces : task % p->sizes.rows;
    long first = (ALONG ? task % p->sizes.pieces : task / p->sizes.rows) * p->sizes.piece_length;
    long end = exists ? min(first + p->sizes.piece_length, p->sizes.length) : 0;
    row r;
    row_layout_offsets(&p->row_map, number, r.offsets);
    r.states = states + (ALONG ? number * p->sizes.length : number);
    r.state_step = ALONG ? 1 : p->sizes.rows;

    wf_values fixed;
    set_constants(&p->operands, &fixed);
    const wf_state identity = wf_identity(&fixed);
    /* Apart from the carry, which would swallow small terms one by one. */
    wf_state running = identity;
    wf_state carry = identity;
    if (SCANS && exists && p->sizes.carries)
        carry = carries[task];

    int slab = subgroup * WIDTH;
    NO_UNROLL
    for (long done = 0; done < min(p->sizes.piece_length, p->sizes.length); done += DEPTH * slab) {
        long at = first + done + member * WIDTH;
        wf_state runs[DEPTH][WIDTH];
        UNROLL
        for (int i = 0; i < DEPTH * WIDTH; i++)
            runs[i / WIDTH][i % WIDTH] = identity;
        read_step(WITH_POINTERS p, &r, of_states, at, slab, end, runs);
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            wf_state *run = runs[i];
            UNROLL
            for (int j = 1; j < WIDTH; j++)
                run[j] = COMBINE(run[j - 1], run[j]);
            wf_state so_far = run[WIDTH - 1];
            UNROLL
            for (int step = 1; step < MAX_SUBGROUP; step *= 2) {
                wf_state earlier = shuffle_state(lanes, so_far, LANE - step);
                if (member >= step)
                    so_far = COMBINE(earlier, so_far);
            }
#if SCANS
            wf_state before = MAX_SUBGROUP > 1 ? shuffle_state(lanes, so_far, LANE - 1) : identity;
            before = COMBINE(carry, member > 0 ? COMBINE(running, before) : running);
            bool exclusive = of_states || p->sizes.exclusive;
            UNROLL
            for (int j = WIDTH - 1; j > 0; j--)
                run[j] = COMBINE(before, exclusive ? run[j - 1] : run[j]);
            run[0] = exclusive ? before : COMBINE(before, run[0]);
            if (!p->sizes.totals)
                write_run(WITH_POINTERS p, &r, of_states, at + i * slab, end, run);
            if (MAX_SUBGROUP > 1)
                so_far = shuffle_state(lanes, so_far, LANE | (subgroup - 1));
#endif
            running = COMBINE(running, so_far);
        }
    }
    if (exists && member == subgroup - 1 && p->sizes.totals)
        totals[task] = running;
    else if (exists && member == subgroup - 1 && !SCANS)
        conclude_run(WITH_POINTERS p, &r, 0, 1, &running);
}

#define DEFINE_KERNEL(name, of_states)                                                             \
    KERNEL(ITEMS)                                                                                  \
    void name(POINTERS global wf_state *states, global wf_state *totals,                           \
              global const wf_state *carries, job p)                                               \
    {                                                                                              \
        LANE_SCRATCH(ITEMS);                                                                       \
        fold_piece(WITH_POINTERS states, totals, carries, &p, of_states, lanes);                   \
    }
DEFINE_KERNEL(fold_elements, false)
DEFINE_KERNEL(fold_states, true)
