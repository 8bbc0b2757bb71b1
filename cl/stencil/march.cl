/* A stencil unrolled on its taps, marching along Z.
 *
 * A group of ACROSS x DOWN work-items owns a tile of Y and X, and goes through `planes` planes of
 * it. Each plane of `in` is copied once, with its halo, into a ring of STAGES tiles in local
 * memory, ahead of its use. A work-item owns ROWS rows of STRIPS runs, each WIDTH points long: a
 * pack where rows are aligned, else one point. For each point it keeps the SPAN_Z sums that a plane
 * contributes to in registers; each plane completes the oldest.
 *
 * Single points of four bytes would keep the load unit busy with one read for each. Where they are
 * PAIRED, a work-item's two strips are neighbours in the tile, and are read together. The halves of
 * a warp then trade results, so that each store still covers a stretch of the grid without gaps.
 *
 * TAPS(TAP) lists TAP(number, z, y, x), last plane first: each sum then moves up in place. */
#define ITEMS (ACROSS * DOWN)
#define RUNS (ROWS * STRIPS)
#define POINTS (RUNS * WIDTH)
#define TILE_X (ACROSS * STRIPS * WIDTH)
#define TILE_Y (DOWN * ROWS)

#include "cl/shim/lanes.cl"
#include "cl/stencil/ring.cl"

#if WIDTH > 1
typedef pack run;
#define load_run load_pack
#define store_run store_pack
#define cell(tile, index) load_local_pack((tile) + (index) / WIDTH * WIDTH).at[(index) % WIDTH]
#else
typedef struct {
    T at[1];
} run;
#define load_run(address) (*(global const run *)(address))
#define store_run(address, value) (*(global run *)(address) = (value))
#if PAIRED
#define pair_at(tile, index) (*(local const float2 *)((tile) + ((index) + LEAD) / 2 * 2 - LEAD))
#define cell(tile, index) (((index) + LEAD) % 2 ? pair_at(tile, index).y : pair_at(tile, index).x)
#else
#define cell(tile, index) (tile)[index]
#endif
#endif

/* From a work-item's first point to one of its runs or points: in the grid, and in the tile. */
#define RUN_Y(run) ((run) / STRIPS)
#define RUN_X(run) ((run) % STRIPS * (PAIRED ? LANES : ACROSS * WIDTH))
#define CELL_X(point) (PAIRED ? (point) % 2 : RUN_X((point) / WIDTH) + (point) % WIDTH)
#define CELL_OF(point, y, x)                                                                       \
    ((RUN_Y((point) / WIDTH) + (y)) * PITCH + CELL_X(point) + MARGIN - CENTRE_X + (x))

#define SECTOR (32 / T_BYTES) /* the least that a cache fetches */
#define STEP_X(grid, operand) (UNIT_STRIDES ? 1 : (int)(grid)->layout.strides[operand][X])

/* Where a work-item's runs lie in an operand, given the first. */
DEVICE void find_runs(const geometry *grid, int operand, global T *first, global T **runs)
{
    int down = (int)grid->layout.strides[operand][Y];
    SETTLE_INT(down);
    UNROLL
    for (int i = 0; i < RUNS; i++)
        runs[i] = (global T *)((global char *)first + (long)down * (RUN_Y(i) * T_BYTES)) +
                  RUN_X(i) * STEP_X(grid, operand);
}

/* Bit i of `wanted` is for run i. */
DEVICE void load_runs(const geometry *grid, int operand, global T *first, uint wanted, run *values)
{
    global T *runs[RUNS];
    find_runs(grid, operand, first, runs);
    UNROLL
    for (int i = 0; i < RUNS; i++)
        if (wanted >> i & 1)
            values[i] = load_run(runs[i]);
}

/* The work-items that share a sector in each run take one of those runs each. */
DEVICE void prefetch_runs(const geometry *grid, int operand, global const T *first, uint wanted)
{
    SETTLE_POINTER(first);
    UNROLL
    for (int i = 0; i < RUNS; i += SECTOR / WIDTH) {
        int mine = i + (uint)ITEM % (SECTOR / WIDTH);
        if (wanted >> mine & 1)
            prefetch_line(first + (RUN_Y(mine) * (int)grid->layout.strides[operand][Y] +
                                   RUN_X(mine) * STEP_X(grid, operand)));
    }
}

#define IS_STREAMED(operand) ((operand) >= OLD && (operand) != PER_POINT && KIND(operand) == FIELD)

/* Loads the present plane of each field, and moves on to the next. */
DEVICE void load_fields(const geometry *grid, operands *all, uint in_grid, bool last,
                        run fields[][RUNS])
{
    UNROLL
    for (int operand = 0; operand < OPERANDS; operand++) {
        if (!IS_STREAMED(operand))
            continue;
        load_runs(grid, operand, all->start[operand], in_grid, fields[operand]);
        all->start[operand] += grid->layout.strides[operand][Z];
        prefetch_runs(grid, operand, all->start[operand], last ? 0 : in_grid);
    }
}

DEVICE void add_tap(local const T *mine, T weight, const run *factors, int y, int x, T *sums)
{
    UNROLL
    for (int point = 0; point < POINTS; point++) {
        T value = cell(mine, CELL_OF(point, y, x));
        if (KIND(PER_POINT))
            sums[point] = add_term(multiply(weight, factors[point / WIDTH].at[point % WIDTH]),
                                   value, sums[point]);
        else if (WEIGHTS_ON_DEVICE)
            sums[point] = add_term(weight, value, sums[point]);
        else
            sums[point] = multiply_add(weight, value, sums[point]);
    }
}

DEVICE void store_plane(const geometry *grid, operands *all, uint in_grid, run fields[][RUNS],
                        const T *sums, const T *centres)
{
    global T *runs[RUNS];
    find_runs(grid, OUT, all->start[OUT], runs);
    UNROLL
    for (int i = 0; i < RUNS; i++) {
        run result;
        UNROLL
        for (int j = 0; j < WIDTH; j++) {
            T at[OPERANDS];
            UNROLL
            for (int operand = OLD; operand < OPERANDS; operand++)
                at[operand] = IS_STREAMED(operand) ? fields[operand][i].at[j] : all->value[operand];
            at[IN] = centres[i * WIDTH + j];
            result.at[j] = update(sums[i * WIDTH + j], at);
        }
        if (in_grid >> i & 1)
            store_run(runs[i], result);
    }
    all->start[OUT] += grid->layout.strides[OUT][Z];
}

/* From the tile's pairs to the grid's runs: the lower half of a warp gets the even points. */
DEVICE void trade(lane_scratch lanes, T *points)
{
    bool lower = LANE < LANES / 2;
    UNROLL
    for (int i = 0; i < POINTS; i += 2) {
        T theirs = shuffle_T(lanes, lower ? points[i + 1] : points[i], LANE ^ LANES / 2);
        points[i] = lower ? points[i] : theirs;
        points[i + 1] = lower ? theirs : points[i + 1];
    }
}

typedef struct {
    T weights[TAP_COUNT];
    march_schedule plan;
} schedule;

#if WEIGHTS_ON_DEVICE
#define STORED_WEIGHTS , ARRAY(const T, stored)
#define WEIGHT(number) START(stored)[number]
#else
#define STORED_WEIGHTS
#define WEIGHT(number) groups.weights[number]
#endif

KERNEL(ITEMS)
void stencil_march(GRID_PARAMETERS, schedule groups STORED_WEIGHTS)
{
    /* LEAD aligns the lines (ring.cl), and the last pair may reach one cell past the ring. */
    SHARED ALIGNED T cells[LEAD + STAGES * CELLS + PAIRED];
    local T *ring = cells + LEAD;
    SHARED int offsets[PITCH + LINES];
#if PAIRED
    LANE_SCRATCH(ITEMS);
#endif
    operands all;
    READ_OPERANDS(all);
    T weight[TAP_COUNT];
    UNROLL
    for (int k = 0; k < TAP_COUNT; k++)
        weight[k] = WEIGHT(k);

    int batch = GROUP;
    int left = next_digit(&batch, groups.plan.tiles_x) * TILE_X;
    int top = next_digit(&batch, groups.plan.tiles_y) * TILE_Y;
    int first = next_digit(&batch, groups.plan.chunks) * groups.plan.planes;
    int planes = min(groups.plan.planes, (int)grid.layout.size[Z] - first);
    int steps = planes + SPAN_Z - 1;
    int column_in_tile = ITEM % ACROSS * (PAIRED ? 2 : WIDTH), row = ITEM / ACROSS * ROWS;
    int column = column_in_tile - (PAIRED && LANE >= LANES / 2 ? LANES - 1 : 0);

    copy_plan plan;
    locate_tile(&grid, top - CENTRE_Y, left - MARGIN, offsets);
    sync_group();
    plan_copies(offsets, left - MARGIN, (int)grid.layout.size[X], &plan);
    all.start[IN] += batch * grid.layout.strides[IN][BATCH];
    NO_UNROLL
    for (int step = 0; step < STAGES; step++) {
        fill_tile(&plan, all.value[OUTSIDE], false, ring + step * CELLS);
        if (step < min(steps, STAGES - 1))
            fetch_plane(&grid, &all, &plan, first - CENTRE_Z + step, ring + step * CELLS);
        land_plane(&plan, ring + step * CELLS);
        if (step < STAGES - 1)
            commit_copies();
    }

    uint in_grid = 0;
    UNROLL
    for (int i = 0; i < RUNS; i++)
        if (top + row + RUN_Y(i) < grid.layout.size[Y] &&
            left + column + RUN_X(i) < grid.layout.size[X])
            in_grid |= 1u << i;
    UNROLL
    for (int operand = OUT; operand < OPERANDS; operand++)
        all.start[operand] += OFFSET(grid, operand, batch, first, top + row, left + column);

    /* Index z is for the point that has the present plane at place z of its stencil. */
    T sums[SPAN_Z][POINTS], centres[SPAN_Z][POINTS];
    UNROLL
    for (int i = 0; i < SPAN_Z * POINTS; i++)
        sums[i / POINTS][i % POINTS] = centres[i / POINTS][i % POINTS] = ZERO;

    /* Runs beyond the grid are never loaded. */
    run fields[OPERANDS][RUNS], factors[TAP_COUNT][RUNS];
    UNROLL
    for (int i = 0; i < OPERANDS * POINTS; i++)
        fields[i / POINTS][i / WIDTH % RUNS].at[i % WIDTH] = ZERO;
    UNROLL
    for (int i = 0; i < VARYING * TAP_COUNT * POINTS; i++)
        factors[i / POINTS][i / WIDTH % RUNS].at[i % WIDTH] = ZERO;

    int stage = 0, spent = STAGES - 1;
    NO_UNROLL
    for (int step = 0; step < steps; step++) {
        bool completes = step >= SPAN_Z - 1;
        if (completes)
            load_fields(&grid, &all, in_grid, step == steps - 1, fields);
#define LOAD_FACTORS(number, z, y, x)                                                              \
    load_runs(&grid, PER_POINT,                                                                    \
              all.start[PER_POINT] + (number)*groups.plan.per_point_stride +                       \
                  (step - (z)) * grid.layout.strides[PER_POINT][Z],                                \
              (uint)(step - (z)) < (uint)planes ? in_grid : 0, factors[number]);
#if VARYING
        TAPS(LOAD_FACTORS)
#endif

        /* One barrier shows both that this plane has arrived and that all have left the spent
         * stage, which is then filled again. */
        wait_for_copies(STAGES - 2);
        sync_group();
        if (step + STAGES - 1 < steps)
            fetch_plane(&grid, &all, &plan, first - CENTRE_Z + step + STAGES - 1,
                        ring + spent * CELLS);
        commit_copies();

        local const T *mine = ring + stage * CELLS + row * PITCH + column_in_tile;
        UNROLL
        for (int point = 0; point < POINTS; point++) {
            UNROLL
            for (int z = SPAN_Z - 1; z > 0; z--) {
                sums[z][point] = sums[z - 1][point];
                centres[z][point] = centres[z - 1][point];
            }
            sums[0][point] = ZERO;
            centres[CENTRE_Z][point] = cell(mine, CELL_OF(point, CENTRE_Y, CENTRE_X));
        }
#define TAP(number, z, y, x) add_tap(mine, weight[number], factors[number], y, x, sums[z]);
        TAPS(TAP)
#if PAIRED
        trade(lanes, sums[SPAN_Z - 1]);
        if (KIND(SELF))
            trade(lanes, centres[SPAN_Z - 1]);
#endif
        if (completes)
            store_plane(&grid, &all, in_grid, fields, sums[SPAN_Z - 1], centres[SPAN_Z - 1]);
        land_plane(&plan, ring + spent * CELLS);
        spent = stage;
        stage = stage == STAGES - 1 ? 0 : stage + 1;
    }
}
