/* The launcher of cl/sort/search.cl. */
#include "cl/sort/variant.h"

enum { ITEMS = 256, SEARCHES = 4, SAMPLES = 1024 };
/* Gathering the samples costs as much as a step of a turn, so a group takes more turns where each
 * compute unit still gets this many groups. */
enum { MOST_TURNS = 8, GROUPS_A_UNIT = 32 };

WF_ACCEPTS_ALL(wf_cl_search, search)

weft_status wf_cl_search_run(weft_context *ctx, const search_problem *problem)
{
    const weft_array *arrays[] = {&problem->rows, &problem->values, &problem->out};
    int64_t size = wf_size(&problem->out);
    wf_variant variant;
    wf_ordered_variant(&variant, "cl/sort/search.cl", problem->rows.dtype);
    bool mixed = problem->rows.dtype != problem->values.dtype;
    wf_define(&variant, "KEY_DTYPE", mixed ? problem->rows.dtype : 0);
    wf_define(&variant, "VALUE_DTYPE", mixed ? problem->values.dtype : 0);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "SEARCHES", SEARCHES);
    wf_define(&variant, "SAMPLES", SAMPLES);
    wf_define(&variant, "LONG_ROWS", problem->length > INT32_MAX);
    wf_define(&variant, "RANK", problem->out.rank);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "search", &launch));
    for (int i = 0; i < 3; i++)
        wf_pass_array(&launch, arrays[i]);
    wf_pass_index_map(&launch, 3, arrays, 0, problem->out.rank);
    wf_pass_long(&launch, size);
    wf_pass_long(&launch, problem->length);
    wf_pass_long(&launch, problem->stride);
    weft_array distinct = wf_unbroadcast(&problem->rows);
    bool samples = wf_size(&distinct) == 1 && problem->length > 0;
    wf_pass_long(&launch, samples ? wf_divide_up(problem->length, SAMPLES) : problem->length + 1);
    wf_pass_bytes(&launch, &problem->order, sizeof problem->order);
    wf_pass_int(&launch, problem->upper);
    wf_pass_int(&launch, problem->descending);
    int64_t tiles = wf_divide_up(size, (int64_t)ITEMS * SEARCHES);
    int64_t spare = tiles / ((int64_t)GROUPS_A_UNIT * ctx->device.compute_units);
    int64_t turns = samples ? wf_min(wf_max(spare, 1), MOST_TURNS) : 1;
    wf_pass_int(&launch, (int32_t)turns);
    return wf_run(&launch, wf_divide_up(tiles, turns), ITEMS);
}
