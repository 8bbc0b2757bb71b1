/* Compaction in two launches, with a scan between them. The first packs the flags into words of 32
 * bits and counts each tile's. The second finds an element's place from the bits below its own, and
 * reads only the elements that it keeps. The words add 1/4 byte an element to the traffic, and in
 * return no group waits for another.
 *
 * In both launches a group has a tile of 32 * ITEMS elements, and a work-item one of its words. The
 * second keeps the words in local memory, so that neighbours can move neighbouring elements. */
#include "cl/scan/flags.cl"
#include "cl/scan/group_sum.cl"

#define TILE (ITEMS * 32)

KERNEL(ITEMS)
void pack_flags(ARRAY(const uchar, flags), ARRAY(uint, words), ARRAY(long, counts), long size)
{
    SHARED int of_warp[ITEMS / LANES];
    LANE_SCRATCH(ITEMS);
    long number = (long)GROUP * ITEMS + ITEM;
    long rest = size - number * 32;
    global const uchar *mine = START(flags) + number * 32;
    uint word = 0;
    if (rest >= 32 && (size_t)mine % 16 == 0)
        word = load_16_flags(mine) | load_16_flags(mine + 16) << 16;
    else
        for (int i = 0; i < 32 && i < rest; i++)
            word |= (uint)(mine[i] != 0) << i;
    START(words)[number] = word;
    int before = sum_before(lanes, of_warp, popcount(word));
    if (ITEM == ITEMS - 1)
        START(counts)[GROUP] = before + popcount(word);
}

/* `ends` is the inclusive scan of the counts. Without `in`, the elements are their own numbers. */
KERNEL(ITEMS)
void move_flagged(ARRAY(const T, in), ARRAY(T, out), ARRAY(const uint, words),
                  ARRAY(const long, ends), ARRAY(long, count), long size, long room)
{
    SHARED uint2 marks[ITEMS]; /* a word, and the set bits before it in the tile */
    SHARED int of_warp[ITEMS / LANES];
    LANE_SCRATCH(ITEMS);
    long first = (long)GROUP * TILE;
    long kept = GROUP > 0 ? START(ends)[GROUP - 1] : 0;
    long total = START(ends)[GROUPS - 1];
    uint word = START(words)[(long)GROUP * ITEMS + ITEM];
    int before = sum_before(lanes, of_warp, popcount(word));
    marks[ITEM] = make_uint2(word, (uint)before);
    if (GROUP == 0 && ITEM == 0)
        *START(count) = total;
    sync_group();

    long others = total + first - kept;
    int length = (int)min(size - first, (long)TILE);
    int room_for_kept = (int)clamp(room - kept, 0L, (long)TILE);
    int room_for_others = (int)clamp(room - others, 0L, (long)TILE);
    global const T *from = START(in) + first + ITEM;
    uint bit = 1u << ITEM % 32;
    for (int done = 0; done < 32; done += BATCH) {
        T values[BATCH];
        int places[BATCH]; /* among the tile's kept; or as a complement, among its others */
        bool moves[BATCH];
        UNROLL
        for (int i = 0; i < BATCH; i++) {
            int at = (done + i) * ITEMS + ITEM;
            uint2 mark = marks[(done + i) * (ITEMS / 32) + ITEM / 32];
            int rank = mark.y + popcount(mark.x & (bit - 1));
            places[i] = !KEEPS_REST || mark.x & bit ? rank : ~(at - rank);
            moves[i] = mark.x & bit ? rank < room_for_kept
                                    : KEEPS_REST && at < length && at - rank < room_for_others;
            if (moves[i])
                values[i] = in_buffer ? from[(done + i) * ITEMS] : make_T(first + at, 0);
        }
        UNROLL
        for (int i = 0; i < BATCH; i++) {
            long place = !KEEPS_REST || places[i] >= 0 ? kept + places[i] : others + ~places[i];
            if (moves[i])
                START(out)[place] = values[i];
        }
    }
}
