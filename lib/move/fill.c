/* weft_arange, weft_linspace and weft_random. */
#include <float.h>
#include <inttypes.h>
#include <weft/move.h>
#include <weft/program.h>

#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_arange_options) == 64, "weft_arange_options is part of the ABI");
_Static_assert(sizeof(weft_linspace_options) == 72, "weft_linspace_options is part of the ABI");
_Static_assert(sizeof(weft_random_options) == 96, "weft_random_options is part of the ABI");

enum { HALF_BITS = 11 };

static weft_status stage_as_vector(weft_context *ctx, weft_array *out, weft_dtype dtype)
{
    TRY(wf_stage_output(ctx, out, dtype, WF_NEEDS_PACKED));
    wf_set_shape(out, &WEFT_SHAPE(wf_size(out)));
    return WEFT_OK;
}

/* ---- Sequences */

static weft_status read_sequence(weft_context *ctx, sequence_problem *p, const char *other)
{
    TRY(wf_check_real(ctx, "start", &p->start));
    TRY(wf_check_real(ctx, other, &p->other));
    TRY(wf_read_scalar(ctx, "start", &p->start));
    TRY(wf_read_scalar(ctx, other, &p->other));
    TRY(wf_check_output(ctx, "out", &p->out));
    return wf_check_result(ctx, p->out.dtype, "out", &p->out);
}

static weft_status run_sequence(weft_context *ctx, sequence_problem *p, bool whole)
{
    if (wf_size(&p->out) == 0)
        return WEFT_OK;
    weft_dtype dtype = whole ? WEFT_I64 : ctx->device.has_fp64 ? WEFT_F64 : WEFT_F32;
    TRY(stage_as_vector(ctx, &p->out, p->out.dtype));
    TRY(wf_stage_input(ctx, &p->start, dtype, &p->out, WF_TAKES_CONSTANT));
    TRY(wf_stage_input(ctx, &p->other, dtype, &p->out, WF_TAKES_CONSTANT));
    return wf_dispatch_sequence(ctx, p);
}

static weft_status arange(weft_context *ctx, sequence_problem *p,
                          const weft_arange_options *options)
{
    TRY(read_sequence(ctx, p, "step"));
    TRY(WF_CHECK_ZERO(options, reserved));
    return run_sequence(ctx, p,
                        wf_is_integer(p->start.dtype) && wf_is_integer(p->other.dtype) &&
                            wf_is_integer(p->out.dtype));
}

weft_status weft_arange(weft_context *ctx, weft_array start, weft_array step, weft_array out,
                        const weft_arange_options *options)
{
    static const weft_arange_options defaults;
    sequence_problem p = {.start = start, .other = step, .out = out};
    return WF_CALL(ctx, arange(ctx, &p, options ? options : &defaults));
}

static weft_status linspace(weft_context *ctx, sequence_problem *p,
                            const weft_linspace_options *options)
{
    TRY(read_sequence(ctx, p, "stop"));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    p->steps = wf_max(wf_size(&p->out) - !options->no_endpoint, 1);
    return run_sequence(ctx, p, false);
}

weft_status weft_linspace(weft_context *ctx, weft_array start, weft_array stop, weft_array out,
                          const weft_linspace_options *options)
{
    static const weft_linspace_options defaults;
    sequence_problem p = {.start = start, .other = stop, .out = out};
    return WF_CALL(ctx, linspace(ctx, &p, options ? options : &defaults));
}

/* ---- Random numbers */

/* An odd pace reaches every stream before it comes back to one. */
static weft_status read_advance(weft_context *ctx, const weft_array *advance, random_problem *p)
{
    p->rounds = advance ? *advance : weft_int(0);
    p->block_pace = advance != NULL;
    if (!advance && wf_mode_of(ctx) == WF_RECORDS) {
        p->stream_pace = UINT64_C(0x9e3779b97f4a7c15);
        return weft_step_number(ctx, &p->rounds);
    }
    TRY(wf_read_scalar(ctx, "options->advance", &p->rounds));
    return wf_is_integer(p->rounds.dtype)
               ? WEFT_OK
               : wf_refuse("options->advance is %s: it must be an integer",
                           weft_dtype_name(p->rounds.dtype));
}

static weft_status draw(weft_context *ctx, uint64_t seed, weft_array out,
                        const weft_random_options *options)
{
    TRY(wf_check_output(ctx, "out", &out));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    bool normal = options->distribution == WEFT_DISTRIBUTION_NORMAL;
    if (!normal && options->distribution != WEFT_DISTRIBUTION_UNIFORM)
        return wf_refuse("options->distribution is %d, which is no weft_distribution",
                         options->distribution);
    if (normal && wf_is_integer(out.dtype))
        return wf_refuse("out is %s: normal numbers need a float dtype",
                         weft_dtype_name(out.dtype));
    if (out.dtype == WEFT_BOOL)
        return wf_refuse("out is bool: draw numbers, and compare them with a probability");
    if (options->offset < 0)
        return wf_refuse("options->offset is %" PRId64 ": it must not be negative",
                         options->offset);
    TRY(wf_check_result(ctx, out.dtype, "out", &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;

    bool half = out.dtype == WEFT_F16;
    weft_dtype dtype = half ? WEFT_F32 : (weft_dtype)out.dtype;
    int64_t per_block = WF_RANDOM_BLOCK_BYTES / weft_dtype_size(dtype);
    random_problem p = {
        .seed = seed,
        .stream = options->stream,
        .block = options->counter + (uint64_t)(options->offset / per_block),
        .skipped = (int)(options->offset % per_block) * (wf_is_complex(out.dtype) ? 2 : 1),
        .bits = half                       ? HALF_BITS
                : wf_needs_fp64(out.dtype) ? DBL_MANT_DIG
                                           : FLT_MANT_DIG,
        .normal = normal,
    };
    TRY(read_advance(ctx, options->advance, &p));
    TRY(stage_as_vector(ctx, &out, dtype));
    TRY(wf_stage_input(ctx, &p.rounds, WEFT_I64, &out, WF_TAKES_CONSTANT));
    p.out = weft_reinterpret(out, wf_real_dtype(out.dtype));
    return wf_dispatch_random(ctx, &p);
}

weft_status weft_random(weft_context *ctx, uint64_t seed, weft_array out,
                        const weft_random_options *options)
{
    static const weft_random_options defaults;
    return WF_CALL(ctx, draw(ctx, seed, out, options ? options : &defaults));
}
