/* The product with a matrix stored in runs of RUN entries. A work-item has one run, so the work is
 * even whatever the rows' lengths (as in CSR5: Liu and Vinter, 2015). A tile is SLICE runs, whose
 * entries are interleaved so that neighbours read neighbouring addresses.
 *
 * A work-item stores the rows that lie within its run. A segmented scan over the tile's lanes joins
 * the rows that cross runs, and what is left at the tile's end is its carry. A second kernel adds
 * the carries to their rows, in a fixed order. */
#include "cl/shim/lanes.cl"
#include "cl/sparse/product.cl"

/* The rows of x that `popular` lists, in C order. */
KERNEL(ITEMS)
void gather_popular(OPERANDS, global const int *popular, long count, global T *gathered)
{
    long at = (long)GROUP * ITEMS + ITEM;
    long row = WIDTH == 1 ? at : at / n.width;
    if (row < count)
        gathered[at] = START(x)[popular[row] * n.x_down + (at - row * n.width) * n.x_across];
}

/* How many lanes back the row began that is open at the end of this lane's run. */
DEVICE int reach_of(lane_scratch lanes, bool closed)
{
    int lane = ITEM % WF_SLICE;
    uint behind = (uint)(ballot(lanes, closed) >> (LANE - lane)) << (WF_SLICE - 1 - lane);
    return min((int)clz(behind), lane);
}

KERNEL(ITEMS)
void multiply_runs(OPERANDS, global const int *starts, global const uint *indices,
                   global const T *values, long tiles, global T *carries)
{
    LANE_SCRATCH(ITEMS);
    panel p = THIS_PANEL;
    int lane = ITEM % WF_SLICE;
    long tile = (long)p.group * (ITEMS / WF_SLICE) + ITEM / WF_SLICE;
    T sums[WIDTH], heads[WIDTH];
    clear(sums);
    clear(heads);
    int first_row = tile < tiles ? starts[tile * WF_SLICE + lane] : 0;
    int row = first_row;

    NO_UNROLL
    for (int done = 0; done < WF_RUN && tile < tiles; done += DEPTH) {
        long at = (tile * WF_RUN + done) * WF_SLICE + lane;
        T entries[DEPTH], factors[DEPTH][WIDTH];
        uint words[DEPTH];
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            words[i] = load_word_once(indices + at + i * WF_SLICE);
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            entries[i] = load_element_once(values + at + i * WF_SLICE);
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            uint column = words[i] & ~WF_ENDS_ROW;
            load_row(&p, column, column != WF_NO_COLUMN, factors[i]);
        }
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            accumulate(&p, entries[i], factors[i], sums);
            if (words[i] & WF_ENDS_ROW) {
                if (row != first_row)
                    store_row(&p, row, sums);
                UNROLL
                for (int j = 0; j < WIDTH; j++)
                    heads[j] = row == first_row ? sums[j] : heads[j];
                clear(sums);
                row++;
            }
        }
    }

    int reach = reach_of(lanes, row != first_row);
    for (int distance = 1; distance < WF_SLICE; distance *= 2) {
        UNROLL
        for (int j = 0; j < WIDTH; j++) {
            T earlier = shuffle_T(lanes, sums[j], LANE - distance);
            sums[j] += distance <= reach ? earlier : ZERO;
        }
    }
    UNROLL
    for (int j = 0; j < WIDTH; j++) {
        T earlier = shuffle_T(lanes, sums[j], LANE - 1);
        heads[j] += lane > 0 ? earlier : ZERO;
        if (lane == WF_SLICE - 1 && tile < tiles && j < p.width)
            carries[(p.left + j) * tiles + tile] = sums[j];
    }
    if (row != first_row)
        store_row(&p, first_row, heads);
}

/* For each column of y, a group has one of the long spans, or ITEMS of the short ones. */
KERNEL(ITEMS)
void add_carries(OPERANDS, global const int *spans, long count, long long_spans, long tiles,
                 global const T *carries)
{
    SHARED T parts[ITEMS];
    long column = GROUP % n.width, group = GROUP / n.width;
    bool together = group < long_spans;
    long span = together ? group : long_spans + (group - long_spans) * ITEMS + ITEM;
    int crossings = span < count ? spans[3 * span + 2] : 0;
    global const T *own = carries + column * tiles + (span < count ? spans[3 * span + 1] : 0);
    T sum = ZERO;
    for (int i = together ? ITEM : 0; i < crossings; i += together ? ITEMS : 1)
        sum += own[i];
    parts[ITEM] = sum;
    sync_group();
    NO_UNROLL
    for (int i = 1; together && ITEM == 0 && i < min(crossings, ITEMS); i++)
        sum += parts[i];
    if (span < count && (!together || ITEM == 0) && !is_zero(VALUE(alpha))) {
        global T *y = START(y) + spans[3 * span] * n.y_down + column * n.y_across;
        *y = multiply_add(VALUE(alpha), sum, *y);
    }
}
