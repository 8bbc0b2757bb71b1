/* weft_compact, weft_partition, weft_unique and weft_reduce_by_key. */
#include <weft/primitives.h>

#include "lib/primitives/checks.h"
#include "lib/primitives/flags.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_compact_options) == 72, "weft_compact_options is part of the ABI");
_Static_assert(sizeof(weft_reduce_by_key_options) == 72, "its layout is part of the ABI");

static const weft_compact_options defaults;

static weft_status check_vector(weft_context *ctx, const weft_array *in, const char *name,
                                const weft_array *out, const weft_array *count)
{
    TRY(wf_check_output(ctx, name, out));
    if (out->rank != 1)
        return wf_refuse("%s is %s: it must be a vector", name, SHAPE_TEXT(out));
    TRY(wf_check_move(ctx, in, name, out));
    return wf_check_apart(name, out, "count", count);
}

static weft_status read_arguments(weft_context *ctx, compact_problem *p,
                                  const weft_compact_options *options)
{
    TRY(wf_check_input(ctx, "in", &p->in));
    TRY(wf_read_count(ctx, "count", &p->count, wf_size(&p->in)));
    TRY(check_vector(ctx, &p->in, "out", &p->out, &p->count));
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_read_indices(ctx, options->indices, &p->out, wf_size(&p->in) - 1, &p->indices));
    return wf_check_apart("options->indices", &p->indices, "count", &p->count);
}

static weft_status flatten(weft_context *ctx, weft_array *a, weft_dtype dtype)
{
    TRY(wf_stage_input(ctx, a, dtype, NULL, WF_NEEDS_PACKED));
    wf_set_shape(a, &WEFT_SHAPE(wf_size(a)));
    return WEFT_OK;
}

static weft_status stage_result(weft_context *ctx, weft_array *out, weft_dtype dtype,
                                compact_problem *p)
{
    TRY(wf_stage_output(ctx, out, dtype, WF_NEEDS_PACKED | (out->rank ? WF_READS_OUTPUT : 0)));
    TRY(wf_stage_input(ctx, &p->in, p->in.dtype, out, 0));
    return wf_stage_input(ctx, &p->flags, WEFT_U8, out, 0);
}

/* For checked arrays, with U8 flags. */
static weft_status select_flagged(weft_context *ctx, compact_problem p)
{
    if (p.out.shape[0] == 0) {
        /* Only the count is wanted, and a device has no empty buffers. */
        TRY(wf_scratch(ctx, p.out.dtype, WEFT_SHAPE(1), &p.out));
        p.indices = (weft_array){0};
    }
    TRY(flatten(ctx, &p.in, p.out.dtype));
    TRY(flatten(ctx, &p.flags, WEFT_U8));
    TRY(stage_result(ctx, &p.out, p.out.dtype, &p));
    TRY(stage_result(ctx, &p.count, WEFT_I64, &p));
    if (wf_present(&p.indices))
        TRY(stage_result(ctx, &p.indices, wf_index_dtype(&p.indices), &p));
    return wf_dispatch_compact(ctx, &p);
}

static weft_status compact(weft_context *ctx, compact_problem *p,
                           const weft_compact_options *options)
{
    TRY(read_arguments(ctx, p, options));
    TRY(wf_check_input(ctx, "flags", &p->flags));
    TRY(wf_broadcast_like("flags", &p->flags, "in", &p->in));
    if (wf_size(&p->in) == 0)
        return weft_copy(ctx, weft_int(0), p->count);
    weft_array flags = p->flags;
    if (wf_bool_as_byte(flags.dtype) != WEFT_U8)
        TRY(wf_test(ctx, &flags, false, &p->flags));
    return select_flagged(ctx, *p);
}

weft_status weft_compact(weft_context *ctx, weft_array in, weft_array flags, weft_array out,
                         weft_array count, const weft_compact_options *options)
{
    compact_problem p = {.in = in, .flags = flags, .out = out, .count = count};
    return WF_CALL(ctx, compact(ctx, &p, options ? options : &defaults));
}

weft_status weft_partition(weft_context *ctx, weft_array in, weft_array flags, weft_array out,
                           weft_array count, const weft_compact_options *options)
{
    compact_problem p = {.in = in, .flags = flags, .out = out, .count = count, .keeps_rest = true};
    return WF_CALL(ctx, compact(ctx, &p, options ? options : &defaults));
}

static weft_status unique(weft_context *ctx, compact_problem *p,
                          const weft_compact_options *options)
{
    TRY(read_arguments(ctx, p, options));
    if (wf_size(&p->in) == 0)
        return weft_copy(ctx, weft_int(0), p->count);
    weft_array lasts;
    TRY(flatten(ctx, &p->in, p->in.dtype));
    TRY(wf_find_runs(ctx, &p->in, 0, &p->flags, &lasts));
    return select_flagged(ctx, *p);
}

weft_status weft_unique(weft_context *ctx, weft_array in, weft_array out, weft_array count,
                        const weft_compact_options *options)
{
    compact_problem p = {.in = in, .out = out, .count = count};
    return WF_CALL(ctx, unique(ctx, &p, options ? options : &defaults));
}

/* A segmented scan leaves each run's result at its last element. */
static weft_status reduce_by_key(weft_context *ctx, compact_problem *keys, compact_problem *values,
                                 const weft_reduce_by_key_options *options)
{
    TRY(wf_check_input(ctx, "keys", &keys->in));
    TRY(wf_check_input(ctx, "values", &values->in));
    TRY(wf_broadcast_like("values", &values->in, "keys", &keys->in));
    int64_t size = wf_size(&keys->in);
    TRY(wf_read_count(ctx, "count", &keys->count, size));
    TRY(check_vector(ctx, &keys->in, "keys_out", &keys->out, &keys->count));
    TRY(check_vector(ctx, &values->in, "values_out", &values->out, &keys->count));
    TRY(wf_check_apart("keys_out", &keys->out, "values_out", &values->out));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->op < WEFT_OP_SUM || options->op > WEFT_OP_MAX)
        return wf_refuse("options->op is %d: it must be a sum, a product, a minimum or a maximum",
                         options->op);
    weft_dtype dtype = WF_PROMOTE(&values->in, &values->out);
    TRY(wf_check_result(ctx, dtype, "values_out", &values->out));
    if (size == 0)
        return weft_copy(ctx, weft_int(0), keys->count);

    TRY(flatten(ctx, &keys->in, keys->in.dtype));
    TRY(wf_find_runs(ctx, &keys->in, 0, &keys->flags, &values->flags));
    TRY(flatten(ctx, &values->in, dtype));
    weft_array terms = values->in;
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(size), &values->in));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SCALAR, &values->count));
    TRY(weft_scan(ctx, terms, 0, values->in,
                  &(weft_scan_options){.op = options->op, .segments = &keys->flags}));
    TRY(select_flagged(ctx, *keys));
    return select_flagged(ctx, *values);
}

weft_status weft_reduce_by_key(weft_context *ctx, weft_array keys, weft_array values,
                               weft_array keys_out, weft_array values_out, weft_array count,
                               const weft_reduce_by_key_options *options)
{
    static const weft_reduce_by_key_options sum;
    compact_problem of_keys = {.in = keys, .out = keys_out, .count = count};
    compact_problem of_values = {.in = values, .out = values_out};
    return WF_CALL(ctx, reduce_by_key(ctx, &of_keys, &of_values, options ? options : &sum));
}
