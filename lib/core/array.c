/* Arrays over the caller's memory, and constants. */
#include "lib/core/invalid.h"

#include <string.h>

_Static_assert(sizeof(weft_shape) == 136, "weft_shape is part of the ABI");
_Static_assert(sizeof(weft_array) == 312 && offsetof(weft_array, opaque) == 264,
               "weft_array is part of the ABI");

static weft_array host_array(const void *data, uint64_t flags, weft_dtype dtype,
                             const weft_shape *shape)
{
    weft_array a = wf_unplaced(WF_BY_HOST, WF_ON_HOST | flags, dtype, shape);
    if (!wf_present(&a))
        return a;
    if (!data && wf_size(&a) > 0)
        return wf_invalid(WF_BY_HOST, WF_NULL_DATA, 0, 0);
    int64_t alignment = weft_dtype_size(wf_real_dtype(dtype));
    if ((uintptr_t)data % (uintptr_t)alignment != 0)
        return wf_invalid(WF_BY_HOST, WF_MISALIGNED, alignment, 0);
    a.opaque[WF_MEMORY] = (uintptr_t)data;
    return a;
}

weft_array weft_host(void *data, weft_dtype dtype, weft_shape shape)
{
    return host_array(data, 0, dtype, &shape);
}

weft_array weft_host_const(const void *data, weft_dtype dtype, weft_shape shape)
{
    return host_array(data, WF_READ_ONLY, dtype, &shape);
}

weft_array weft_host_strided(void *data, weft_dtype dtype, weft_shape shape, const int64_t *strides)
{
    weft_array a = host_array(data, 0, dtype, &shape);
    if (a.rank > 0 && !strides)
        return wf_invalid(WF_BY_HOST, WF_NULL_STRIDES, 0, 0);
    for (int axis = 0; axis < a.rank; axis++)
        a.strides[axis] = strides[axis];
    wf_sound(&a);
    return a;
}

weft_array wf_constant(const void *element, weft_dtype dtype)
{
    weft_array a = {.dtype = (int32_t)dtype, .opaque = {WF_CONSTANT | WF_READ_ONLY}};
    memcpy(wf_data(&a), element, (size_t)weft_dtype_size(dtype));
    return a;
}

weft_array weft_real(double x)
{
    return wf_constant(&x, WEFT_F64);
}

weft_array weft_int(int64_t x)
{
    return wf_constant(&x, WEFT_I64);
}

weft_array weft_complex(double re, double im)
{
    return wf_constant((double[]){re, im}, WEFT_C128);
}

void wf_cast_constant(weft_array *a, weft_dtype dtype)
{
    wf_value from;
    wf_value to = {.c128 = {0, 0}};
    if (a->dtype == (int32_t)dtype)
        return;
    memcpy(&from, wf_data(a), sizeof from);
    if (a->dtype == WEFT_F64 && dtype == WEFT_F32) /* by far the commonest */
        to.f32 = (float)from.f64;
    else
        wf_convert(&from, a->dtype, 1, false, &to, dtype, 1, 1);
    memcpy(wf_data(a), &to, sizeof to);
    a->dtype = (int32_t)dtype;
}

bool wf_constant_equals(const weft_array *a, double value)
{
    if (!wf_is_constant(a))
        return false;
    wf_value own, wide;
    memcpy(&own, wf_data(a), sizeof own);
    if (a->dtype == WEFT_F64 || a->dtype == WEFT_F32)
        return (a->dtype == WEFT_F64 ? own.f64 : own.f32) == value;
    wf_convert(&own, a->dtype, 1, false, &wide, WEFT_C128, 1, 1);
    return wide.c128[0] == value && wide.c128[1] == 0;
}

weft_shape weft_shape_of(weft_array a)
{
    weft_shape shape = {0};
    if (a.rank > 0 && a.rank <= WEFT_MAX_RANK) {
        shape.rank = a.rank;
        memcpy(shape.dims, a.shape, (size_t)a.rank * sizeof *a.shape);
    }
    return shape;
}

int weft_may_share_memory(weft_array a, weft_array b)
{
    return wf_sound(&a) && wf_sound(&b) && wf_overlap(&a, &b);
}

int64_t weft_size(weft_array a)
{
    return wf_sound(&a) ? wf_size(&a) : 0;
}
