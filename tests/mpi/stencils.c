/* weft_mpi_stencil against weft_stencil. */
#include "tests/mpi/harness.h"

enum { MODES = WEFT_BOUNDARY_PADDED + 1 };
typedef enum { PLAIN, FIELDS, IN_PLACE } variety;

/* Axis a has boundary mode + a * change. Dense weights reach the corners. */
static void try_stencil(const char *name, weft_shape shape, weft_shape span, weft_shape grid,
                        int mode, int change, variety kind)
{
    if (!case_begin(t, "stencil %s, boundary %d + %d a", name, mode, change))
        return;
    weft_array outside = weft_real(0.5);
    weft_stencil_options options = {.outside = &outside};
    weft_shape padded = shape;
    for (int axis = 0; axis < span.rank; axis++) {
        options.boundary[axis] = (mode + axis * change) % MODES;
        if (options.boundary[axis] == WEFT_BOUNDARY_PADDED)
            padded.dims[shape.rank - span.rank + axis] += span.dims[axis] - 1;
        else if (change)
            options.origin[axis] = (int32_t)(case_below(t, span.dims[axis]) - span.dims[axis] / 2);
    }
    sample *weights = whole_new(WEFT_F32, span);
    sample *in = whole_new(WEFT_F32, padded);
    sample *out = kind == IN_PLACE ? in : whole_new(WEFT_F32, shape);
    weft_mpi_array from = spread(in, grid);
    weft_mpi_array to = kind == IN_PLACE ? from : spread(out, grid);

    weft_stencil_options own = options;
    weft_array field, stack, own_field, own_stack, keep = weft_real(-1);
    if (kind == FIELDS) {
        field = whole_new(WEFT_F32, shape)->array;
        stack =
            whole_new(WEFT_F32, WEFT_SHAPE(weights->count, shape.dims[0], shape.dims[1]))->array;
        own_field = part_of(field, &to);
        own_stack = part_of(stack, &to);
        options.scale = options.self = options.source = &field;
        own.scale = own.self = own.source = &own_field;
        options.keep = own.keep = &keep;
        options.per_point = &stack;
        own.per_point = &own_stack;
    }
    OK(weft_mpi_stencil(team, weights->array, from, to, &own));
    OK(weft_stencil(t->ctx, weights->array, in->array, out->array, &options));
    expect_like(&to, out, (long double)weights->count * epsilon(WEFT_F32));
    finish();
}

/* `source` is the block of `out` upside down, and `scale` one of its elements. The same call on
 * copies of those gives what is expected. */
static void try_overlapping_fields(void)
{
    if (!case_begin(t, "stencil, fields that overlap out"))
        return;
    weft_shape shape = WEFT_SHAPE(23, 17);
    weft_array weights = whole_new(WEFT_F32, WEFT_SHAPE(3, 3))->array;
    sample *out = whole_new(WEFT_F32, shape);
    weft_mpi_array in = spread(whole_new(WEFT_F32, shape), WEFT_SCALAR);
    weft_mpi_array old = spread(out, WEFT_SCALAR);
    weft_mpi_array results[] = {spread(out, WEFT_SCALAR), spread(out, WEFT_SCALAR)};
    for (int overlaps = 0; overlaps < 2; overlaps++) {
        weft_array fields = overlaps ? results[1].local : old.local;
        weft_array source = weft_slice(fields, 0, -1, WEFT_END, -1);
        weft_array scale = weft_index(weft_index(fields, 0, 2), 0, 0);
        OK(weft_mpi_stencil(team, weights, in, results[overlaps],
                            &(weft_stencil_options){.scale = &scale, .source = &source}));
    }
    OK(weft_mpi_gather(team, results[0], WEFT_MPI_ALL, out->array));
    expect_like(&results[1], out, 0);
    finish();
}

void test_stencils(void)
{
    weft_shape blocks = WEFT_SHAPE(0, 0);
    try_overlapping_fields();
    for (int mode = 0; mode < MODES; mode++) {
        try_stencil("2-D", WEFT_SHAPE(23, 17), WEFT_SHAPE(3, 3), blocks, mode, 0, PLAIN);
        try_stencil("thin", WEFT_SHAPE(3, 5), WEFT_SHAPE(15, 8), blocks, mode, 0, PLAIN);
        try_stencil("single", WEFT_SHAPE(1), WEFT_SHAPE(5), WEFT_SCALAR, mode, 0, PLAIN);
        try_stencil("batch", WEFT_SHAPE(5, 2), WEFT_SHAPE(9), blocks, mode, 1, PLAIN);
        try_stencil("fields", WEFT_SHAPE(11, 14), WEFT_SHAPE(3, 2), blocks, mode, 2, FIELDS);
        for (int change = 1; change < MODES; change += 2) {
            try_stencil("slabs", WEFT_SHAPE(19, 6, 7), WEFT_SHAPE(5, 3, 2), WEFT_SCALAR, mode,
                        change, PLAIN);
            try_stencil("pencils", WEFT_SHAPE(5, 11, 9), WEFT_SHAPE(3, 4, 5), WEFT_SHAPE(1, 0, 0),
                        mode, change, PLAIN);
            try_stencil("cubes", WEFT_SHAPE(9, 7, 8), WEFT_SHAPE(3, 3, 3), WEFT_SHAPE(0, 0, 0),
                        mode, change, PLAIN);
        }
        if (mode != WEFT_BOUNDARY_PADDED)
            try_stencil("in place", WEFT_SHAPE(23, 17), WEFT_SHAPE(3, 3), blocks, mode, 0,
                        IN_PLACE);
    }
}
