/* Launches cl/stencil/pipeline.cl. */
#include "cl/stencil/grid.h"

typedef struct {
    const char *target;
    int items;
    int run;   /* points of a work-item: whole packs, and no fewer than a stencil reaches */
    int words; /* registers that a work-item gives to its rows */
    int stages;
    int resident; /* groups that a compute unit runs at a time */
    int rows;     /* the most that one group goes through */
} pipeline_tiles;

static const pipeline_tiles stencil_pipeline[] = {
    {"sm_90", .items = 128, .run = 4, .words = 160, .stages = 4, .resident = 2, .rows = 1024},
    {"default", .items = 64, .run = 4, .words = 48, .stages = 2, .resident = 4, .rows = 512},
};

WF_ACCEPTS_ALL(wf_cl_stencil_pipeline, stencil_steps)

static weft_status run_pass(weft_context *ctx, const stencil_problem *problem, int steps)
{
    const pipeline_tiles *tiles = WF_TUNED(ctx, stencil_pipeline);
    wf_variant variant;
    wf_cl_stencil_variant(&variant, "cl/stencil/pipeline.cl", problem, false);
    wf_cl_stencil_define_taps(&variant, problem);
    wf_define(&variant, "STEPS", steps);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "RUN", tiles->run);
    wf_define(&variant, "STAGES", tiles->stages);

    const int64_t *shape = problem->out.shape;
    int64_t before = problem->centre[STENCIL_X], after = problem->span[STENCIL_X] - 1 - before;
    int64_t margin = wf_round_up(steps * before, tiles->run);
    int64_t width =
        (int64_t)tiles->items * tiles->run - margin - wf_round_up(steps * after, tiles->run);
    int64_t strips = wf_divide_up(shape[STENCIL_X], width);
    int64_t columns = strips * shape[STENCIL_Z] * shape[STENCIL_BATCH];
    int rows = wf_cl_stencil_chunk(shape[STENCIL_Y], (int64_t)steps * problem->span[STENCIL_Y],
                                   tiles->rows, columns,
                                   (int64_t)ctx->device.compute_units * tiles->resident);
    int64_t chunks = wf_divide_up(shape[STENCIL_Y], rows);

    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "stencil_pipeline", &launch));
    wf_cl_stencil_pass_grid(&launch, problem);
    wf_cl_stencil_pass_weights(&launch, problem);
    wf_pass_int(&launch, wf_packs_align(&problem->in, STENCIL_X) &&
                             wf_packs_align(&problem->out, STENCIL_X));
    wf_pass_int(&launch, (int32_t)margin);
    wf_pass_int(&launch, (int32_t)width);
    wf_pass_int(&launch, (int32_t)strips);
    wf_pass_int(&launch, (int32_t)chunks);
    wf_pass_int(&launch, rows);
    return wf_run(&launch, columns * chunks, tiles->items);
}

weft_status wf_cl_stencil_pipeline_run(weft_context *ctx, const stencil_steps_problem *problem)
{
    const pipeline_tiles *tiles = WF_TUNED(ctx, stencil_pipeline);
    const int32_t *span = problem->step.span;
    int64_t size = weft_dtype_size((weft_dtype)problem->step.out.dtype);
    int64_t depth = tiles->words / (wf_max(span[STENCIL_Y], 3) * tiles->run * size / 4);
    int64_t ring = size * tiles->stages * tiles->items * tiles->run;
    int64_t edges = 2 * size * (span[STENCIL_X] - 1) * (tiles->items + 2) + size;
    depth = wf_min(depth, (ctx->device.local_memory_bytes - ring) / edges);
    return wf_stencil_in_passes(ctx, problem, (int)wf_max(depth, 1), run_pass);
}
