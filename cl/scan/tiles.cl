/* A scan of rows laid end to end, in which each row is a segment. A group brings a tile into local
 * memory, where it waits without holding registers, so that many tiles are in flight. A work-item
 * owns RUN consecutive elements: PACKS packs, an odd number, which spreads them over the banks. It
 * combines its run, learns what precedes it, and then scans the run in place.
 *
 * What precedes the tile comes from look-back or, over two launches, from a scan of the tiles'
 * totals: the first launch has `totals`, and the second `carries`. */
#include "cl/scan/flags.cl"
#include "cl/scan/look_back.cl"
#include "cl/shim/async.cl"
#include "cl/shim/index.cl"

#define RUN (PACKS * PACK)
#define TILE (ITEMS * RUN)
#define WARPS (ITEMS / LANES)
#define SEGMENTED (HAS_HEADS | HAS_ROWS)

DEFINE_INDEX_MAP(layout, RANK, 3)
#define OF_IN 0
#define OF_OUT 1
#define OF_HEADS 2

/* The elements of some span since its last head, combined; and whether it has a head. */
typedef struct {
    T value;
    int closed;
} span;

DEVICE span join(span earlier, span later)
{
    if (!SEGMENTED || !later.closed)
        later.value = combine(earlier.value, later.value);
    later.closed |= earlier.closed;
    return later;
}

DEVICE span shuffle_span(lane_scratch lanes, span s, int lane)
{
    s.value = shuffle_T(lanes, s.value, lane);
    s.closed = SEGMENTED ? shuffle_int(lanes, s.closed, lane) : 0;
    return s;
}

DEVICE long offset_of(const layout *map, long index, int array)
{
    long offsets[3];
    layout_offsets(map, index, offsets);
    return offsets[array];
}

/* Elements past the end arrive as zeros, and reach no result. */
DEVICE void load_tile(local T *tile, global const T *in, const layout *map, long first, int count)
{
    if (PACKED && count == TILE) {
        UNROLL
        for (int i = 0; i < PACKS; i++) {
            int at = (i * ITEMS + ITEM) * PACK;
            copy_async_16(tile + at, in + offset_of(map, first + at, OF_IN), true);
        }
    } else {
        for (int at = ITEM; at < TILE; at += ITEMS)
            copy_async_element(tile + at, in + offset_of(map, first + min(at, count - 1), OF_IN),
                               at < count);
    }
    commit_copies();
}

DEVICE void store_tile(local const T *tile, global T *out, const layout *map, long first, int count)
{
    if (PACKED && count == TILE) {
        UNROLL
        for (int i = 0; i < PACKS; i++) {
            int at = (i * ITEMS + ITEM) * PACK;
            store_pack(out + offset_of(map, first + at, OF_OUT), load_local_pack(tile + at));
        }
    } else {
        for (int at = ITEM; at < count; at += ITEMS)
            out[offset_of(map, first + at, OF_OUT)] = tile[at];
    }
}

/* A bit for each element of the run at `first` that starts a segment. */
DEVICE ulong find_heads(global const uchar *heads, const layout *map, long first, long length,
                        long size)
{
    ulong mask = 0;
    long column = HAS_ROWS ? first % length : first;
    for (int i = 0; SEGMENTED && i < RUN && first + i < size; i++) {
        bool head = column == 0 || (HAS_HEADS && heads[offset_of(map, first + i, OF_HEADS)]);
        mask |= (ulong)head << i;
        column = column + 1 == length ? 0 : column + 1;
    }
    return mask;
}

/* The faster way for a full tile whose flags lie side by side: the group brings them into local
 * memory as bits, and after a barrier each work-item cuts out those of its run. */
DEVICE void load_heads(local ushort *bits, global const uchar *heads)
{
    UNROLL
    for (int i = 0; i < (RUN + 15) / 16; i++)
        if (i * ITEMS + ITEM < TILE / 16)
            bits[i * ITEMS + ITEM] = load_16_flags(heads + (i * ITEMS + ITEM) * 16);
}

DEVICE ulong heads_of_run(local const ushort *bits)
{
    int first = ITEM * RUN / 16;
    int skipped = ITEM * RUN % 16;
    ulong mask = bits[first] >> skipped;
    UNROLL
    for (int i = 1; i <= (RUN + 14) / 16; i++)
        if (16 * i - skipped < RUN)
            mask |= (ulong)bits[first + i] << (16 * i - skipped);
    return mask & (((ulong)1 << RUN) - 1);
}

/* Returns a run's elements since its last head, combined. If `writes`, it replaces the run by its
 * scan from `carry`, which is kept apart as it would swallow small terms one by one. */
DEVICE T sweep(local T *run, ulong mask, T carry, bool writes, bool exclusive)
{
    T running = IDENTITY;
    UNROLL
    for (int i = 0; i < PACKS; i++) {
        pack p = load_local_pack(run + i * PACK);
        UNROLL
        for (int j = 0; j < PACK; j++) {
            if (SEGMENTED && mask >> (i * PACK + j) & 1)
                carry = running = IDENTITY;
            T before = running;
            running = combine(before, p.at[j]);
            p.at[j] = combine(carry, exclusive ? before : running);
        }
        if (writes)
            store_local_pack(run + i * PACK, p);
    }
    return running;
}

/* Brings the tile that starts at `first` into the cache, so that its group will not wait for memory
 * and hold up the look-back of all that follow. */
DEVICE void prefetch_tile(global const T *in, const layout *map, long first, long size)
{
    for (int at = ITEM * (128 / T_BYTES); at < TILE && first + at < size;
         at += ITEMS * (128 / T_BYTES))
        prefetch_line(in + offset_of(map, first + at, OF_IN));
}

#if LOOKS_BACK && !NATIVE_LANES
/* What an earlier tile posts. On a device that may stop a group while another waits for it, a
 * work-item gives up after PATIENCE looks, and totals that tile itself (Smith, Levien and Owens,
 * 2025). */
DEVICE sighting await_tile(mailbox_slots slots, uint stamp, int number, global const T *in,
                           global const uchar *heads, const layout *map, long length, long size)
{
    sighting seen = {IDENTITY, number < 0 ? COMPLETE : PENDING};
    for (int looks = 0; seen.state == PENDING && (!GIVES_UP || looks < PATIENCE); looks += GIVES_UP)
        seen.state = inspect(slots, number, stamp, &seen.value);
    if (!GIVES_UP || seen.state != PENDING)
        return seen;

    span total = {IDENTITY, 0};
    NO_UNROLL
    for (long first = (long)number * TILE; first < (number + 1L) * TILE; first += RUN) {
        ulong mask = find_heads(heads, map, first, length, size);
        span run = {IDENTITY, 0};
        UNROLL_BY_4
        for (int i = 0; i < RUN; i++) {
            span element = {in[offset_of(map, first + i, OF_IN)], (int)(mask >> i & 1)};
            run = join(run, element);
        }
        total = join(total, run);
    }
    seen.value = total.value;
    seen.state = total.closed ? COMPLETE : PARTIAL;
    return seen;
}
#endif

KERNEL(ITEMS)
void scan_tiles(ARRAY(const T, in), ARRAY(T, out), ARRAY(const uchar, heads), layout map,
                long length, long size, int exclusive,
#if LOOKS_BACK
                MAILBOX)
#else
                ARRAY(T, totals), ARRAY(uchar, closings), ARRAY(const T, carries))
#endif
{
    SHARED T tile[TILE] ALIGNED;
    SHARED ushort head_bits[HEADS_PACKED ? TILE / 16 : 1];
    SHARED span of_warp[WARPS + 1]; /* and last, what precedes the tile */
    LANE_SCRATCH(ITEMS);

#if LOOKS_BACK
    /* A ticket, not GROUP: a tile may wait only for tiles that have started. */
    SHARED volatile int ticket;
    if (AHEAD > 0)
        prefetch_tile(START(in), &map, (long)(GROUP + AHEAD) * TILE, size);
    long heads_ahead = (long)(GROUP + AHEAD) * TILE + ITEM * 128;
    if (AHEAD > 0 && HEADS_PACKED && ITEM * 128 < TILE && heads_ahead < size)
        prefetch_line(START(heads) + heads_ahead);
    if (ITEM == 0)
        ticket = take_ticket(START(mailbox));
    sync_group();
    int number = ticket;
#else
    int number = GROUP;
#endif
    long first = (long)number * TILE;
    int count = (int)min(size - first, (long)TILE);
    load_tile(tile, START(in), &map, first, count);
    bool as_bits = HEADS_PACKED && count == TILE;
    ulong mask = 0;
    if (as_bits)
        load_heads(head_bits, START(heads) + first);
    else
        mask = find_heads(START(heads), &map, first + ITEM * RUN, length, size);
    wait_for_copies(0);
    sync_group();
    if (as_bits)
        mask = heads_of_run(head_bits) | (first + ITEM == 0);

    span nothing = {IDENTITY, 0};
    span so_far = {sweep(tile + ITEM * RUN, mask, IDENTITY, false, false), mask != 0};
    for (int step = 1; step < LANES; step *= 2) {
        span earlier = shuffle_span(lanes, so_far, LANE - step);
        if (LANE >= step)
            so_far = join(earlier, so_far);
    }
    if (LANE == LANES - 1)
        of_warp[WARP] = so_far;
    span in_warp = shuffle_span(lanes, so_far, LANE - 1);
    sync_group();
    span before = nothing;
    span total = nothing;
    for (int w = 0; w < WARPS; w++) {
        if (w == WARP)
            before = total;
        total = join(total, of_warp[w]);
    }
    if (LANE > 0)
        before = join(before, in_warp);

#if LOOKS_BACK
    bool complete = number == 0 || total.closed;
    if (ITEM == 0)
        publish(MAILBOX_SLOTS, number, stamp + (complete ? COMPLETE : PARTIAL), total.value);
    T prefix = IDENTITY;
#if NATIVE_LANES
    if (ITEM < LANES && number > 0)
        prefix = look_back(lanes, MAILBOX_SLOTS, number, stamp);
#else
    SHARED sighting window[WINDOW];
    for (int next = number - 1; next >= 0; next -= WINDOW) {
        sighting own = await_tile(MAILBOX_SLOTS, stamp, ITEM < WINDOW ? next - ITEM : -1, START(in),
                                  START(heads), &map, length, size);
        next = take_in(own, window, &prefix) ? 0 : next;
    }
#endif
    if (ITEM == 0 && !complete)
        publish(MAILBOX_SLOTS, number, stamp + COMPLETE, combine(prefix, total.value));
    if (ITEM == 0)
        of_warp[WARPS].value = prefix;
#else
    if (ITEM == 0 && totals_buffer) {
        START(totals)[number] = total.value;
        START(closings)[number] = total.closed;
    }
    if (ITEM == 0)
        of_warp[WARPS].value = carries_buffer && number > 0 ? START(carries)[number - 1] : IDENTITY;
    count = totals_buffer ? 0 : count;
#endif
    sync_group();
    span carried = {of_warp[WARPS].value, 0};
    if (count > 0)
        sweep(tile + ITEM * RUN, mask, join(carried, before).value, true, exclusive);
    sync_group(); /* the tile leaves in the order of its addresses, not by runs */
    store_tile(tile, START(out), &map, first, count);
}
