/* Temporaries that stand in for operands which a backend cannot take as they are. */
#include "lib/core/operand.h"
#include "lib/core/recording.h"
#include "lib/watch/watch.h"

static bool usable(const weft_context *ctx, const weft_array *a, weft_dtype dtype, unsigned flags)
{
    bool reaches_host = wf_on_cpu(ctx) && wf_mode_of(ctx) == WF_EXECUTES;
    return wf_has(a, reaches_host ? WF_IN_BUFFER | WF_ON_HOST : WF_IN_BUFFER) &&
           a->dtype == (int32_t)dtype && (!wf_is_conjugated(a) || flags & WF_TAKES_CONJUGATE) &&
           (!(flags & WF_NEEDS_PACKED) || wf_is_packed(a));
}

static weft_status stand_in(weft_context *ctx, const weft_array *a, weft_dtype dtype,
                            unsigned flags, weft_array *temporary)
{
    if (ctx->settings.warnings && !wf_on_cpu(ctx) && wf_has(a, WF_ON_HOST))
        wf_warn(ctx, WF_HOST_COPY, wf_call_name(),
                "a host array (%s) is copied to or from the device. Keep arrays that are used "
                "again on the device, with weft_alloc",
                SHAPE_TEXT(a));
    if (flags & WF_NEEDS_PACKED)
        return wf_scratch(ctx, dtype, weft_shape_of(*a), temporary);
    return wf_scratch_like(ctx, dtype, a, temporary);
}

weft_status wf_stage_copy(weft_context *ctx, const weft_array *a, weft_array *copy)
{
    TRY(stand_in(ctx, a, a->dtype, WF_NEEDS_PACKED, copy));
    return weft_copy(ctx, *a, *copy);
}

weft_status wf_stage_output(weft_context *ctx, weft_array *out, weft_dtype dtype, unsigned flags)
{
    if (wf_has(out, WF_ON_HOST)) {
        TRY(wf_check_not_recording(ctx, "writes to host memory"));
        ctx->faults.due = true;
    }
    if (usable(ctx, out, dtype, flags))
        return WEFT_OK;
    weft_array temporary;
    TRY(stand_in(ctx, out, dtype, flags, &temporary));
    if (flags & WF_READS_OUTPUT)
        TRY(weft_copy(ctx, *out, temporary));
    TRY(wf_write_back(ctx, &temporary, out));
    *out = temporary;
    return WEFT_OK;
}

weft_status wf_stage_input(weft_context *ctx, weft_array *in, weft_dtype dtype,
                           const weft_array *out, unsigned flags)
{
    if (!wf_present(in))
        return WEFT_OK;
    if (in->dtype == WEFT_BOOL && dtype == WEFT_U8)
        in->dtype = WEFT_U8;
    if (wf_is_constant(in) && flags & WF_TAKES_CONSTANT) {
        wf_cast_constant(in, dtype);
        return WEFT_OK;
    }
    if (usable(ctx, in, dtype, flags) &&
        (!out || (flags & WF_TAKES_IN_PLACE && wf_same_view(in, out)) || !wf_overlap(in, out)))
        return WEFT_OK;
    weft_array temporary;
    TRY(stand_in(ctx, in, dtype, flags, &temporary));
    TRY(weft_copy(ctx, wf_unbroadcast(in), wf_unbroadcast(&temporary)));
    *in = temporary;
    return WEFT_OK;
}
