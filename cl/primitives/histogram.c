/* The launcher of cl/primitives/histogram.cl. */
#include "cl/kernel.h"

typedef struct {
    const char *target;
    int items, counters, groups_per_unit;
} histogram_sizes;

static const histogram_sizes histogram_tiles[] = {
    {"sm_90", .items = 512, .counters = 8192, .groups_per_unit = 8},
    {"default", .items = 256, .counters = 4096, .groups_per_unit = 8},
};

enum { IN_FLIGHT = 8, LONGEST_CHUNK = 1 << 30, MOST_COPIES = 32 };

/* A survey of the edges pays for its launch with so many elements. */
enum { WORTH_A_SURVEY = 1 << 20, MOST_SURVEYORS = 64, EDGES_EACH = 8 };

WF_ACCEPTS_ALL(wf_cl_histogram, histogram)

weft_status wf_cl_histogram_run(weft_context *ctx, const histogram_problem *problem)
{
    const histogram_sizes *sizes = WF_TUNED(ctx, histogram_tiles);
    int64_t size = problem->in.shape[0];
    int64_t bins = problem->counts.shape[0];
    int64_t share = wf_divide_up(size, ctx->device.compute_units * sizes->groups_per_unit);
    int64_t chunk = wf_min(wf_round_up(share, IN_FLIGHT * sizes->items), LONGEST_CHUNK);
    if (bins <= sizes->counters) /* a group must repay the adding of its counters to the result */
        chunk = wf_max(chunk, 2 * wf_round_up(bins, sizes->items));
    wf_variant variant;
    wf_variant_of(&variant, "cl/primitives/histogram.cl", problem->edges.dtype);
    wf_define(&variant, "SOURCE_DTYPE", problem->in.dtype);
    wf_define(&variant, "WRAPS", problem->wraps);
    wf_define(&variant, "ITEMS", sizes->items);
    wf_define(&variant, "IN_FLIGHT", IN_FLIGHT);
    wf_define(&variant, "COUNTERS", sizes->counters);
    wf_launch launch;
    weft_array margins = {0};
    int surveyors = 0;
    if (bins > sizes->counters && size >= wf_max(WORTH_A_SURVEY, 2 * bins)) {
        surveyors =
            (int)wf_min(wf_divide_up(bins, (int64_t)EDGES_EACH * sizes->items), MOST_SURVEYORS);
        TRY(wf_scratch(ctx, WEFT_F32, WEFT_SHAPE(surveyors), &margins));
        TRY(wf_prepare(ctx, &variant, "survey", &launch));
        wf_pass_array(&launch, &problem->edges);
        wf_pass_long(&launch, bins);
        wf_pass_buffer(&launch, &margins);
        TRY(wf_run(&launch, surveyors, sizes->items));
    }
    TRY(wf_prepare(ctx, &variant, "histogram", &launch));
    wf_pass_array(&launch, &problem->in);
    wf_pass_array(&launch, &problem->edges);
    wf_pass_array(&launch, &problem->counts);
    wf_pass_long(&launch, size);
    wf_pass_long(&launch, problem->in.strides[0]);
    wf_pass_long(&launch, bins);
    wf_pass_int(&launch, (int32_t)chunk);
    wf_pass_int(&launch, (int32_t)wf_min(sizes->counters / wf_power_of_two(bins), MOST_COPIES));
    wf_pass_buffer(&launch, &margins);
    wf_pass_int(&launch, surveyors);
    wf_pass_bytes(&launch, &problem->report.claim, sizeof problem->report.claim);
    wf_pass_array(&launch, &problem->report.record);
    return wf_run(&launch, wf_divide_up(size, chunk), sizes->items);
}
