/* Checks of a call's arguments. */
#include <string.h>

#include "lib/core/buffer.h"
#include "lib/core/invalid.h"
#include "lib/core/operand.h"

weft_status wf_check_input(weft_context *ctx, const char *name, const weft_array *a)
{
    TRY(wf_check_sound(name, a));
    return wf_has(a, WF_IN_BUFFER | WF_PINNED) ? wf_check_buffer(ctx, name, a) : WEFT_OK;
}

weft_status wf_check_output(weft_context *ctx, const char *name, const weft_array *a)
{
    TRY(wf_check_input(ctx, name, a));
    if (wf_has(a, WF_READ_ONLY))
        return wf_refuse("%s is an output, but it is %s", name,
                         wf_is_constant(a) ? "a constant" : "read-only");
    if (wf_overlaps_itself(a))
        return wf_refuse("%s is an output, but it overlaps itself: it is %s with strides %s", name,
                         SHAPE_TEXT(a), wf_dims_text(a->rank, a->strides).text);
    return WEFT_OK;
}

weft_status wf_read_scalar(weft_context *ctx, const char *name, weft_array *a)
{
    TRY(wf_check_input(ctx, name, a));
    if (wf_size(a) != 1)
        return wf_refuse("%s is %s: it must have one element", name, SHAPE_TEXT(a));
    a->rank = 0;
    if (wf_has(a, WF_ON_HOST)) {
        weft_array value = wf_constant(wf_data(a), a->dtype);
        *a = wf_is_conjugated(a) ? weft_conj(value) : value;
    }
    return WEFT_OK;
}

weft_status wf_check_same_shape(const char *name_a, const weft_array *a, const char *name_b,
                                const weft_array *b)
{
    if (wf_same_shape(a, b))
        return WEFT_OK;
    return wf_refuse("%s is %s and %s is %s: their shapes must be equal", name_a, SHAPE_TEXT(a),
                     name_b, SHAPE_TEXT(b));
}

weft_status wf_read_axis(const char *name, const weft_array *a, int *axis)
{
    if (*axis < -a->rank || *axis >= a->rank)
        return wf_refuse("axis %d is out of range: %s is %s, of rank %d", *axis, name,
                         SHAPE_TEXT(a), a->rank);
    *axis += *axis < 0 ? a->rank : 0;
    return WEFT_OK;
}

weft_status wf_read_axes(const char *name, const weft_array *a, int listed_count,
                         const int32_t *listed, int *count, int *axes)
{
    if (listed_count < 0 || listed_count > WEFT_MAX_RANK)
        return wf_refuse("options->count is %d: %s is %s, so it must be from 0 to %d", listed_count,
                         name, SHAPE_TEXT(a), a->rank);
    *count = listed_count > 0 ? listed_count : a->rank;
    unsigned taken = 0;
    for (int i = 0; i < *count; i++) {
        axes[i] = listed_count > 0 ? listed[i] : i;
        TRY(wf_read_axis(name, a, &axes[i]));
        if (taken >> axes[i] & 1)
            return wf_refuse("axis %d is repeated in options->axes: %s is %s", axes[i], name,
                             SHAPE_TEXT(a));
        taken |= 1U << axes[i];
    }
    return WEFT_OK;
}

weft_status wf_broadcast(const char *name, weft_array *a, const char *target, weft_shape shape)
{
    if (a->rank == shape.rank &&
        memcmp(a->shape, shape.dims, (size_t)a->rank * sizeof *a->shape) == 0)
        return WEFT_OK;
    weft_array result = *a;
    while (result.rank > shape.rank && result.shape[0] == 1) /* as NumPy's assignment allows */
        wf_remove_axis(&result, 0);
    result = weft_broadcast(result, shape);
    if (!wf_present(&result))
        return wf_refuse("%s is %s, which does not broadcast to %s (%s)", name, SHAPE_TEXT(a),
                         target, DIMS_TEXT(shape));
    *a = result;
    return WEFT_OK;
}

weft_status wf_broadcast_like(const char *name, weft_array *a, const char *target,
                              const weft_array *model)
{
    if (a->rank > 0)
        return wf_same_shape(a, model) ? WEFT_OK
                                       : wf_broadcast(name, a, target, weft_shape_of(*model));
    for (; a->rank < model->rank; a->rank++) {
        a->shape[a->rank] = model->shape[a->rank];
        a->strides[a->rank] = 0;
    }
    return WEFT_OK;
}

weft_dtype wf_promote(int count, const weft_array *const *arrays)
{
    weft_dtype strong = 0; /* of the arrays */
    weft_dtype weak = 0;   /* of the constants */
    bool whole = true;     /* they are all integers, though I64 and U64 promote to F64 */
    for (int i = 0; i < count; i++)
        if (arrays[i] && wf_present(arrays[i])) {
            weft_dtype *side = wf_is_constant(arrays[i]) ? &weak : &strong;
            whole &= side == &strong || wf_is_integer(arrays[i]->dtype);
            *side = *side ? wf_promote_pair(*side, arrays[i]->dtype) : (weft_dtype)arrays[i]->dtype;
        }
    if (!strong || !weak)
        return strong ? strong : weak;
    if (wf_is_integer(strong) && !whole)
        strong = WEFT_F64;
    return wf_is_complex(weak) ? wf_complex_dtype(strong) : strong;
}

weft_status wf_check_result(weft_context *ctx, weft_dtype dtype, const char *name,
                            const weft_array *out)
{
    if (wf_is_complex(dtype) && !wf_is_complex(out->dtype))
        return wf_refuse("the result is %s and %s is %s: complex to real is refused",
                         weft_dtype_name(dtype), name, weft_dtype_name(out->dtype));
    if (wf_needs_fp64(dtype) && !ctx->device.has_fp64)
        return wf_fail(WEFT_ERROR_UNSUPPORTED, "the call computes in %s, and %s has no fp64",
                       weft_dtype_name(dtype), ctx->device.name);
    return WEFT_OK;
}
