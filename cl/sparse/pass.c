#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items, level_items;
    int narrow; /* a level of up to this many iterations is not worth a launch of its own */
} pass_sizes;

static const pass_sizes pass_tiles[] = {
    {"sm_90", .items = 256, .level_items = 512, .narrow = 1024},
    {"pocl", .items = 64, .level_items = 64, .narrow = 2048},
    {"default", .items = 128, .level_items = 256, .narrow = 512},
};

enum { LEVELS_A_LAUNCH = 1 << 12 }; /* which keeps a display's watchdog content */

static weft_status begin(weft_context *ctx, const pass_problem *p, const char *kernel,
                         wf_launch *launch)
{
    const pass_sizes *tiles = WF_TUNED(ctx, pass_tiles);
    wf_variant variant;
    wf_variant_of(&variant, "cl/sparse/pass.cl", p->dtype);
    wf_define(&variant, "ITEMS", tiles->items);
    wf_define(&variant, "LEVEL_ITEMS", tiles->level_items);
    wf_define(&variant, "FAMILY", wf_family_of_pass(p->pass));
    TRY(wf_prepare(ctx, &variant, kernel, launch));
    wf_pass_numbers numbers = {.pass = p->pass, .count = p->count};
    for (int i = 0; i < WF_PASS_ARRAYS; i++) {
        wf_pass_buffer(launch, &p->arrays[i]);
        numbers.offsets[i] = wf_offset(&p->arrays[i]) * weft_dtype_size(p->arrays[i].dtype);
    }
    for (int i = 0; i < WF_PASS_INTEGERS; i++)
        numbers.integers[i] = p->integers[i];
    wf_pass_bytes(launch, &numbers, sizeof numbers);
    for (int i = 0; i < WF_PASS_REALS; i++)
        wf_pass_real(launch, p->dtype, p->reals[i]);
    return WEFT_OK;
}

static weft_status run_levels(weft_context *ctx, const pass_problem *p)
{
    const pass_sizes *tiles = WF_TUNED(ctx, pass_tiles);
    const wf_levels *levels = &p->levels;
    const int32_t *bounds = levels->host_bounds;
    for (int64_t first = 0, end = 0; first < levels->count; first = end) {
        while (end < wf_min(levels->count, first + LEVELS_A_LAUNCH) &&
               bounds[end + 1] - bounds[end] <= tiles->narrow)
            end++;
        int64_t groups = 1;
        if (end == first)
            groups = wf_divide_up(bounds[++end] - bounds[first], tiles->level_items);
        wf_launch launch;
        TRY(begin(ctx, p, "run_levels", &launch));
        wf_pass_buffer(&launch, &levels->order);
        wf_pass_buffer(&launch, &levels->bounds);
        wf_pass_int(&launch, (int32_t)first);
        wf_pass_int(&launch, (int32_t)end);
        TRY(wf_run(&launch, groups, tiles->level_items));
    }
    return WEFT_OK;
}

WF_ACCEPTS_ALL(wf_cl_pass, pass)

weft_status wf_cl_pass_run(weft_context *ctx, const pass_problem *problem)
{
    if (problem->levels.count > 0)
        return run_levels(ctx, problem);
    const pass_sizes *tiles = WF_TUNED(ctx, pass_tiles);
    wf_launch launch;
    TRY(begin(ctx, problem, "run_pass", &launch));
    return wf_run(&launch, wf_divide_up(problem->count, tiles->items), tiles->items);
}
