/* A stencil along Z and X, unrolled on its taps. It reads through the cache and needs no local
 * memory.
 *
 * A work-item owns LENGTH runs of WIDTH points, one in each of LENGTH planes of Z. It reads each
 * plane that they need once. Neighbouring work-items own neighbouring runs, and go on into the next
 * row where one ends, so none is idle however short the rows are. For a stencil along a LINE, its
 * runs lie ITEMS runs apart in one row.
 *
 * No axis is shorter than the stencil, so one reflection or wrap reaches any point. That takes no
 * branch, and all of a work-item's loads can be in flight together. */
#include "cl/shim/index.cl"
#include "cl/stencil/grid.cl"

#define STEPS (LENGTH + SPAN_Z - 1)
#define WINDOW (WIDTH + SPAN_X - 1)

typedef struct {
    T weights[TAP_COUNT];
    cached_schedule plan;
} schedule;

/* Where `in` is read for an index along an axis, unless that is `outside`. */
typedef struct {
    int offset;
    bool outside;
} place;

/* The sign of `side` tells which end the index may have passed. */
DEVICE place place_of(const geometry *grid, const cached_schedule *plan, int axis, int index,
                      int side)
{
    const boundary_image image = plan->images[axis];
    bool inside = side == 0 || (side < 0 ? index >= 0 : index < (int)grid->layout.size[axis]);
    int found = inside ? index : image.slope * index + (side < 0 ? image.low : image.high);
    place p = {found * (int)grid->layout.strides[IN][axis], !inside && image.is_constant};
    return p;
}

/* The points of one row that the run at x needs. */
DEVICE void read_window(const geometry *grid, const cached_schedule *plan, global const T *in,
                        int row, int x, bool is_outside, T outside, T *window)
{
    UNROLL_WHOLE
    for (int i = 0; i < WINDOW; i++) {
        T value;
        place column = {x * (int)grid->layout.strides[IN][X], false};
        if (i < CENTRE_X || i >= CENTRE_X + WIDTH) {
            column = place_of(grid, plan, X, x + i - CENTRE_X, i - CENTRE_X);
            value = in[row + column.offset];
        } else {
            value =
                WIDTH > 1 ? load_pack(in + (row + x)).at[i - CENTRE_X] : in[row + column.offset];
        }
        window[i] = is_outside || column.outside ? outside : value;
    }
}

DEVICE uint take_digit(uint *number, wf_divisor base)
{
    uint rest = divide(*number, base), digit = *number - rest * base.value;
    *number = rest;
    return digit;
}

KERNEL(ITEMS)
void stencil_cached(GRID_PARAMETERS, schedule groups)
{
    const cached_schedule *plan = &groups.plan;
    uint batch = (uint)GROUP * ITEMS + ITEM;
    int in_strip = take_digit(&batch, plan->strip), y = take_digit(&batch, plan->rows);
    int x =
        (take_digit(&batch, plan->strips) * plan->strip.value * (LINE ? LENGTH : 1) + in_strip) *
        WIDTH;
    int first = take_digit(&batch, plan->chunks) * (LINE ? 1 : LENGTH);
    int columns = (int)grid.layout.size[X] / WIDTH * WIDTH, planes = (int)grid.layout.size[Z];
    SETTLE_INT(x);
    SETTLE_INT(first);
    await_earlier_kernels();
    operands all;
    READ_OPERANDS(all);
    if (batch >= grid.layout.size[BATCH])
        return;
    global const T *in = all.start[IN] + OFFSET(grid, IN, batch, 0, y, 0);
    SETTLE_POINTER(in);

    /* Runs past the end of the grid read what the last one does, and are not stored. */
    T sums[LENGTH][WIDTH];
    UNROLL_WHOLE
    for (int i = 0; i < LENGTH * WIDTH; i++)
        sums[i / WIDTH][i % WIDTH] = ZERO;
    UNROLL_WHOLE
    for (int step = 0; step < STEPS; step++) {
        int z = min(first + (LINE ? 0 : step), planes + SPAN_Z - 2) - CENTRE_Z;
        place plane = place_of(&grid, plan, Z, z, LINE ? 0 : step - CENTRE_Z);
        T values[WINDOW];
        read_window(&grid, plan, in, plane.offset,
                    min(x + LINE * step * ITEMS * WIDTH, columns - WIDTH), plane.outside,
                    all.value[OUTSIDE], values);
#define TAP(number, z, y, x)                                                                       \
    UNROLL_WHOLE                                                                                   \
    for (int j = 0; j < WIDTH; j++)                                                                \
        if (step >= (z) && step - (z) < LENGTH)                                                    \
            sums[step - (z)][j] =                                                                  \
                multiply_add(groups.weights[number], values[(x) + j], sums[step - (z)][j]);
        TAPS(TAP)
    }

    /* All the fields are read before the first store, which for all the compiler knows is to one of
     * them. */
    pack results[LENGTH];
    global T *out = all.start[OUT] + OFFSET(grid, OUT, batch, first, y, x);
    long run_step =
        LINE ? ITEMS * WIDTH * grid.layout.strides[OUT][X] : grid.layout.strides[OUT][Z];
    UNROLL_WHOLE
    for (int i = 0; i < 2 * LENGTH; i++) {
        int run = i % LENGTH, z = first + (LINE ? 0 : run), at = x + LINE * run * ITEMS * WIDTH;
        bool exists = z < planes && at < columns;
        UNROLL_WHOLE
        for (int j = 0; j < WIDTH; j++)
            if (i < LENGTH)
                results[run].at[j] = updated_point(&grid, &all, batch, min(z, planes - 1), y,
                                                   min(at, columns - WIDTH) + j, sums[run][j]);
        if (i >= LENGTH && exists && WIDTH > 1)
            store_pack(out, results[run]);
        else if (i >= LENGTH && exists)
            *out = results[run].at[0];
        out += i >= LENGTH ? run_step : 0;
    }

#if LINE && WIDTH > 1
    /* The first work-items of a row also take the points that follow its last whole run. */
    int last = columns + x / WIDTH;
    if (last >= grid.layout.size[X])
        return;
    in += OFFSET(grid, IN, 0, first, 0, 0);
    T sum = ZERO;
    place column;
#define LAST_TAP(number, z, y, x)                                                                  \
    column = place_of(&grid, plan, X, last + (x)-CENTRE_X, (x)-CENTRE_X);                          \
    sum = multiply_add(groups.weights[number],                                                     \
                       column.outside ? all.value[OUTSIDE] : in[column.offset], sum);
    TAPS(LAST_TAP)
    update_point(&grid, &all, batch, first, y, last, sum);
#endif
}
