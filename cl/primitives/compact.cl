/* Compaction in two launches, with a scan between them if the tiles are many. The first packs the
 * flags into words of 32 bits and counts each tile's. The second finds an element's place from the
 * bits below its own, and reads only the elements that it keeps. The words add 1/4 byte an element
 * to the traffic, and in return no group waits for another.
 *
 * In both launches a group has a tile of 32 * ITEMS elements, and a work-item one of its words. The
 * second keeps the words in local memory, so that neighbours can move neighbouring elements. */
#include "cl/scan/flags.cl"
#include "cl/scan/group_sum.cl"

#define TILE (ITEMS * 32)
#if NUMBER_BYTES == 4
#define NUMBER int
#else
#define NUMBER long
#endif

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

/* The sum of the first `tiles` counts, for every work-item. */
DEVICE long sum_of_counts(lane_scratch lanes, local int *of_warp, global const long *counts,
                          int tiles)
{
    if (IS_SCANNED)
        return tiles > 0 ? counts[tiles - 1] : 0;
    int sum = 0;
    for (int i = ITEM; i < tiles; i += ITEMS)
        sum += (int)counts[i];
    sum_before(lanes, of_warp, sum);
    sum = 0;
    for (int w = 0; w < ITEMS / LANES; w++)
        sum += of_warp[w];
    sync_group();
    return sum;
}

/* `numbers`, unless it is absent, gets those of the elements that `out` gets. */
KERNEL(ITEMS)
void move_flagged(ARRAY(const T, in), ARRAY(T, out), ARRAY(NUMBER, numbers),
                  ARRAY(const uint, words), ARRAY(const long, counts), ARRAY(long, count),
                  long size, long room)
{
    SHARED uint2 marks[ITEMS]; /* a word, and the set bits before it in the tile */
    SHARED int of_warp[ITEMS / LANES];
    LANE_SCRATCH(ITEMS);
    long first = (long)GROUP * TILE;
    uint word = START(words)[(long)GROUP * ITEMS + ITEM];
    long kept = sum_of_counts(lanes, of_warp, START(counts), GROUP);
    long total = KEEPS_REST ? sum_of_counts(lanes, of_warp, START(counts), GROUPS) : 0;
    int before = sum_before(lanes, of_warp, popcount(word));
    marks[ITEM] = make_uint2(word, (uint)before);
    if (GROUP == GROUPS - 1 && ITEM == ITEMS - 1)
        *START(count) = kept + before + popcount(word);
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
                values[i] = from[(done + i) * ITEMS];
        }
        UNROLL
        for (int i = 0; i < BATCH; i++) {
            long place = !KEEPS_REST || places[i] >= 0 ? kept + places[i] : others + ~places[i];
            if (moves[i])
                START(out)[place] = values[i];
            if (moves[i] && NUMBER_BYTES)
                START(numbers)[place] = (NUMBER)(first + (done + i) * ITEMS + ITEM);
        }
    }
}
