/* Fortran's array descriptors as views. */
#include <inttypes.h>
#include <string.h>

#include "bindings/fortran/call.h"

/* The library passes an invalid view on unchanged, so its shape can carry the flaw. */
enum { MARK, FLAW, NUMBER, LIMIT };

weft_array wff_flawed(wff_flaw flaw, int64_t number, int64_t limit)
{
    return (weft_array){.shape = {[MARK] = -1, [FLAW] = flaw, [NUMBER] = number, [LIMIT] = limit}};
}

static bool is_flawed(const weft_array *a)
{
    return !a->dtype && a->shape[MARK] == -1;
}

static void report_flaw(wff_call *call, const char *name, const int64_t *flaw)
{
    switch (flaw[FLAW]) {
    case WFF_BAD_TYPE:
        wff_refuse(call,
                   "%s must be real, complex, integer or logical of a kind that Weft has, or one "
                   "weft_array",
                   name);
        break;
    case WFF_NO_MEMORY:
        wff_refuse(call, "%s is not allocated", name);
        break;
    case WFF_ASSUMED_SIZE:
        wff_refuse(call, "%s has an assumed size, or a last extent of -1: pass a section of it",
                   name);
        break;
    case WFF_ODD_STRIDE:
        wff_refuse(call,
                   "%s is a view of components that do not lie whole elements apart: copy "
                   "them first",
                   name);
        break;
    case WFF_NOT_INTEGER:
        wff_refuse(call, "%s is a view whose dimensions, indices or sizes were not integers", name);
        break;
    default:
        wff_refuse(call, "%s is a view of %s %" PRId64 ", which must be from 1 to %" PRId64, name,
                   flaw[FLAW] == WFF_BAD_DIM ? "dimension" : "index", flaw[NUMBER], flaw[LIMIT]);
    }
}

/* The standard names only C's bool. Flang gives wider logicals the codes of the least integers. */
bool wff_is_logical(any a)
{
#ifdef CFI_type_Logical
    return (a->type & CFI_type_mask) == CFI_type_Logical;
#elif CFI_type_int_least32_t != CFI_type_int32_t
    return a->type == CFI_type_Bool || a->type == CFI_type_int_least32_t ||
           a->type == CFI_type_int_least64_t;
#else
    return a->type == CFI_type_Bool;
#endif
}

weft_dtype wff_dtype(any a)
{
    if (wff_is_logical(a))
        return a->elem_len == 1   ? WEFT_BOOL
               : a->elem_len == 4 ? WEFT_I32
               : a->elem_len == 8 ? WEFT_I64
                                  : 0;
    return a->type == CFI_type_float            ? WEFT_F32
           : a->type == CFI_type_double         ? WEFT_F64
           : a->type == CFI_type_float_Complex  ? WEFT_C64
           : a->type == CFI_type_double_Complex ? WEFT_C128
           : a->type == CFI_type_int8_t         ? WEFT_I8
           : a->type == CFI_type_int16_t        ? WEFT_I16
           : a->type == CFI_type_int32_t        ? WEFT_I32
           : a->type == CFI_type_int64_t        ? WEFT_I64
                                                : 0;
}

bool wff_is_struct(any a, size_t bytes)
{
    return a->type == CFI_type_struct && a->rank == 0 && a->elem_len == bytes && a->base_addr;
}

/* gfortran gives a negative extent where an upper bound lies well under the lower. */
static weft_shape shape_of(any a)
{
    weft_shape shape = {.rank = a->rank};
    for (int i = 0; i < a->rank; i++)
        shape.dims[a->rank - 1 - i] = a->dim[i].extent < 0 ? 0 : a->dim[i].extent;
    return shape;
}

static int64_t size_of(any a)
{
    int64_t size = 1;
    for (int i = 0; i < a->rank; i++)
        size *= a->dim[i].extent < 0 ? 0 : a->dim[i].extent;
    return size;
}

static bool has_zero_extent(any a)
{
    bool has = false;
    for (int i = 0; i < a->rank; i++)
        has |= a->dim[i].extent == 0;
    return has;
}

weft_array wff_view(any a)
{
    if (wff_is_struct(a, sizeof(weft_array)))
        return *(const weft_array *)a->base_addr;
    if (!wff_dtype(a))
        return wff_flawed(WFF_BAD_TYPE, 0, 0);
    if (!a->base_addr && !has_zero_extent(a))
        return wff_flawed(WFF_NO_MEMORY, 0, 0);
    if (a->rank > 0 && a->dim[a->rank - 1].extent == -1 && !has_zero_extent(a))
        return wff_flawed(WFF_ASSUMED_SIZE, 0, 0);
    int64_t strides[WEFT_MAX_RANK] = {0};
    for (int i = 0; i < a->rank; i++) {
        if (a->dim[i].extent > 1 && a->dim[i].sm % (int64_t)a->elem_len != 0)
            return wff_flawed(WFF_ODD_STRIDE, 0, 0);
        strides[a->rank - 1 - i] = a->dim[i].sm / (int64_t)a->elem_len;
    }
    return weft_host_strided(a->base_addr, wff_dtype(a), shape_of(a), strides);
}

/* ---- Complex components of a derived type may lie, say, one and a half elements apart. */

typedef struct {
    any original;
    max_align_t elements[];
} packed_copy;

static void move_elements(packed_copy *copy, bool back)
{
    any a = copy->original;
    char *packed = (char *)copy->elements;
    for (int64_t number = 0, size = size_of(a); number < size; number++, packed += a->elem_len) {
        char *element = a->base_addr;
        for (int64_t i = 0, rest = number; i < a->rank; rest /= a->dim[i++].extent)
            element += rest % a->dim[i].extent * a->dim[i].sm;
        memcpy(back ? element : packed, back ? packed : element, a->elem_len);
    }
}

static weft_status unpack(wff_call *call, void *copy, weft_status status)
{
    if (call->status == WEFT_OK)
        move_elements(copy, true);
    return status;
}

static weft_array pack(wff_call *call, any a, bool is_output)
{
    packed_copy *copy = wff_allocate(call, sizeof *copy + (size_t)size_of(a) * a->elem_len,
                                     is_output ? unpack : NULL);
    if (!copy)
        return weft_host(NULL, wff_dtype(a), WEFT_SCALAR);
    copy->original = a;
    move_elements(copy, false);
    return weft_host(copy->elements, wff_dtype(a), shape_of(a));
}

static weft_array constant(any a)
{
    const float *single = a->base_addr;
    const double *wide = a->base_addr;
    switch (wff_dtype(a)) {
    case WEFT_F32:
        return weft_real(*single);
    case WEFT_F64:
        return weft_real(*wide);
    case WEFT_C64:
        return weft_complex(single[0], single[1]);
    case WEFT_C128:
        return weft_complex(wide[0], wide[1]);
    case WEFT_I8:
        return weft_int(*(const int8_t *)a->base_addr);
    case WEFT_I16:
        return weft_int(*(const int16_t *)a->base_addr);
    case WEFT_I32:
        return weft_int(*(const int32_t *)a->base_addr);
    case WEFT_I64:
        return weft_int(*(const int64_t *)a->base_addr);
    default:
        return weft_int(*(const uint8_t *)a->base_addr);
    }
}

weft_array wff_array(wff_call *call, const char *name, any a, bool is_output)
{
    if (!is_output && a->rank == 0 && wff_dtype(a) && a->base_addr)
        return constant(a);
    if (call->array_count < WFF_LIST_LENGTH) {
        call->arrays[call->array_count].name = name;
        call->arrays[call->array_count++].array = a;
    }
    weft_array view = wff_view(a);
    if (!is_flawed(&view))
        return view;
    if (view.shape[FLAW] == WFF_ODD_STRIDE && wff_dtype(a) && a->base_addr)
        return pack(call, a, is_output);
    report_flaw(call, name, view.shape);
    return view;
}

weft_array wff_matrix(wff_call *call, weft_array a)
{
    call->order = WFF_ROWS_FIRST;
    return a.rank < 2 ? a : weft_transpose(a);
}

static int rank_of(any a)
{
    return wff_is_struct(a, sizeof(weft_array)) ? wff_view(a).rank : a->rank;
}

weft_array wff_sides(wff_call *call, weft_array which, any a, any b, any x)
{
    return rank_of(b) == 1 || rank_of(x) < rank_of(a) ? which : wff_matrix(call, which);
}

weft_array wff_reversed(wff_call *call, weft_array a)
{
    call->order = WFF_AS_WRITTEN;
    weft_shape axes = {.rank = a.rank};
    for (int i = 0; i < a.rank && i < WEFT_MAX_RANK; i++)
        axes.dims[i] = a.rank - 1 - i;
    return weft_permute(a, axes);
}
