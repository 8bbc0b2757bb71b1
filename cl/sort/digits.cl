/* One pass of a radix sort. A group brings a tile of keys into local memory and leaves them there:
 * it sorts only their 16-bit positions, and writes the keys out through those. Then the values take
 * the keys' room and go the same way; the longer the tile, the fewer ragged lines it writes. A warp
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
#include "cl/shim/mailbox.cl"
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

typedef union {
    T keys[TILE];
    V values[TILE];
} keys_or_values;

typedef struct {
    local T *keys;
    local uint *slots;     /* of this warp, for each digit: a count, and then the next free slot */
    local ushort *sources; /* for each slot of the sorted tile, the position of its key */
    local ushort *firsts;  /* each digit's first slot */
    local long *targets;   /* for each digit, what turns a slot into an index of the output */
    int count, shift;
    ordering order;
} tile;

/* What a tile's digits call for, as bits. */
#define CROWDED 1 /* so many keys share one that eager ranks would queue for it */
#define UNIFORM 2 /* all do */

#define DEFINE_LOAD(name, type)                                                                    \
    DEVICE void name(local type *to, global const type *from, int count)                           \
    {                                                                                              \
        const int pack = 16 / sizeof(type);                                                        \
        if (count == TILE && (size_t)from % 16 == 0)                                               \
            for (int at = ITEM * pack; at < TILE; at += ITEMS * pack)                              \
                copy_async_16(to + at, from + at, true);                                           \
        else                                                                                       \
            for (int at = ITEM; at < count; at += ITEMS)                                           \
                to[at] = from[at];                                                                 \
        commit_copies();                                                                           \
    }
DEFINE_LOAD(load_keys, T)
DEFINE_LOAD(load_values, V)

DEVICE void prefetch_lines(global const void *start, int bytes)
{
    for (int at = ITEM * 128; at < bytes; at += ITEMS * 128)
        prefetch_line((global const uchar *)start + at);
}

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
        sync_lanes(); /* every lane has read its counter before one moves it on */
        if (inside)
            t->sources[slot] = OWN(round);
        if (peers >> LANE == 1)
            t->slots[digit] = slot + 1;
        sync_lanes(); /* and the next round sees that */
    }
}

/* Leaves the digits of the work-item's slots in `digits`, four to a word. Returns whether two keys
 * with one digit have changed places, if it `checks`. */
DEVICE bool store_keys(const tile *t, bool whole, bool checks, global T *keys, uint *digits)
{
    bool swapped = false;
    EACH_ROUND
    for (int round = 0; round < RUN; round++) {
        int slot = round * ITEMS + ITEM;
        if (!whole && slot >= t->count)
            break;
        int position = t->sources[slot];
        T key = t->keys[position];
        uint digit = digit_of(key, t->order, t->shift);
        keys[t->targets[digit] + slot] = key;
        digits[round / 4] = round % 4 ? digits[round / 4] | digit << round % 4 * DIGIT_BITS : digit;
        if (checks)
            swapped |= (t->sources[max(slot - 1, 0)] > position) & (t->firsts[digit] != slot);
    }
    return swapped;
}

/* Without values in the tile, they are the columns from `column` on. */
DEVICE void store_values(const tile *t, bool whole, local const V *values, bool has_values,
                         long column, global V *out, const uint *digits)
{
    EACH_ROUND
    for (int round = 0; round < RUN; round++) {
        int slot = round * ITEMS + ITEM;
        if (!whole && slot >= t->count)
            break;
        int position = t->sources[slot];
        int digit = digits[round / 4] >> round % 4 * DIGIT_BITS & (DIGITS - 1);
        out[t->targets[digit] + slot] =
            has_values ? values[position] : column_as_value(column + position);
    }
}

#if LOOKS_BACK
DEFINE_POSTING(count, uint)
#define PARTIAL 0
#define COMPLETE 1

/* One digit's keys in the `reach` tiles before that of `slot`, read WINDOW tiles at a time. */
DEVICE uint look_back(mailbox_slots slot, int reach, uint stamp)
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
 * Look-back takes the tiles in portions, so that the mailbox stays small and its counts fit 32
 * bits. A portion's last tile tells the next portion where its row's digits go on. */
KERNEL(ITEMS)
void move_by_digit(ARRAY(const T, keys), ARRAY(T, keys_out), ARRAY(const V, values),
                   ARRAY(V, values_out), ARRAY(const long, starts), long length, long size,
                   ordering order, int row_tiles, int shift
#if LOOKS_BACK
                   ,
                   int first_tile, ARRAY(const long, carries), ARRAY(long, carries_out), MAILBOX
#endif
)
{
    SHARED keys_or_values room ALIGNED;
    SHARED uint slots[WARPS * DIGITS];
    SHARED ushort sources[TILE];
    SHARED ushort firsts[DIGITS];
    SHARED long targets[DIGITS];
    SHARED int of_warp[WARPS];
    SHARED int findings[2]; /* CROWDED and UNIFORM; whether eager ranks were unstable */
    LANE_SCRATCH(ITEMS);

#if LOOKS_BACK
    /* A ticket, not GROUP: a tile may wait only for tiles that have started. */
    SHARED volatile int drawn;
    if (ITEM == 0)
        drawn = take_ticket(START(mailbox));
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
    tile t = {room.keys, slots + WARP * DIGITS,
              sources,   firsts,
              targets,   (int)min(length - column, (long)TILE),
              shift,     order};
    bool whole = NATIVE_LANES && t.count == TILE;
    bool has_values = VALUE_BYTES > 0 && values_buffer;
    load_keys(room.keys, START(keys) + first, t.count);
    if (AHEAD > 0 && first + (AHEAD + 1) * TILE <= size)
        prefetch_lines(START(keys) + first + AHEAD * TILE, TILE * T_BYTES);
    for (int i = ITEM; i < WARPS * DIGITS; i += ITEMS)
        slots[i] = 0;
    if (ITEM < 2)
        findings[ITEM] = 0;
    wait_for_copies(0);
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
    mailbox_slots posted = MAILBOX_SLOTS + ticket * DIGITS + digit;
    if (digit < DIGITS)
        post_count(posted, stamp + (reach > 0 ? PARTIAL : COMPLETE), total);
#endif
    if (total > TILE / 4)
        atomic_or(&findings[0], total == t.count ? UNIFORM : CROWDED);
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

    bool uniform = findings[0] == UNIFORM;
    bool eager = EAGER && !findings[0];
    if (uniform)
        for (int i = ITEM; i < t.count; i += ITEMS)
            sources[i] = i;
    else if (eager && whole)
        tally(&t, true, true);
    else if (eager)
        tally(&t, false, true);
    if (!eager && !uniform)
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
    sync_group();

    uint digits[(RUN + 3) / 4];
    if (has_values)
        prefetch_lines(START(values) + first, t.count * VALUE_BYTES);
    if (whole ? store_keys(&t, true, EAGER, START(keys_out), digits)
              : store_keys(&t, false, EAGER, START(keys_out), digits))
        atomic_or(&findings[1], 1);
    sync_group_global(); /* all learn of a failed check, and the keys' room falls free */
#if EAGER
    if (findings[1]) {
        /* Each warp's slots have moved on to where those of the next began. */
        for (int w = WARPS - 1; w >= 0 && digit < DIGITS; w--)
            slots[w * DIGITS + digit] = w > 0 ? slots[(w - 1) * DIGITS + digit] : first_slot;
        sync_group();
        rank_by_matching(lanes, &t);
        sync_group();
        store_keys(&t, false, false, START(keys_out), digits);
        sync_group();
    }
#endif

#if VALUE_BYTES > 0
    if (has_values)
        load_values(room.values, START(values) + first, t.count);
    wait_for_copies(0);
    sync_group();
    if (whole)
        store_values(&t, true, room.values, has_values, column, START(values_out), digits);
    else
        store_values(&t, false, room.values, has_values, column, START(values_out), digits);
#endif
}
