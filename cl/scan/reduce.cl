/* A reduction. A subgroup has one chunk of the elements behind one output. Its members take the
 * chunk's steps in turn, and a tree in local memory joins their states. Outputs that lie closer
 * together in memory than the steps do go to neighbouring work-items (reduce_plan), so that
 * neighbours always read neighbouring addresses.
 *
 * A step is WIDTH elements, loaded as one pack. With several chunks, a launch leaves `partials`,
 * chunks by outputs, which the next launch takes as `earlier` in place of the elements. */
#define BATCH (DEPTH * WIDTH)

#include "cl/scan/shared.h"
#include "cl/scan/state.cl"
#include "cl/shim/cast.cl"
#include "cl/shim/index.cl"

DEFINE_INDEX_MAP(output_layout, KEPT_RANK, 2)
DEFINE_INDEX_MAP(element_layout, REDUCED_RANK, 1)

typedef union {
#if WIDTH > 1
    uint4 bits;
#else
    S bits;
#endif
    S at[WIDTH];
} step_values;

DEVICE global const S *address_of(global const S *in, const element_layout *map, long index)
{
    long offset;
    element_layout_offsets(map, index, &offset);
    return in + offset;
}

DEVICE step_values load_step(global const S *in, const element_layout *map, long step)
{
    step_values v;
#if WIDTH > 1
    v.bits = *(global const uint4 *)address_of(in, map, step * WIDTH);
#else
    v.bits = *address_of(in, map, step);
#endif
    return v;
}

/* Up to DEPTH steps, `members` apart and less than `reach` from the first, in flight together. */
DEVICE state reduce_batch(global const S *in, const element_layout *map, long step, int members,
                          bool is_full, int reach)
{
    step_values v[DEPTH];
    int count = 0;
    UNROLL
    for (int i = 0; i < DEPTH; i++) {
        bool exists = i == 0 || is_full || i * members < reach;
        if (exists)
            v[i] = load_step(in, map, step + i * (long)members);
        count += exists ? WIDTH : 0;
    }
    T x[BATCH];
    UNROLL
    for (int i = 0; i < BATCH; i++) {
        if (i < count)
            x[i] = cast(v[i / WIDTH].at[i % WIDTH]);
        else
            x[i] = x[0];
    }
    return lift_batch(x, count, step * WIDTH, members * WIDTH);
}

DEVICE state reduce_elements(global const S *in, const element_layout *map, long step, long end,
                             int members, long length)
{
    state s = no_elements();
    long whole = min(end, length / WIDTH);
    NO_UNROLL
    for (; step + (DEPTH - 1) * members < whole; step += DEPTH * members)
        s = merge(s, reduce_batch(in, map, step, members, true, 0));
    if (step < whole)
        s = merge(s, reduce_batch(in, map, step, members, false, (int)(whole - step)));
    if (WIDTH == 1 || step >= end || whole == end || (int)(whole - step) % members != 0)
        return s;

    /* The last step is not a whole pack. */
    NO_UNROLL
    for (long i = whole * WIDTH; i < length; i++) {
        T x = cast(*address_of(in, map, i));
        s = merge(s, lift(x, i));
    }
    return s;
}

/* All that is no buffer, as one argument. */
typedef struct {
    reduce_plan plan;
    output_layout output_map;
    element_layout element_map;
    real divisor;
} reduce_arguments;

KERNEL(ITEMS)
void reduce(global const S *in, global result *out, global const uchar *earlier,
            global uchar *partials, reduce_arguments given)
{
    SHARED state states[ITEMS];
    const reduce_plan plan = given.plan;
    int side = plan.side.value, members = plan.members.value;
    int line = divide(ITEM, plan.side), stack = divide(line, plan.members);
    int member = line - stack * members;
    long chunk = divide(GROUP, plan.groups_across);
    long output = ((GROUP - chunk * plan.groups_across.value) * plan.stacks + stack) * side +
                  (ITEM - line * side);
    bool exists = stack < plan.stacks && output < plan.outputs;
    long first = chunk * plan.chunk_steps + member;
    long end = exists ? (chunk + 1) * plan.chunk_steps : 0;
    long offsets[2];
    output_layout_offsets(&given.output_map, output, offsets);

    state s = no_elements();
    if (!earlier)
        s = reduce_elements(in + plan.in_offset + offsets[0], &given.element_map, first, end,
                            members, plan.length);
    else
        for (long i = first; i < min(end, plan.length); i += members)
            s = merge(s, ((global const state *)earlier)[i * plan.outputs + output]);

    /* A level writes only the states that the next one reads, and none that it reads itself. */
    for (int left = members; left > 1; left -= left / 2) {
        int kept = left - left / 2;
        if (member >= kept && member < left)
            states[ITEM] = s;
        sync_group();
        if (exists && member < left / 2)
            s = merge(s, states[ITEM + kept * side]);
    }
    if (member == 0 && exists && partials)
        ((global state *)partials)[chunk * plan.outputs + output] = s;
    else if (member == 0 && exists)
        out[plan.out_offset + offsets[1]] = conclude(s, given.divisor);
}
