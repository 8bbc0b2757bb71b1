/* A reduction. A subgroup has one chunk of the elements behind one output. Its members take the
 * chunk's steps in turn, and a tree in local memory joins their states. Outputs that lie closer
 * together in memory than the steps do go to neighbouring work-items (reduce_plan), so that
 * neighbours always read neighbouring addresses.
 *
 * A step is WIDTH elements, loaded as one pack. With several chunks, a launch leaves `partials`,
 * chunks by outputs, which the next launch takes as `earlier` in place of the elements. */
#define BATCH (DEPTH * WIDTH)
#define IN_FLIGHT 2 /* partials */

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

/* Where the arrays allow it, integers have 32 bits. A short row has little else to compute. */
#if WIDE
typedef long number;
#define NOT_NEGATIVE(n) (n)
#else
typedef int number;
#define NOT_NEGATIVE(n) (REDUCED_RANK > 1 || KEPT_RANK > 1 ? (n)&0x7fffffff : (n))
#endif

DEVICE number offset_of(const element_layout *map, number index)
{
    long offset;
    element_layout_offsets(map, NOT_NEGATIVE(index), &offset);
    return (number)offset;
}

/* DEPTH steps, `members` apart, in flight together. Unless the batch is full, those from `end` on
 * repeat the first. */
DEVICE state reduce_batch(global const S *in, const element_layout *map, number step, int members,
                          bool is_full, number end)
{
    step_values v[DEPTH];
    int count = 0;
    UNROLL
    for (int i = 0; i < DEPTH; i++) {
        bool exists = i == 0 || is_full || step + i * members < end;
        global const S *address = in + offset_of(map, (exists ? step + i * members : step) * WIDTH);
#if WIDTH > 1
        v[i].bits = *(global const uint4 *)address;
#else
        v[i].bits = *address;
#endif
        count += exists ? WIDTH : 0;
    }
    T x[BATCH];
    UNROLL
    for (int i = 0; i < BATCH; i++)
        x[i] = cast(v[i / WIDTH].at[i % WIDTH]);
    return lift_batch(x, count, step * WIDTH, members * WIDTH);
}

DEVICE state reduce_elements(global const S *in, const element_layout *map, number step, number end,
                             int members, number length)
{
    state s = no_elements();
    number whole = min(end, length / WIDTH);
    NO_UNROLL
    for (; step + (DEPTH - 1) * members < whole; step += DEPTH * members)
        s = merge(s, reduce_batch(in, map, step, members, true, 0));
    if (step < whole)
        s = merge(s, reduce_batch(in, map, step, members, false, whole));
    if (WIDTH == 1 || length % WIDTH == 0 || step >= end || whole == end ||
        (int)(whole - step) % members != 0)
        return s;

    /* The last step is not a whole pack. */
    NO_UNROLL
    for (number i = whole * WIDTH; i < length; i++) {
        T x = cast(in[offset_of(map, i)]);
        s = merge(s, lift(x, i));
    }
    return s;
}

DEVICE state reduce_partials(global const state *partials, number outputs, number chunk, number end,
                             int members)
{
    state s = no_elements();
    NO_UNROLL
    for (; chunk < end; chunk += IN_FLIGHT * members) {
        state loaded[IN_FLIGHT];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            loaded[i] = partials[min(chunk + i * members, end - 1) * outputs];
        UNROLL
        for (int i = 0; i < IN_FLIGHT; i++)
            if (chunk + i * members < end)
                s = merge(s, loaded[i]);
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
    number chunk = divide(GROUP, plan.groups_across), outputs = (number)plan.outputs;
    number output =
        ((GROUP - chunk * (number)plan.groups_across.value) * plan.stacks + stack) * side +
        (ITEM - line * side);
    bool exists = stack < plan.stacks && output < outputs;
    number first = chunk * (number)plan.chunk_steps + member;
    number end = exists ? (chunk + 1) * (number)plan.chunk_steps : 0;
    long offsets[2];
    output_layout_offsets(&given.output_map, NOT_NEGATIVE(output), offsets);
    in += plan.in_offset + (number)offsets[0];
    SETTLE_POINTER(in);

    state s =
        earlier ? reduce_partials((global const state *)earlier + output, outputs, first,
                                  min(end, (number)plan.length), members)
                : reduce_elements(in, &given.element_map, first, end, members, (number)plan.length);

    /* A level writes only the states that the next one reads, and none that it reads itself. */
    NO_UNROLL
    for (int left = members; left > 1; left = (left + 1) >> 1) {
        int kept = (left + 1) >> 1;
        if (member >= kept && member < left)
            states[ITEM] = s;
        sync_group();
        if (exists && member + kept < left)
            s = merge(s, states[ITEM + kept * side]);
    }
    if (member == 0 && exists && partials)
        ((global state *)partials)[chunk * outputs + output] = s;
    else if (member == 0 && exists)
        out[plan.out_offset + (number)offsets[1]] = conclude(s, given.divisor);
}
