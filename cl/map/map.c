/* Launches cl/map/map.cl and crossed.cl. */
#include "cl/copy/tile.h"
#include "cl/map/operands.h"

typedef struct {
    const char *target;
    int items;
    int runs, elements; /* of a work-item: where runs are wide, and where they are one element */
} map_sizes;

static const map_sizes map_tiles[] = {
    {"default", .items = 256, .runs = 1, .elements = 4},
};

WF_ACCEPTS_ALL(wf_cl_map, map)

weft_status wf_cl_map_run(weft_context *ctx, const map_problem *problem)
{
    const map_sizes *sizes = WF_TUNED(ctx, map_tiles);
    const operand_list *o = &problem->operands;
    int rank = o->list[0].rank;
    int64_t size = wf_size(&o->list[0]);
    int width = wf_run_width(o, rank == 1);
    int each = width > 1 ? sizes->runs : sizes->elements;
    bool is_narrow = rank > 1;
    for (int k = 0; k < o->strided && is_narrow; k++)
        is_narrow = !wf_is_wide(&o->list[k]);
    wf_variant variant;
    wf_variant_of(&variant, "cl/map/map.cl", WEFT_I32);
    wf_define(&variant, "NARROW", is_narrow);
    wf_define_operands(&variant, o, width);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "EACH", each);
    wf_define(&variant, "RANK", rank);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "map_elements", &launch));
    wf_pass_pointers(&launch, o);
    wf_pass_operands(&launch, o);
    wf_pass_layout(&launch, o, 0, rank);
    wf_pass_long(&launch, size);
    wf_join_arguments(&launch, launch.count - o->arrays);
    return wf_run(&launch, wf_divide_up(size, (int64_t)sizes->items * each * width), sizes->items);
}

enum {
    CROSSED_ITEMS = 256,
    CROSSED_SIDE = 32,
    NEAR = 1024 /* elements of the output, within which the cache serves any order of reads */
};

/* The axis along which an array is fastest, if that is not the last and it moves along both. */
static int crossing_axis(const weft_array *a)
{
    int last = a->rank - 1, fastest = last;
    for (int axis = 0; axis < last; axis++)
        if (a->strides[axis] != 0 && wf_abs(a->strides[axis]) < wf_abs(a->strides[fastest]))
            fastest = axis;
    return fastest < last ? fastest : -1;
}

static int first_crossing_axis(const operand_list *o)
{
    for (int k = 0; k < o->arrays; k++)
        if (crossing_axis(&o->list[k]) >= 0)
            return crossing_axis(&o->list[k]);
    return -1;
}

bool wf_cl_map_crossed_accepts(weft_context *ctx, const map_problem *problem)
{
    (void)ctx;
    const weft_array *any = &problem->operands.list[0];
    int axis = wf_size(any) < WF_WORTH_A_TILE ? -1 : first_crossing_axis(&problem->operands);
    if (axis < 0)
        return false;
    int64_t span = 1, plane = any->shape[axis] * any->shape[any->rank - 1];
    for (int i = axis; i < any->rank; i++)
        span *= any->shape[i];
    return span > NEAR && 4 * plane >= CROSSED_SIDE * CROSSED_SIDE;
}

weft_status wf_cl_map_crossed_run(weft_context *ctx, const map_problem *problem)
{
    weft_array list[WEFT_MAX_TEXT_ARGS];
    const operand_list *o = &problem->operands;
    int axis = first_crossing_axis(o), rank = o->list[0].rank;
    int64_t crossed = 0, bytes = 0;
    for (int k = 0; k < o->strided; k++) {
        list[k] = o->list[k];
        if (k < o->arrays && crossing_axis(&list[k]) == axis) {
            crossed |= INT64_C(1) << k;
            bytes = wf_max(bytes, weft_dtype_size(list[k].dtype));
        }
        wf_move_axis(&list[k], axis, rank - 2);
    }
    operand_list moved = *o;
    moved.list = list;
    int64_t rows = o->list[0].shape[axis], columns = o->list[0].shape[rank - 1];
    wf_tile tile = wf_fit_tile(CROSSED_SIDE, CROSSED_ITEMS, rows, columns);
    int64_t across = wf_divide_up(columns, tile.wide), down = wf_divide_up(rows, tile.high);
    wf_variant variant;
    wf_variant_of(&variant, "cl/map/crossed.cl", WEFT_I32);
    wf_define_operands(&variant, o, 1);
    wf_define(&variant, "ITEMS", CROSSED_ITEMS);
    wf_define(&variant, "HIGH", tile.high);
    wf_define(&variant, "WIDE", tile.wide);
    wf_define(&variant, "RANK", rank);
    wf_define(&variant, "CROSSED", crossed);
    wf_define(&variant, "CROSSED_BYTES", bytes);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "map_crossed", &launch));
    wf_pass_pointers(&launch, o);
    wf_pass_operands(&launch, o);
    wf_pass_layout(&launch, &moved, 0, rank);
    const struct {
        wf_divisor across, down;
    } tiles = {wf_divisor_of(across), wf_divisor_of(down)};
    wf_pass_bytes(&launch, &tiles, sizeof tiles);
    wf_join_arguments(&launch, launch.count - o->arrays);
    return wf_run(&launch, wf_size(&o->list[0]) / (rows * columns) * across * down, CROSSED_ITEMS);
}
