#include "bindings/fortran/arguments.h"

#include <stdlib.h>
#include <string.h>

static bool is_logical(any a)
{
#ifdef CFI_type_Logical
    return (a->type & CFI_type_mask) == CFI_type_Logical;
#else
    return a->type == CFI_type_Bool;
#endif
}

static weft_dtype dtype_of(any a)
{
    if (is_logical(a))
        return a->elem_len == 1 ? WEFT_U8 : a->elem_len == 4 ? WEFT_I32 : 0;
    return a->type == CFI_type_float            ? WEFT_F32
           : a->type == CFI_type_double         ? WEFT_F64
           : a->type == CFI_type_float_Complex  ? WEFT_C64
           : a->type == CFI_type_double_Complex ? WEFT_C128
           : a->type == CFI_type_int32_t        ? WEFT_I32
           : a->type == CFI_type_int64_t        ? WEFT_I64
                                                : 0;
}

weft_array wff_array(any a)
{
    if (a->type == CFI_type_struct && a->rank == 0 && a->elem_len == sizeof(weft_array))
        return *(const weft_array *)a->base_addr;
    weft_dtype dtype = dtype_of(a);
    weft_shape shape = {.rank = a->rank};
    int64_t strides[WEFT_MAX_RANK] = {0};
    for (int i = 0; i < a->rank; i++) {
        const CFI_dim_t *dim = &a->dim[a->rank - 1 - i];
        shape.dims[i] = dim->extent;
        strides[i] = dtype ? dim->sm / (int64_t)a->elem_len : 0;
        dtype = strides[i] * (int64_t)a->elem_len == dim->sm ? dtype : 0;
    }
    return weft_host_strided(a->base_addr, dtype, shape, strides);
}

weft_array wff_input(any a)
{
    const float *single = a->base_addr;
    const double *wide = a->base_addr;
    switch (a->rank == 0 && !is_logical(a) ? dtype_of(a) : 0) {
    case WEFT_F32:
        return weft_real(*single);
    case WEFT_F64:
        return weft_real(*wide);
    case WEFT_C64:
        return weft_complex(single[0], single[1]);
    case WEFT_C128:
        return weft_complex(wide[0], wide[1]);
    case WEFT_I32:
        return weft_int(*(const int32_t *)a->base_addr);
    case WEFT_I64:
        return weft_int(*(const int64_t *)a->base_addr);
    default:
        return wff_array(a);
    }
}

weft_array wff_matrix(any a)
{
    weft_array view = wff_input(a);
    return view.rank < 2 ? view : weft_transpose(view);
}

weft_array wff_reversed(weft_array a)
{
    weft_shape axes = {.rank = a.rank};
    for (int i = 0; i < a.rank; i++)
        axes.dims[i] = a.rank - 1 - i;
    return weft_permute(a, axes);
}

bool wff_flag(any logical)
{
    return logical && *(const char *)logical->base_addr != 0;
}

int wff_axis(weft_array a, const int *dim)
{
    int number = wff_or(dim, 1);
    return number >= 1 && number <= a.rank ? a.rank - number : a.rank;
}

weft_shape wff_shape(any sizes)
{
    weft_dtype dtype = dtype_of(sizes);
    weft_shape shape = {.rank = sizes->rank == 1 ? sizes->dim[0].extent : 1};
    if (sizes->rank > 1 || shape.rank > WEFT_MAX_RANK || (dtype != WEFT_I32 && dtype != WEFT_I64))
        return (weft_shape){.rank = -1};
    for (int i = 0; i < shape.rank; i++) {
        const void *size = (const char *)sizes->base_addr + (i > 0 ? i * sizes->dim[0].sm : 0);
        shape.dims[shape.rank - 1 - i] =
            dtype == WEFT_I32 ? *(const int32_t *)size : *(const int64_t *)size;
    }
    return shape;
}

weft_status wff_axes(weft_array a, any dims, int32_t *count, int32_t *axes)
{
    weft_shape listed = dims ? wff_shape(dims) : WEFT_SCALAR;
    bool valid = !dims || listed.rank > 0;
    for (*count = 0; *count < listed.rank; ++*count) {
        valid &= listed.dims[*count] >= 1 && listed.dims[*count] <= a.rank;
        axes[*count] = (int32_t)(a.rank - listed.dims[*count]);
    }
    if (valid)
        return WEFT_OK;
    weft_set_error("weft: dims must be one or more integers from 1 to the array's rank");
    return WEFT_ERROR_ARGUMENT;
}

char *wff_string(any text)
{
    size_t length = text ? text->elem_len : 0;
    while (length > 0 && ((const char *)text->base_addr)[length - 1] == ' ')
        length--;
    return text ? strndup(length ? text->base_addr : "", length) : NULL;
}

weft_status wff_from_one(context ctx, weft_status status, const weft_array *indices)
{
    return status == WEFT_OK && indices ? weft_axpy(*ctx, weft_int(1), weft_int(1), *indices, NULL)
                                        : status;
}
