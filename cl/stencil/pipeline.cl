/* STEPS steps of a 2-D stencil in one pass over memory.
 *
 * A group owns a strip of columns and goes down `rows` rows of it; a work-item owns RUN
 * neighbouring columns. The steps form a pipeline in registers: in each turn, every step takes in
 * the row that the step before it finished in the last turn, and finishes a row of its own. So the
 * steps of a turn are independent, and one barrier serves to exchange all their edges between
 * neighbours. Strips overlap by the columns that the steps spoil at their sides.
 *
 * Local memory holds those edges, and a ring of STAGES rows of `in` that are on their way.
 *
 * TAPS(TAP) lists TAP(number, z, y, x). */
#include "cl/shim/async.cl"
#include "cl/stencil/grid.cl"

#define LAG (SPAN_Y - CENTRE_Y) /* rows by which a step trails the one before it */

typedef struct {
    T at[TAP_COUNT];
} tap_weights;

/* Starts to copy a work-item's run of row y. `whole` runs are aligned and within the grid. In the
 * ring a run's packs lie ITEMS packs apart, so that neighbours use neighbouring banks. Only its
 * owner reads a run, so the ring needs no barrier. */
DEVICE void fetch_run(const geometry *grid, global const T *in, int y, const int *columns,
                      bool whole, local T *run)
{
    y = locate(y, (int)grid->layout.size[Y], grid->layout.boundary[Y]);
    if (y == NOWHERE)
        return;
    global const T *row = in + y * grid->layout.strides[IN][Y];
    if (whole) {
        UNROLL
        for (int i = 0; i < RUN; i += PACK)
            copy_async_16(run + i * ITEMS, row + columns[0] + i, true);
        return;
    }
    UNROLL
    for (int i = 0; i < RUN; i++)
        if (columns[i] != NOWHERE)
            copy_async_element(run + i / PACK * PACK * ITEMS + i % PACK,
                               row + columns[i] * grid->layout.strides[IN][X], true);
}

DEVICE void store_run(const geometry *grid, global T *row, int x, bool whole, const T *values)
{
    if (whole) {
        UNROLL
        for (int i = 0; i < RUN; i += PACK) {
            pack part;
            UNROLL
            for (int j = 0; j < PACK; j++)
                part.at[j] = values[i + j];
            store_pack(row + x + i, part);
        }
        return;
    }
    UNROLL
    for (int i = 0; i < RUN; i++)
        if (x + i < grid->layout.size[X])
            row[(x + i) * grid->layout.strides[OUT][X]] = values[i];
}

/* Resets what lies beyond a CONSTANT boundary. The first step's row is row y. */
DEVICE void reset_outside(const geometry *grid, int y, const int *columns, T outside, T rows[][RUN])
{
    UNROLL
    for (int step = 0; step < STEPS; step++) {
        bool beyond = grid->layout.boundary[Y] == CONSTANT &&
                      (uint)(y - step * LAG) >= (uint)grid->layout.size[Y];
        UNROLL
        for (int i = 0; i < RUN; i++)
            rows[step][i] = beyond || columns[i] == NOWHERE ? outside : rows[step][i];
    }
}

/* A work-item's edges are its last CENTRE_X values, and then its first SPAN_X - 1 - CENTRE_X. Edge
 * e of work-item n is edges[e * (ITEMS + 2) + n + 1]: the two spare cells stand in for the
 * neighbours that the first and last work-items lack. `mine` points to a work-item's edge 0. */
#define EDGES ((SPAN_X - 1) * (ITEMS + 2))

DEVICE void publish_edges(const T *row, local T *mine)
{
    UNROLL
    for (int e = 0; e < SPAN_X - 1; e++)
        mine[e * (ITEMS + 2)] = row[(RUN - CENTRE_X + e) % RUN];
}

/* Adds a row to the sums of the SPAN_Y rows that it reaches; the last of those is then complete. */
DEVICE void add_row(const tap_weights *weights, T source, const T *row, local const T *mine,
                    T sums[][RUN])
{
    T values[RUN + SPAN_X - 1];
    UNROLL
    for (int e = 0; e < SPAN_X - 1; e++)
        values[e < CENTRE_X ? e : RUN + e] = mine[e * (ITEMS + 2) + (e < CENTRE_X ? -1 : 1)];
    UNROLL
    for (int i = 0; i < RUN; i++) {
        values[CENTRE_X + i] = row[i];
        UNROLL
        for (int y = SPAN_Y - 1; y > 0; y--)
            sums[y][i] = sums[y - 1][i];
        sums[0][i] = source;
    }
    UNROLL
    for (int i = 0; i < RUN; i++) {
#define TAP(number, z, y, x)                                                                       \
    sums[y][i] = multiply_add(weights->at[number], values[i + (x)], sums[y][i]);
        TAPS(TAP)
    }
}

KERNEL(ITEMS)
void stencil_pipeline(GRID_PARAMETERS, tap_weights weights, int aligned, int margin, int width,
                      int strips, int chunks, int rows)
{
    SHARED ALIGNED T ring[STAGES * ITEMS * RUN];
    /* Two sets take turns, so that one can be written while slower work-items read the other. The 1
     * keeps the array from being empty. */
    SHARED T edges[2 * STEPS * EDGES + 1];
    operands all;
    READ_OPERANDS(all);
    int batch = GROUP;
    int left = next_digit(&batch, strips) * width, top = next_digit(&batch, chunks) * rows;
    int z = next_digit(&batch, (int)grid.layout.size[Z]);
    global const T *in = all.start[IN] + OFFSET(grid, IN, batch, z, 0, 0);
    global T *out = all.start[OUT] + OFFSET(grid, OUT, batch, z, 0, 0);

    int x = left - margin + ITEM * RUN, columns[RUN];
    bool whole = aligned && x >= 0 && x + RUN <= grid.layout.size[X], clipped = false;
    bool stores = x >= left && x < left + width;
    UNROLL
    for (int i = 0; i < RUN; i++) {
        columns[i] = locate(x + i, (int)grid.layout.size[X], grid.layout.boundary[X]);
        clipped = clipped || columns[i] == NOWHERE;
    }

    int first = top - STEPS * CENTRE_Y, bottom = min(top + rows, (int)grid.layout.size[Y]);
    local T *slots = ring + ITEM * PACK;
    NO_UNROLL
    for (int turn = 0; turn < STAGES - 1; turn++) {
        fetch_run(&grid, in, first + turn, columns, whole, slots + turn * ITEMS * RUN);
        commit_copies();
    }

    T taken[STEPS + 1][RUN], sums[STEPS][SPAN_Y][RUN];
    UNROLL
    for (int i = 0; i < STEPS * SPAN_Y * RUN; i++)
        taken[i / RUN / SPAN_Y][i % RUN] = sums[i / RUN / SPAN_Y][i / RUN % SPAN_Y][i % RUN] = ZERO;

    NO_UNROLL
    for (int y = first; y < bottom + STEPS * LAG - 1; y++) {
        uint turn = y - first;
        fetch_run(&grid, in, y + STAGES - 1, columns, whole,
                  slots + (turn + STAGES - 1) % STAGES * ITEMS * RUN);
        commit_copies();
        wait_for_copies(STAGES - 1);
        UNROLL
        for (int i = 0; i < RUN; i++)
            taken[0][i] = load_local_pack(slots + (turn % STAGES * RUN + i / PACK * PACK) * ITEMS)
                              .at[i % PACK];
        if (clipped || y < STEPS * LAG || y >= grid.layout.size[Y])
            reset_outside(&grid, y, columns, all.value[OUTSIDE], taken);

        local T *mine = edges + turn % 2 * STEPS * EDGES + ITEM + 1;
        UNROLL
        for (int step = 0; step < STEPS; step++)
            publish_edges(taken[step], mine + step * EDGES);
        sync_group();
        UNROLL
        for (int step = STEPS - 1; step >= 0; step--) {
            add_row(&weights, all.value[SOURCE], taken[step], mine + step * EDGES, sums[step]);
            UNROLL
            for (int i = 0; i < RUN; i++)
                taken[step + 1][i] = sums[step][SPAN_Y - 1][i];
        }
        int finished = y + 1 - STEPS * LAG;
        if (stores && finished >= top)
            store_run(&grid, out + finished * grid.layout.strides[OUT][Y], x, whole, taken[STEPS]);
    }
}
