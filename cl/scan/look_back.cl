/* Decoupled look-back (Merrill and Garland, 2016): a tile posts its own total, combines its
 * predecessors' until it meets one whose prefix is complete, and posts its own complete prefix. */
#include "cl/scan/operator.cl"
#include "cl/shim/lanes.cl"
#include "cl/shim/mailbox.cl"

DEFINE_POSTING(T, T)

/* The mailbox's topics. Any other means that a tile has posted nothing yet. */
#define PARTIAL 0
#define COMPLETE 1
#define PENDING 2

DEVICE void publish(mailbox_slots slots, int tile, uint tag, T value)
{
    post_T(slots + (long)tile * SLOTS_OF(T), tag, value);
}

DEVICE uint inspect(mailbox_slots slots, int tile, uint stamp, T *value)
{
    return min(peek_T(slots + (long)tile * SLOTS_OF(T), value) - stamp, (uint)PENDING);
}

#if NATIVE_LANES

/* The combination of the tiles before `tile`, back to a segment's start; tile 0 is always complete.
 * A whole warp calls it and looks at LANES tiles at a time, and lane 0 gets the result. */
DEVICE T look_back(lane_scratch lanes, mailbox_slots slots, int tile, uint stamp)
{
    T prefix = IDENTITY;
    for (int mine = tile - 1 - LANE;; mine -= LANES) {
        T value = IDENTITY;
        uint state = mine < 0 ? COMPLETE : PENDING;
        ulong complete, needed;
        do {
            if (state == PENDING)
                state = inspect(slots, mine, stamp, &value);
            complete = ballot(lanes, state == COMPLETE);
            needed = complete ^ (complete - 1); /* the lanes up to the first complete one */
        } while (ballot(lanes, state == PENDING) & needed);
        value = needed >> LANE & 1 ? value : IDENTITY;
        UNROLL
        for (int step = 1; step < LANES; step *= 2)
            value = combine(shuffle_T(lanes, value, LANE + step), value);
        prefix = combine(value, prefix);
        if (complete)
            return prefix;
    }
}

#else

#define WINDOW 32

typedef struct {
    T value;
    uint state;
} sighting;

/* One round of the same for a whole group, whose first WINDOW work-items have each seen one of the
 * next tiles. Whether it has met a complete one. */
DEVICE bool take_in(sighting own, local sighting *window, T *prefix)
{
    if (ITEM < WINDOW)
        window[ITEM] = own;
    sync_group();
    bool complete = false;
    for (int i = 0; i < WINDOW && !complete; i++) {
        *prefix = combine(window[i].value, *prefix);
        complete = window[i].state == COMPLETE;
    }
    sync_group();
    return complete;
}

#endif
