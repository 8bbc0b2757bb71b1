#include "lib/primitives/checks.h"

#include <inttypes.h>

weft_status wf_check_counter(weft_context *ctx, const char *name, const weft_array *a,
                             int64_t largest)
{
    TRY(wf_check_output(ctx, name, a));
    if (!wf_is_integer(a->dtype) || largest > wf_largest_integer(a->dtype))
        return wf_refuse("%s is %s: it must have an integer dtype that holds %" PRId64, name,
                         weft_dtype_name(a->dtype), wf_max(largest, 0));
    return WEFT_OK;
}

weft_status wf_read_count(weft_context *ctx, const char *name, weft_array *a, int64_t largest)
{
    TRY(wf_check_counter(ctx, name, a, largest));
    if (wf_size(a) != 1)
        return wf_refuse("%s is %s: it must have one element", name, SHAPE_TEXT(a));
    a->rank = 0;
    return WEFT_OK;
}

weft_status wf_read_indices(weft_context *ctx, const weft_array *option, const weft_array *out,
                            int64_t largest, weft_array *indices)
{
    *indices = option ? *option : (weft_array){0};
    if (!option)
        return WEFT_OK;
    TRY(wf_check_counter(ctx, "options->indices", indices, largest));
    TRY(wf_check_same_shape("options->indices", indices, "the output", out));
    return wf_check_apart("options->indices", indices, "the output", out);
}

weft_status wf_check_apart(const char *name_a, const weft_array *a, const char *name_b,
                           const weft_array *b)
{
    if (wf_present(a) && wf_present(b) && wf_overlap(a, b))
        return wf_refuse("%s and %s overlap: each output needs memory of its own", name_a, name_b);
    return WEFT_OK;
}

weft_status wf_check_real(weft_context *ctx, const char *name, const weft_array *a)
{
    TRY(wf_check_input(ctx, name, a));
    if (wf_is_complex(a->dtype))
        return wf_refuse("%s is %s: it must have a real dtype", name, weft_dtype_name(a->dtype));
    return WEFT_OK;
}

static bool changes_constant(weft_dtype dtype, const weft_array *a)
{
    if (!wf_is_constant(a) || !wf_is_integer(dtype))
        return false;
    double value = 0;
    wf_convert(wf_data(a), a->dtype, 1, false, &value, WEFT_F64, 1, 1);
    double lowest = wf_is_signed_integer(dtype) ? -1 - (double)wf_largest_integer(dtype) : 0;
    return value < lowest || value > (double)wf_largest_integer(dtype);
}

weft_dtype wf_comparing_dtype(const weft_array *a, const weft_array *b)
{
    weft_dtype dtype = WF_PROMOTE(a, b);
    bool changes = changes_constant(dtype, a) || changes_constant(dtype, b);
    return changes ? wf_promote_pair(a->dtype, b->dtype) : dtype;
}

weft_status wf_check_move(weft_context *ctx, const weft_array *in, const char *name,
                          const weft_array *out)
{
    bool loses_part = wf_is_complex(in->dtype) && !wf_is_complex(out->dtype);
    return wf_check_result(ctx, loses_part ? in->dtype : out->dtype, name, out);
}

weft_status wf_stage_vector(weft_context *ctx, weft_array *a, weft_dtype dtype)
{
    if (a->rank == 1)
        return wf_stage_input(ctx, a, dtype, NULL, 0);
    weft_array distinct = wf_unbroadcast(a);
    bool uniform = wf_size(&distinct) == 1;
    TRY(wf_stage_input(ctx, a, dtype, NULL, uniform ? 0 : WF_NEEDS_PACKED));
    wf_set_shape(a, &WEFT_SHAPE(wf_size(a)));
    a->strides[0] = !uniform;
    return WEFT_OK;
}
