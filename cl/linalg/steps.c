/* The launcher of the panels that cl/linalg/steps.cl lays out. */
#include <math.h>

#include "cl/linalg/stack.h"

typedef struct {
    const char *target;
    int items, each; /* rows of a work-item in one round, of elements of up to 8 bytes */
    int groups_per_unit;
} step_sizes;

static const step_sizes step_tiles[] = {
    {"pocl", .items = 64, .each = 8, .groups_per_unit = 2},
    {"default", .items = 256, .each = 8, .groups_per_unit = 4},
};

/* A record's element is a candidate or a partial, neither of which is larger than two elements. */
enum { WIDTH = 32, NARROWEST = 4, RECORD_ELEMENTS = 2 };

/* Every group reads every part's record, so there are no more parts than rows in one. */
static step_plan divide_rows(const weft_context *ctx, const step_sizes *sizes, int each,
                             const weft_array *a)
{
    int64_t rows = a->shape[1], width = wf_power_of_two(wf_max(a->shape[2], NARROWEST));
    int64_t wanted =
        wf_divide_up((int64_t)sizes->groups_per_unit * ctx->device.compute_units, a->shape[0]);
    int64_t part_rows = wf_max(wf_divide_up(rows, wanted), (int64_t)sqrt((double)rows));
    part_rows = wf_min(wf_round_up(wf_max(part_rows, WIDTH), sizes->items / width * each), rows);
    return (step_plan){.rows = (int32_t)rows,
                       .columns = (int32_t)a->shape[2],
                       .width_bits = __builtin_ctzll((uint64_t)width),
                       .part_rows = (int32_t)part_rows,
                       .parts = (int32_t)wf_divide_up(rows, part_rows)};
}

static weft_status launch_steps(weft_context *ctx, const char *path, const weft_array *a,
                                const weft_array *results, int64_t first)
{
    const step_sizes *sizes = WF_TUNED(ctx, step_tiles);
    int each = a->dtype == WEFT_C128 ? sizes->each / 2 : sizes->each;
    step_plan plan = divide_rows(ctx, sizes, each, a);
    plan.first = (int32_t)first;
    int64_t records = 2 * a->shape[0] * (plan.parts + 1);
    weft_array rows, summaries;
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(records, WIDTH), &rows));
    TRY(wf_scratch(ctx, a->dtype, WEFT_SHAPE(records, WIDTH, RECORD_ELEMENTS), &summaries));

    wf_variant variant;
    wf_variant_of(&variant, path, a->dtype);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "EACH", each);
    wf_define(&variant, "WIDTH", WIDTH);
    for (int step = 0; step <= plan.columns; step++) {
        wf_launch launch;
        TRY(wf_prepare(ctx, &variant, "panel_step", &launch));
        wf_pass_stack(&launch, a);
        wf_pass_stack(&launch, results);
        wf_pass_buffer(&launch, &rows);
        wf_pass_buffer(&launch, &summaries);
        wf_pass_bytes(&launch, &plan, sizeof plan);
        wf_pass_int(&launch, step);
        TRY(wf_run(&launch, a->shape[0] * plan.parts, sizes->items));
    }
    return WEFT_OK;
}

bool wf_cl_lu_stepwise_accepts(weft_context *ctx, const lu_panel_problem *problem)
{
    return problem->a.shape[2] <= WIDTH && !wf_cl_lu_fits_at_once(ctx, problem);
}

weft_status wf_cl_lu_stepwise_run(weft_context *ctx, const lu_panel_problem *problem)
{
    return launch_steps(ctx, "cl/linalg/lu_steps.cl", &problem->a, &problem->pivots,
                        problem->first);
}

bool wf_cl_qr_stepwise_accepts(weft_context *ctx, const qr_panel_problem *problem)
{
    return problem->a.shape[2] <= WIDTH && !wf_cl_qr_fits_at_once(ctx, problem);
}

weft_status wf_cl_qr_stepwise_run(weft_context *ctx, const qr_panel_problem *problem)
{
    return launch_steps(ctx, "cl/linalg/qr_steps.cl", &problem->a, &problem->tau, 0);
}
