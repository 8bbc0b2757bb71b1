/* weft_summed_area and weft_histogram. */
#include <weft/primitives.h>

#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_summed_area_options) == 136, "its layout is part of the ABI");
_Static_assert(sizeof(weft_histogram_options) == 64, "weft_histogram_options is part of the ABI");

static weft_status summed_area(weft_context *ctx, weft_array in, weft_array out,
                               const weft_summed_area_options *options)
{
    TRY(wf_check_input(ctx, "in", &in));
    TRY(wf_check_output(ctx, "out", &out));
    TRY(wf_check_same_shape("in", &in, "out", &out));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    int count = 0;
    int axes[WEFT_MAX_RANK];
    TRY(wf_read_axes("in", &in, options->count, options->axes, &count, axes));
    weft_dtype dtype = wf_arithmetic_dtype(WF_PROMOTE(&in, &out));
    TRY(wf_check_result(ctx, dtype, "out", &out));
    if (count == 0 || wf_size(&out) == 0)
        return weft_copy(ctx, in, out);

    TRY(wf_stage_output(ctx, &out, dtype, 0));
    for (int i = 0; i < count; i++)
        TRY(weft_scan(ctx, i == 0 ? in : out, axes[i], out, NULL));
    return WEFT_OK;
}

weft_status weft_summed_area(weft_context *ctx, weft_array in, weft_array out,
                             const weft_summed_area_options *options)
{
    static const weft_summed_area_options defaults;
    return WF_CALL(ctx, summed_area(ctx, in, out, options ? options : &defaults));
}

/* Integers are compared exactly, also where no integer dtype holds both kinds. */
static weft_dtype binning_dtype(const histogram_problem *p)
{
    weft_dtype dtype = wf_comparing_dtype(&p->in, &p->edges);
    if (wf_is_integer(p->in.dtype) && wf_is_integer(p->edges.dtype) && !wf_is_integer(dtype))
        return p->edges.dtype == WEFT_U64 ? WEFT_U64 : WEFT_I64;
    return wf_arithmetic_dtype(dtype);
}

static weft_status histogram(weft_context *ctx, histogram_problem *p,
                             const weft_histogram_options *options)
{
    TRY(wf_check_real(ctx, "in", &p->in));
    TRY(wf_check_real(ctx, "edges", &p->edges));
    TRY(wf_check_output(ctx, "counts", &p->counts));
    TRY(wf_check_real(ctx, "counts", &p->counts));
    if (wf_is_integer(p->counts.dtype))
        TRY(wf_check_counter(ctx, "counts", &p->counts, wf_size(&p->in)));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (p->counts.rank != 1 || p->edges.rank != 1 || p->edges.shape[0] - 1 != p->counts.shape[0])
        return wf_refuse("edges is %s and counts is %s: they must be vectors, with one more edge "
                         "than counts",
                         SHAPE_TEXT(&p->edges), SHAPE_TEXT(&p->counts));
    weft_dtype dtype = binning_dtype(p);
    bool is_signed = wf_is_signed_integer(p->in.dtype);
    p->wraps = dtype == WEFT_U64 ? is_signed : dtype == WEFT_I64 && p->in.dtype == WEFT_U64;
    TRY(wf_check_result(ctx, dtype, "counts", &p->counts));
    if (wf_size(&p->in) == 0 || wf_size(&p->counts) == 0)
        return weft_copy(ctx, weft_int(0), p->counts);

    TRY(wf_stage_output(ctx, &p->counts, WEFT_I64, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, &p->edges, dtype, &p->counts, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, &p->in, wf_is_constant(&p->in) ? dtype : (weft_dtype)p->in.dtype,
                       &p->counts, 0));
    wf_merge_axes(1, (weft_array *[]){&p->in}, 0, p->in.rank);
    TRY(wf_stage_vector(ctx, &p->in, p->in.dtype));
    TRY(wf_expect_fault(ctx, &p->report));
    p->report.claim.fault = WF_BAD_EDGE;
    TRY(weft_copy(ctx, weft_int(0), p->counts));
    return wf_dispatch_histogram(ctx, p);
}

weft_status weft_histogram(weft_context *ctx, weft_array in, weft_array edges, weft_array counts,
                           const weft_histogram_options *options)
{
    static const weft_histogram_options defaults;
    histogram_problem p = {.in = in, .edges = edges, .counts = counts};
    return WF_CALL(ctx, histogram(ctx, &p, options ? options : &defaults));
}
