/* One pass of a radix sort. A group brings a tile of keys and values into local memory and leaves
 * them there: it sorts only their 16-bit positions, and writes the tile out through those. A warp
 * owns RUN * LANES consecutive keys and a counter for each digit, and work-item d looks after digit
 * d. Where a digit's keys go comes from look-back (Adinets and Merrill, "Onesweep", 2022), or from
 * a scan of every tile's counts.
 *
 * Keys with one digit must keep their order. rank_by_matching makes sure of that. With EAGER, each
 * key first just takes a slot with an atomic add, which is several times cheaper, and stable where
 * the hardware serves a warp's lanes in order. No manual promises that, so the order is checked as
 * the tile is written, and a tile that fails is ranked and written again. */
#include "cl/scan/group_sum.cl"
#include "cl/shim/async.cl"
#include "cl/shim/board.cl"
#include "cl/sort/order.cl"
#include "cl/sort/values.cl"

#define TILE (ITEMS * RUN)
#define WARPS (ITEMS / LANES)
#define OWN(round) ((WARP * RUN + (round)) * LANES + LANE)

#if NATIVE_LANES
#define EACH_ROUND UNROLL
#else
#define EACH_ROUND NO_UNROLL
#endif

typedef struct {
    local T *keys;
    local V *values;
    local uint *slots;     /* of this warp, for each digit: a count, and then the next free slot */
    local ushort *sources; /* for each slot of the sorted tile, the position of its key */
    local ushort *firsts;  /* each digit's first slot */
    local long *targets;   /* for each digit, what turns a slot into an index of the output */
    int count, shift;
    ordering order;
} tile;

#define DEFINE_LOAD(name, type)                                                                    \
    DEVICE void name(local type *to, global const type *from, int count, long ahead)               \
    {                                                                                              \
        const int pack = 16 / sizeof(type);                                                        \
        if (count == TILE && (size_t)from % 16 == 0)                                               \
            for (int at = ITEM * pack; at < TILE; at += ITEMS * pack)                              \
                copy_async_16(to + at, from + at, true);                                           \
        else                                                                                       \
            for (int at = ITEM; at < count; at += ITEMS)                                           \
                to[at] = from[at];                                                                 \
        for (int at = ITEM * 8 * pack; ahead > 0 && at < TILE; at += ITEMS * 8 * pack)             \
            prefetch_line(from + ahead + at);                                                      \
    }
DEFINE_LOAD(load_keys, T)
DEFINE_LOAD(load_values, V)

DEVICE int digit_at(const tile *t, int position)
{
    return digit_of(t->keys[position], t->order, t->shift);
}

/* Counts the keys, or with `ranks` gives each the slot that it draws. `whole` is a constant that
 * frees a full tile from bounds checks. */
DEVICE void tally(const tile *t, bool whole, bool ranks)
{
    EACH_ROUND
    for (int round = 0; round < RUN; round++)
        if (whole || OWN(round) < t->count) {
            uint slot = atomic_add(&t->slots[digit_at(t, OWN(round))], 1u);
            if (ranks)
                t->sources[slot] = OWN(round);
        }
}

/* A key's slot follows those of the lower lanes with its digit; the highest moves the counter on.
 * Lanes past the end of the tile come last of all, so they disturb no other. */
DEVICE void rank_by_matching(lane_scratch lanes, const tile *t)
{
    NO_UNROLL
    for (int round = 0; round < RUN; round++) {
        bool inside = OWN(round) < t->count;
        int digit = inside ? digit_at(t, OWN(round)) : DIGITS - 1;
        uint slot = t->slots[digit];
        lane_mask peers = match_bits(lanes, digit, DIGIT_BITS);
        slot += count_lanes(peers & (((lane_mask)1 << LANE) - 1));
        sync_lanes();
        if (inside)
            t->sources[slot] = OWN(round);
        if (peers >> LANE == 1)
            t->slots[digit] = slot + 1;
        sync_lanes();
    }
}

/* Returns whether two keys with one digit have changed places, if it `checks`. */
DEVICE bool store_tile(const tile *t, bool whole, bool checks, global T *keys, global V *values,
                       bool has_values, long column)
{
    bool swapped = false;
    EACH_ROUND
    for (int round = 0; round < RUN; round++) {
        int slot = round * ITEMS + ITEM;
        if (!whole && slot >= t->count)
            break;
        int position = t->sources[slot];
        T key = t->keys[position];
        int digit = digit_of(key, t->order, t->shift);
        long target = t->targets[digit] + slot;
        keys[target] = key;
        if (VALUE_BYTES > 0)
            values[target] = has_values ? t->values[position] : column_as_value(column + position);
        if (checks)
            swapped |= (t->sources[max(slot - 1, 0)] > position) & (t->firsts[digit] != slot);
    }
    return swapped;
}

#if LOOKS_BACK
DEFINE_POSTING(count, uint)
#define PARTIAL 0
#define COMPLETE 1

/* One digit's keys in the `reach` tiles before that of `slot`, read WINDOW tiles at a time. */
DEVICE uint look_back(board_slots slot, int reach, uint stamp)
{
    uint sum = 0;
    for (int back = 1;; back += WINDOW) {
        uint tags[WINDOW], counts[WINDOW];
        UNROLL
        for (int i = 0; i < WINDOW; i++)
            tags[i] = peek_count(slot - min(back + i, reach) * DIGITS, &counts[i]);
        UNROLL
        for (int i = 0; i < WINDOW; i++) {
            while (tags[i] - stamp > COMPLETE)
                tags[i] = peek_count(slot - (back + i) * DIGITS, &counts[i]);
            sum += counts[i];
            if (tags[i] == stamp + COMPLETE)
                return sum;
        }
    }
}
#endif

/* `starts` has each digit's first column: for each row and pass with look-back, else for each tile.
 * Look-back takes the tiles in portions, so that the board stays small and its counts fit 32 bits.
 * A portion's last tile tells the next portion where its row's digits go on. */
KERNEL(ITEMS)
void move_by_digit(ARRAY(const T, keys), ARRAY(T, keys_out), ARRAY(const V, values),
                   ARRAY(V, values_out), ARRAY(const long, starts), long length, long size,
                   ordering order, int row_tiles, int shift
#if LOOKS_BACK
                   ,
                   int first_tile, ARRAY(const long, carries), ARRAY(long, carries_out), BOARD
#endif
)
{
    SHARED T tile_keys[TILE] ALIGNED;
    SHARED V tile_values[VALUE_BYTES > 0 ? TILE : 1] ALIGNED;
    SHARED uint slots[WARPS * DIGITS];
    SHARED ushort sources[TILE];
    SHARED ushort firsts[DIGITS];
    SHARED long targets[DIGITS];
    SHARED int of_warp[WARPS];
    SHARED int doubts[2]; /* about eager ranks: too many keys share a digit; they were unstable */
    LANE_SCRATCH(ITEMS);

#if LOOKS_BACK
    SHARED volatile int drawn;
    if (ITEM == 0)
        drawn = take_ticket(START(board));
    sync_group();
    int ticket = drawn;
    int number = first_tile + ticket;
#else
    int number = GROUP;
#endif
    long row = number / row_tiles;
    int in_row = number % row_tiles;
    long column = (long)in_row * TILE;
    long first = row * length + column;
    tile t = {tile_keys, tile_values, slots + WARP * DIGITS, sources, firsts, targets,
              (int)min(length - column, (long)TILE), shift, order};
    bool whole = NATIVE_LANES && t.count == TILE;
    bool has_values = VALUE_BYTES > 0 && values_buffer;
    long ahead = first + (AHEAD + 1) * TILE <= size ? AHEAD * TILE : 0;
    load_keys(tile_keys, START(keys) + first, t.count, ahead);
    commit_copies();
    if (has_values)
        load_values(tile_values, START(values) + first, t.count, ahead);
    commit_copies();
    for (int i = ITEM; i < WARPS * DIGITS; i += ITEMS)
        slots[i] = 0;
    if (ITEM < 2)
        doubts[ITEM] = 0;
    wait_for_copies(1);
    sync_group();

    if (whole)
        tally(&t, true, false);
    else
        tally(&t, false, false);
    sync_group();

    int digit = ITEM;
    uint total = 0;
    for (int w = 0; w < WARPS && digit < DIGITS; w++)
        total += slots[w * DIGITS + digit];
#if LOOKS_BACK
    int reach = min(ticket, in_row);
    board_slots posted = BOARD_SLOTS + ticket * DIGITS + digit;
    if (digit < DIGITS)
        post_count(posted, stamp + (reach > 0 ? PARTIAL : COMPLETE), total);
#endif
    if (EAGER && total > TILE / 4)
        atomic_or(&doubts[0], 1);
    int first_slot = sum_before(lanes, of_warp, total);
    long start = 0;
    if (digit < DIGITS) {
#if LOOKS_BACK
        start = in_row > ticket
                    ? START(carries)[digit]
                    : START(starts)[(row * T_BYTES + shift / DIGIT_BITS) * DIGITS + digit];
#else
        start = START(starts)[(row * DIGITS + digit) * row_tiles + in_row];
#endif
        firsts[digit] = first_slot;
        for (int w = 0, slot = first_slot; w < WARPS; w++) {
            int count = slots[w * DIGITS + digit];
            slots[w * DIGITS + digit] = slot;
            slot += count;
        }
    }
    sync_group();

    bool eager = EAGER && !doubts[0];
    if (eager && whole)
        tally(&t, true, true);
    else if (eager)
        tally(&t, false, true);
    if (!eager)
        rank_by_matching(lanes, &t);

    if (digit < DIGITS) {
#if LOOKS_BACK
        if (reach > 0) {
            uint before = look_back(posted, reach, stamp);
            post_count(posted, stamp + COMPLETE, before + total);
            start += before;
        }
        if (ticket == GROUPS - 1)
            START(carries_out)[digit] = start + total;
#endif
        targets[digit] = row * length + start - first_slot;
    }
    wait_for_copies(0);
    sync_group();

    global T *to_keys = START(keys_out);
    global V *to_values = START(values_out);
    if (whole ? store_tile(&t, true, EAGER, to_keys, to_values, has_values, column)
              : store_tile(&t, false, EAGER, to_keys, to_values, has_values, column))
        atomic_or(&doubts[1], 1);
#if EAGER
    sync_group_global();
    if (doubts[1]) {
        /* Each warp's slots have moved on to where those of the next began. */
        for (int w = WARPS - 1; w >= 0 && digit < DIGITS; w--)
            slots[w * DIGITS + digit] = w > 0 ? slots[(w - 1) * DIGITS + digit] : first_slot;
        sync_group();
        rank_by_matching(lanes, &t);
        sync_group();
        store_tile(&t, false, false, to_keys, to_values, has_values, column);
    }
#endif
}
