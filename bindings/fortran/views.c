/* The calls of wff_views.f90. */
#include "bindings/fortran/call.h"

/* Reads a number that must be from 1 to `limit`; otherwise the view becomes invalid. */
static int64_t counted(weft_array *view, int64_t number, int64_t limit, wff_flaw flaw)
{
    if (view->dtype && (number < 1 || number > limit))
        *view = wff_flawed(flaw, number, limit);
    return view->dtype ? number : 1;
}

static weft_shape integers(weft_array *view, any a)
{
    weft_shape list = wff_read_integers(a);
    if (view->dtype && list.rank < 0)
        *view = wff_flawed(WFF_NOT_INTEGER, 0, 0);
    return list;
}

static int64_t integer(weft_array *view, any a)
{
    if (view->dtype && a->rank != 0)
        *view = wff_flawed(WFF_NOT_INTEGER, 0, 0);
    return integers(view, a).dims[0];
}

static int axis_of(weft_array *view, int64_t dim)
{
    dim = counted(view, dim, view->rank, WFF_BAD_DIM);
    return view->dtype ? view->rank - (int)dim : 0;
}

int64_t weft_f_size(const weft_array *a, optional dim)
{
    weft_array view = *a;
    int axis = dim ? axis_of(&view, integer(&view, dim)) : 0;
    return !dim || !view.dtype ? weft_size(view) : view.shape[axis];
}

weft_array weft_f_host(input a)
{
    return wff_view(a);
}

weft_array weft_f_section(input a, input dim, input first, input last, optional stride)
{
    weft_array view = wff_view(a);
    int axis = axis_of(&view, integer(&view, dim));
    int64_t start = integer(&view, first);
    int64_t end = integer(&view, last);
    int64_t step = stride ? integer(&view, stride) : 1;
    if (step == 0 || (step > 0 ? end < start : end > start))
        return weft_slice(view, axis, 0, 0, step);
    start = counted(&view, start, view.shape[axis], WFF_BAD_INDEX);
    end = end < -INT64_MAX / 2 ? -INT64_MAX / 2 : end;
    end = counted(&view, end - (end - start) % step, view.shape[axis], WFF_BAD_INDEX);
    return weft_slice(view, axis, start - 1, step > 0 ? end : end > 1 ? end - 2 : WEFT_END, step);
}

weft_array weft_f_index(input a, input dim, input index)
{
    weft_array view = weft_f_section(a, dim, index, index, NULL);
    int axis = axis_of(&view, integer(&view, dim));
    return weft_index(view, axis, 0);
}

weft_array weft_f_transpose(input a)
{
    return weft_transpose(wff_view(a));
}

weft_array weft_f_permute(input a, input dims)
{
    weft_array view = wff_view(a);
    weft_shape axes = wff_backwards(integers(&view, dims));
    for (int i = 0; i < axes.rank; i++)
        axes.dims[i] = axis_of(&view, axes.dims[i]);
    return weft_permute(view, axes);
}

weft_array weft_f_reshape(input a, input shape)
{
    weft_array view = wff_view(a);
    weft_shape sizes = wff_backwards(integers(&view, shape));
    return weft_reshape(view, sizes);
}

weft_array weft_f_broadcast(input a, input shape)
{
    weft_array view = wff_view(a);
    weft_shape sizes = wff_backwards(integers(&view, shape));
    return weft_broadcast(view, sizes);
}

weft_array weft_f_diagonal(input a, input dim1, input dim2)
{
    weft_array view = wff_view(a);
    int first = axis_of(&view, integer(&view, dim1));
    int second = axis_of(&view, integer(&view, dim2));
    return weft_diagonal(view, first, second);
}

weft_array weft_f_conj(input a)
{
    return weft_conj(wff_view(a));
}

weft_array weft_f_real_part(input a)
{
    return weft_real_part(wff_view(a));
}

weft_array weft_f_imag_part(input a)
{
    return weft_imag_part(wff_view(a));
}

weft_array weft_f_reinterpret(input a, const int *dtype)
{
    return weft_reinterpret(wff_view(a), *dtype);
}
