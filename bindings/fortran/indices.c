/* Arrays of indices count from 1 in Fortran, and from 0 in the library. */
#include "bindings/fortran/call.h"

typedef struct {
    weft_array from_zero, from_one; /* the second is zeroed for an input */
    bool is_copy;
} index_array;

static weft_status add(weft_context *ctx, int64_t amount, weft_array indices)
{
    return weft_axpy(ctx, weft_int(amount), weft_int(1), indices, NULL);
}

/* A call that reports a fault in the data has still written its outputs. */
static weft_status finish(wff_call *call, void *memory, weft_status status)
{
    const index_array *indices = memory;
    if (indices->from_one.dtype && (status == WEFT_OK || status == WEFT_ERROR_SINGULAR ||
                                    status == WEFT_ERROR_NO_CONVERGENCE)) {
        weft_status moved = add(call->owner, 1, indices->from_zero);
        if (moved == WEFT_OK && indices->is_copy)
            moved = weft_copy(call->owner, indices->from_zero, indices->from_one);
        status = moved == WEFT_OK ? status : moved;
    }
    if (indices->is_copy)
        weft_free(call->owner, indices->from_zero);
    return status;
}

static index_array *begin(wff_call *call, const char *name, any a, weft_array view)
{
    if (view.dtype && (!wf_is_integer(view.dtype) || wff_is_logical(a)))
        wff_refuse(call, "%s holds indices, so it must be integer", name);
    return call->ctx && view.dtype ? wff_allocate(call, sizeof(index_array), finish) : NULL;
}

static void make_copy(wff_call *call, index_array *indices, weft_array view, weft_dtype dtype,
                      bool with_values)
{
    weft_array *copy = &indices->from_zero;
    indices->is_copy = wff_accepts(call, weft_alloc(call->ctx, dtype, weft_shape_of(view), copy));
    if (indices->is_copy && with_values && wff_accepts(call, weft_copy(call->ctx, view, *copy)))
        wff_accepts(call, add(call->ctx, -1, *copy));
}

weft_array wff_indices(wff_call *call, const char *name, any a, weft_dtype dtype)
{
    weft_array view = wff_array(call, name, a, false);
    index_array *indices = begin(call, name, a, view);
    if (indices)
        make_copy(call, indices, view, dtype == WEFT_U64 ? WEFT_I64 : dtype, true);
    return indices && call->ctx ? weft_reinterpret(indices->from_zero, dtype)
           : view.dtype         ? (weft_array){0}
                                : view;
}

/* An ordinary array gets a copy on the device, so that it is downloaded only once. */
weft_array wff_indices_out(wff_call *call, const char *name, any a, bool is_partial)
{
    weft_array view = wff_array(call, name, a, true);
    index_array *indices = begin(call, name, a, view);
    if (indices) {
        indices->from_zero = indices->from_one = view;
        if (is_partial || wff_dtype(a))
            make_copy(call, indices, view, view.dtype, is_partial);
    }
    return indices && call->ctx ? indices->from_zero : view.dtype ? (weft_array){0} : view;
}
