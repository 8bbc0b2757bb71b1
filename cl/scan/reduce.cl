/* A reduction. A subgroup has one chunk of the elements behind one output. Its members take the
 * chunk's steps in turn, and a tree in local memory joins their states. Where the reduced axis is
 * the fastest (ALONG), the members are neighbours; otherwise neighbours belong to neighbouring
 * outputs. Either way, neighbours read neighbouring addresses. `subgroup` is the number of members.
 *
 * A step is WIDTH elements, loaded as one pack. With several chunks, a launch leaves `partials`,
 * chunks by outputs, which the next launch takes as `earlier` in place of the elements. */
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

DEVICE state reduce_step(step_values v, long step)
{
    T x = cast(v.at[0]);
    state s = lift(x, step * WIDTH);
    UNROLL
    for (int j = 1; j < WIDTH; j++) {
        x = cast(v.at[j]);
        s = merge(s, lift(x, step * WIDTH + j));
    }
    return s;
}

DEVICE state reduce_elements(global const S *in, const element_layout *map, long step, long end,
                             int subgroup, long length)
{
    state s = no_elements();
    long whole = min(end, length / WIDTH);
    for (; step + (DEPTH - 1) * subgroup < whole; step += DEPTH * subgroup) {
        step_values v[DEPTH];
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            v[i] = load_step(in, map, step + i * subgroup);
        state batch = reduce_step(v[0], step);
        UNROLL
        for (int i = 1; i < DEPTH; i++)
            batch = merge(batch, reduce_step(v[i], step + i * subgroup));
        s = merge(s, batch);
    }
    for (; step < whole; step += subgroup)
        s = merge(s, reduce_step(load_step(in, map, step), step));
    for (long i = step * WIDTH; WIDTH > 1 && step < end && i < length; i++) {
        T x = cast(*address_of(in, map, i));
        s = merge(s, lift(x, i));
    }
    return s;
}

KERNEL(ITEMS)
void reduce(ARRAY(const S, in), ARRAY(result, out), output_layout output_map,
            element_layout element_map, long outputs, long length, long chunk_steps, int subgroup,
            wf_divisor groups_across, ARRAY(const uchar, earlier), ARRAY(uchar, partials))
{
    SHARED state states[ITEMS];
    int subgroups = ITEMS / subgroup;
    int member = ALONG ? ITEM % subgroup : ITEM / subgroups;
    long chunk = divide(GROUP, groups_across);
    long output = (GROUP - chunk * groups_across.value) * subgroups +
                  (ALONG ? ITEM / subgroup : ITEM % subgroups);
    long first = chunk * chunk_steps + member;
    long end = output < outputs ? (chunk + 1) * chunk_steps : 0;
    long offsets[2];
    output_layout_offsets(&output_map, output, offsets);

    state s = no_elements();
    if (!earlier_buffer)
        s = reduce_elements(START(in) + offsets[0], &element_map, first, end, subgroup, length);
    else
        for (long i = first; i < min(end, length); i += subgroup)
            s = merge(s, ((global const state *)START(earlier))[i * outputs + output]);

    for (int others = subgroup / 2; others > 0; others /= 2) {
        states[ITEM] = s;
        sync_group();
        if (member < others)
            s = merge(s, states[ITEM + others * (ALONG ? 1 : subgroups)]);
        sync_group();
    }
    if (member == 0 && output < outputs && partials_buffer)
        ((global state *)START(partials))[chunk * outputs + output] = s;
    else if (member == 0 && output < outputs)
        START(out)[offsets[1]] = conclude(s);
}
