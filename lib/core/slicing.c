/* The public view functions. */
#include "lib/core/invalid.h"

#include <string.h>

/* Makes a negative axis positive. If there is no such axis, `a` becomes invalid. */
static bool has_axis(weft_array *a, wf_maker maker, int64_t *axis)
{
    if (!wf_sound(a))
        return false;
    if (*axis < -a->rank || *axis >= a->rank) {
        *a = wf_invalid(maker, WF_BAD_AXIS, *axis, a->rank);
        return false;
    }
    *axis += *axis < 0 ? a->rank : 0;
    return true;
}

static int64_t slice_bound(int64_t bound, int64_t size, int64_t step)
{
    int64_t low = step < 0 ? -1 : 0;
    return wf_min(wf_max(bound < 0 ? bound + size : bound, low), size + low);
}

weft_array weft_slice(weft_array a, int axis, int64_t start, int64_t stop, int64_t step)
{
    int64_t along = axis;
    if (!has_axis(&a, WF_BY_SLICE, &along))
        return a;
    if (step == 0)
        return wf_invalid(WF_BY_SLICE, WF_ZERO_STEP, 0, 0);
    int64_t size = a.shape[along];
    step = wf_min(wf_max(step, -size - 1), size + 1);
    start = slice_bound(start, size, step);
    stop = stop == WEFT_END && step < 0 ? -1 : slice_bound(stop, size, step);
    int64_t count = wf_divide_up(wf_max(step < 0 ? start - stop : stop - start, 0), wf_abs(step));
    if (count > 0)
        wf_shift(&a, start * a.strides[along]);
    if (count > 1)
        a.strides[along] *= step;
    a.shape[along] = count;
    return a;
}

weft_array weft_index(weft_array a, int axis, int64_t index)
{
    int64_t along = axis;
    if (!has_axis(&a, WF_BY_INDEX, &along))
        return a;
    int64_t size = a.shape[along];
    if (index < -size || index >= size)
        return wf_invalid(WF_BY_INDEX, WF_INDEX_OUTSIDE, index, size);
    wf_shift(&a, (index < 0 ? index + size : index) * a.strides[along]);
    wf_remove_axis(&a, (int)along);
    return a;
}

weft_array weft_transpose(weft_array a)
{
    if (!wf_sound(&a))
        return a;
    if (a.rank < 2)
        return wf_invalid(WF_BY_TRANSPOSE, WF_NOT_A_MATRIX, a.rank, 0);
    wf_move_axis(&a, a.rank - 1, a.rank - 2);
    return a;
}

weft_array weft_permute(weft_array a, weft_shape axes)
{
    if (!wf_sound(&a))
        return a;
    if (axes.rank != a.rank)
        return wf_invalid(WF_BY_PERMUTE, WF_AXIS_COUNT, axes.rank, a.rank);
    weft_array result = a;
    unsigned taken = 0;
    for (int i = 0; i < a.rank; i++) {
        int64_t axis = axes.dims[i];
        if (!has_axis(&a, WF_BY_PERMUTE, &axis))
            return a;
        if (taken >> axis & 1)
            return wf_invalid(WF_BY_PERMUTE, WF_REPEATED_AXIS, axis, 0);
        taken |= 1U << axis;
        result.shape[i] = a.shape[axis];
        result.strides[i] = a.strides[axis];
    }
    return result;
}

/* Finds strides for `result`'s shape that visit a's elements in the same order. From the last axis
 * on, each new axis must be cut from one run of a's axes that are contiguous with each other. */
static bool restride(const weft_array *a, weft_array *result)
{
    int old = a->rank - 1;
    int64_t run = 1; /* what is left of the run being cut */
    int64_t stride = 1;
    for (int axis = result->rank - 1; axis >= 0; axis--) {
        int64_t size = result->shape[axis];
        for (; run % size != 0 && old >= 0; old--) {
            if (run == 1)
                stride = a->strides[old];
            else if (a->shape[old] > 1 && a->strides[old] != stride * run)
                return false;
            run *= a->shape[old];
        }
        result->strides[axis] = stride;
        run /= size;
        stride *= size;
    }
    return true;
}

weft_array weft_reshape(weft_array a, weft_shape shape)
{
    if (!wf_sound(&a))
        return a;
    int open = -1;
    for (int axis = 0; axis < shape.rank && axis < WEFT_MAX_RANK && open < 0; axis++)
        if (shape.dims[axis] == -1)
            shape.dims[open = axis] = 1;
    weft_array result = wf_unplaced(WF_BY_RESHAPE, a.opaque[WF_KIND], a.dtype, &shape);
    if (!wf_present(&result))
        return result;
    int64_t size = wf_size(&a);
    int64_t given = wf_size(&result);
    if (open >= 0 ? given == 0 || size % given != 0 : given != size)
        return wf_invalid(WF_BY_RESHAPE, WF_OTHER_SIZE, size, given);
    if (open >= 0)
        result.shape[open] = size / given;
    if (size > 0 && !restride(&a, &result))
        return wf_invalid(WF_BY_RESHAPE, WF_NEEDS_COPY, 0, 0);
    memcpy(result.opaque, a.opaque, sizeof a.opaque);
    if (wf_is_constant(&a))
        memset(result.strides, 0, sizeof result.strides);
    return result;
}

weft_array weft_broadcast(weft_array a, weft_shape shape)
{
    if (!wf_sound(&a))
        return a;
    weft_array result = wf_unplaced(WF_BY_BROADCAST, a.opaque[WF_KIND], a.dtype, &shape);
    if (!wf_present(&result))
        return result;
    if (result.rank < a.rank)
        return wf_invalid(WF_BY_BROADCAST, WF_LOWER_RANK, a.rank, result.rank);
    for (int axis = 0, old = a.rank - result.rank; axis < result.rank; axis++, old++) {
        bool kept = old >= 0 && a.shape[old] == result.shape[axis];
        if (!kept && old >= 0 && a.shape[old] != 1)
            return wf_invalid(WF_BY_BROADCAST, WF_NO_BROADCAST, a.shape[old], result.shape[axis]);
        result.strides[axis] = kept ? a.strides[old] : 0;
    }
    memcpy(result.opaque, a.opaque, sizeof a.opaque);
    return result;
}

weft_array weft_diagonal(weft_array a, int axis1, int axis2)
{
    int64_t first = axis1;
    int64_t second = axis2;
    if (!has_axis(&a, WF_BY_DIAGONAL, &first) || !has_axis(&a, WF_BY_DIAGONAL, &second))
        return a;
    if (first == second)
        return wf_invalid(WF_BY_DIAGONAL, WF_REPEATED_AXIS, first, 0);
    int64_t size = wf_min(a.shape[first], a.shape[second]);
    int64_t stride = a.strides[first] + a.strides[second];
    wf_remove_axis(&a, (int)wf_max(first, second));
    wf_remove_axis(&a, (int)wf_min(first, second));
    wf_insert_axis(&a, a.rank, size, stride);
    return a;
}

weft_array weft_conj(weft_array a)
{
    if (!wf_present(&a) || !wf_is_complex(a.dtype))
        return a;
    if (wf_is_constant(&a)) {
        wf_value value;
        memcpy(&value, wf_data(&a), sizeof value);
        wf_convert(&value, a.dtype, 1, true, &value, a.dtype, 1, 1);
        memcpy(wf_data(&a), &value, sizeof value);
    } else {
        a.opaque[WF_KIND] ^= WF_CONJUGATED;
    }
    return a;
}

static weft_array complex_part(weft_array a, int part)
{
    a.dtype = (int32_t)wf_real_dtype(a.dtype);
    if (wf_is_constant(&a)) {
        size_t bytes = (size_t)weft_dtype_size(a.dtype);
        memmove(wf_data(&a), (char *)wf_data(&a) + (size_t)part * bytes, bytes);
        return a;
    }
    a.opaque[WF_KIND] &= ~(uint64_t)WF_CONJUGATED;
    a.opaque[WF_OFFSET] = 2 * a.opaque[WF_OFFSET] + (uint64_t)part;
    for (int axis = 0; axis < a.rank; axis++)
        a.strides[axis] *= 2;
    return a;
}

weft_array weft_real_part(weft_array a)
{
    return wf_sound(&a) && wf_is_complex(a.dtype) ? complex_part(a, 0) : a;
}

weft_array weft_imag_part(weft_array a)
{
    if (!wf_sound(&a))
        return a;
    if (!wf_is_complex(a.dtype) || wf_is_conjugated(&a))
        return wf_invalid(WF_BY_PART, WF_NOT_COMPLEX, 0, 0);
    return complex_part(a, 1);
}

/* Turns a count of elements of one size into elements of another, if they are whole. */
static bool recount(int64_t *count, int64_t old_bytes, int64_t new_bytes)
{
    int64_t bytes = *count * old_bytes;
    *count = bytes / new_bytes;
    return bytes % new_bytes == 0;
}

weft_array weft_reinterpret(weft_array a, weft_dtype dtype)
{
    if (!wf_sound(&a))
        return a;
    if (!wf_is_dtype(dtype))
        return wf_invalid(WF_BY_REINTERPRET, WF_BAD_DTYPE, dtype, 0);
    if (wf_has(&a, WF_CONSTANT | WF_CONJUGATED))
        return wf_invalid(WF_BY_REINTERPRET, WF_NO_BYTES, 0, 0);
    int64_t old_bytes = weft_dtype_size(a.dtype);
    int64_t new_bytes = weft_dtype_size(dtype);
    if (a.opaque[WF_OWNER] == 0) { /* the caller's memory, where only the address matters */
        a.opaque[WF_MEMORY] = (uintptr_t)wf_data(&a);
        a.opaque[WF_OFFSET] = 0;
        int64_t alignment = weft_dtype_size(wf_real_dtype(dtype));
        if (a.opaque[WF_MEMORY] % (uint64_t)alignment != 0)
            return wf_invalid(WF_BY_REINTERPRET, WF_MISALIGNED, alignment, 0);
    }
    a.dtype = (int32_t)dtype;
    if (old_bytes == new_bytes)
        return a;

    int64_t offset = wf_offset(&a);
    if (!recount(&offset, old_bytes, new_bytes))
        return wf_invalid(WF_BY_REINTERPRET, WF_MISALIGNED, new_bytes, 0);
    a.opaque[WF_OFFSET] = (uint64_t)offset;
    int last = a.rank - 1;
    bool whole = last >= 0 && (a.strides[last] == 1 || a.shape[last] <= 1) &&
                 recount(&a.shape[last], old_bytes, new_bytes);
    for (int axis = 0; axis < last && whole; axis++)
        whole = recount(&a.strides[axis], old_bytes, new_bytes) || a.shape[axis] <= 1;
    if (!whole)
        return wf_invalid(WF_BY_REINTERPRET, WF_NO_REINTERPRET, new_bytes, 0);
    a.strides[last] = 1;
    return a;
}
