/* Launches cl/map/map.cl. */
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
    wf_variant variant;
    wf_variant_of(&variant, "cl/map/map.cl", WEFT_I32);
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
