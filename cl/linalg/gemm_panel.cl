/* An operand's way from global into local memory, for gemm_tiles.cl.
 *
 * A panel is `lines` rows of a, or columns of b, by DEPTH steps of the sum. An element's address is
 * its line's offset plus its step's, so any index map costs the same. Each work-item copies one
 * step, or one run of steps, of several lines: it keeps those lines' offsets, and works out one
 * offset along the depth for each panel. */
#include "cl/linalg/gemm_index.cl"
#include "cl/shim/async.cl"

/* Local memory keeps the operand's own order, so that 16 bytes can move at once, except that plain
 * arithmetic always reads along the lines. A fragment takes a few elements from each of several
 * lines or steps. Each pitch has a pad, of whole packs, so that those start in different banks. */
#define DEPTH_FIRST(order) ((order) == WF_ALONG_DEPTH && MMA_KIND != MMA_PLAIN)
#define LINE_PITCH (DEPTH + (OPERAND_BYTES == 2 ? 8 : 4))
#define STEP_PITCH(lines, order)                                                                   \
    (((order) == WF_WOVEN ? ((lines) + (lines) / WF_WEAVE + 15) / 16 * 16 : (lines)) +             \
     (MMA_KIND == MMA_PLAIN ? 16 : 32) / OPERAND_BYTES)
#define PANEL_SIZE(lines, order)                                                                   \
    (DEPTH_FIRST(order) ? (lines)*LINE_PITCH : DEPTH * STEP_PITCH(lines, order))

/* Lines that the group covers with one copy each, and the copies that a panel then takes. */
#define LINES_AT_ONCE(run) (ITEMS / DEPTH * (run))
#define COPIES(lines, run) (((lines) + LINES_AT_ONCE(run) - 1) / LINES_AT_ONCE(run))

/* Constants, all of which the compiler folds. `run` elements move in one copy. */
typedef struct {
    int lines, order, run, cached;
} panel;

/* Neighbouring work-items copy woven lines that are WEAVE apart, so a gap after every WEAVE lines
 * keeps their writes in different banks. */
DEVICE int place_in(panel p, int line, int step)
{
    if (DEPTH_FIRST(p.order))
        return line * LINE_PITCH + step;
    return step * STEP_PITCH(p.lines, p.order) + line +
           (p.order == WF_WOVEN ? (uint)line / WF_WEAVE : 0);
}

DEVICE int own_step(panel p)
{
    return p.order == WF_ALONG_DEPTH ? (uint)ITEM % (DEPTH / p.run) * p.run
                                     : (uint)ITEM / (ITEMS / DEPTH);
}

/* Counts the lines in the order of their addresses. It may pass the end in the last copy. */
DEVICE uint own_slot(panel p, int copy)
{
    uint first = p.order == WF_ALONG_DEPTH ? (uint)ITEM / (DEPTH / p.run)
                                           : (uint)ITEM % (ITEMS / DEPTH) * p.run;
    return first + copy * LINES_AT_ONCE(p.run);
}

DEVICE bool has_copy(panel p, int copy)
{
    return (copy + 1) * LINES_AT_ONCE(p.run) <= p.lines || own_slot(p, copy) < p.lines;
}

DEVICE int own_line(panel p, int copy)
{
    uint slot = own_slot(p, copy), strands = p.lines / WF_WEAVE;
    return p.order == WF_WOVEN ? slot % strands * WF_WEAVE + slot / strands : slot;
}

DEVICE void keep_offsets(panel p, local const offset *of_lines, offset *kept)
{
    UNROLL
    for (int copy = 0; copy < COPIES(p.lines, p.run); copy++)
        kept[copy] = has_copy(p, copy) ? of_lines[own_line(p, copy)] : 0;
}

/* Starts one of `parts` of the work-item's copies. `from` is its step in line 0. Past the end of
 * the sum, zeros arrive. Without asynchronous copies, the first part loads them all, and they are
 * `held` in registers until the last. */
DEVICE void start_copies(panel p, local operand *to, global const operand *from, const offset *kept,
                         uint4 *held, bool in_sum, int part, int parts)
{
#if !COPIES_ASYNC
    UNROLL
    for (int copy = 0; copy < COPIES(p.lines, p.run); copy++)
        if (part == 0)
            held[copy] =
                fetch_bits(from + kept[copy], p.run * OPERAND_BYTES, in_sum && has_copy(p, copy));
    UNROLL
    for (int copy = 0; copy < COPIES(p.lines, p.run); copy++)
        if (part == parts - 1 && has_copy(p, copy))
            land_bits(to + place_in(p, own_line(p, copy), own_step(p)), p.run * OPERAND_BYTES,
                      held[copy]);
#else
    SETTLE_POINTER(from);
    UNROLL
    for (int copy = 0; copy < COPIES(p.lines, p.run); copy++) {
        if (copy * parts / COPIES(p.lines, p.run) != part || !has_copy(p, copy))
            continue;
        offset along = kept[copy];
        SETTLE_OFFSET(along);
        local operand *place = to + place_in(p, own_line(p, copy), own_step(p));
        if (p.run * OPERAND_BYTES == 16 && p.cached)
            copy_async_cached_16(place, from + along, in_sum);
        else if (p.run * OPERAND_BYTES == 16)
            copy_async_16(place, from + along, in_sum);
        else if (OPERAND_BYTES == 8)
            copy_async_8(place, from + along, in_sum);
        else if (OPERAND_BYTES == 4)
            copy_async_4(place, from + along, in_sum);
        else
            *(local ushort *)place = in_sum ? *(global const ushort *)(from + along) : 0;
    }
#endif
}
