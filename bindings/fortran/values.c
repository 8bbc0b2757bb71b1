/* Flags, numbers, lists and strings, of whatever kind the caller wrote. */
#include <inttypes.h>
#include <string.h>

#include "bindings/fortran/call.h"

static bool is_integer(any a)
{
    return !wff_is_logical(a) && (wff_dtype(a) == WEFT_I32 || wff_dtype(a) == WEFT_I64);
}

static bool is_real(any a)
{
    return is_integer(a) || wff_dtype(a) == WEFT_F32 || wff_dtype(a) == WEFT_F64;
}

/* Of a scalar or a short vector; else -1. */
static int length_of(any a)
{
    int64_t length = a->rank == 0 ? 1 : a->dim[0].extent;
    bool fits = a->rank <= 1 && length >= 0 && length <= WEFT_MAX_RANK;
    return fits && (a->base_addr || length == 0) ? (int)length : -1;
}

static const void *element(any a, int i)
{
    return (const char *)a->base_addr + (i > 0 ? i * a->dim[0].sm : 0);
}

static int64_t integer_at(any a, int i)
{
    return a->elem_len == 4 ? *(const int32_t *)element(a, i) : *(const int64_t *)element(a, i);
}

static double real_at(any a, int i)
{
    return is_integer(a)      ? (double)integer_at(a, i)
           : a->elem_len == 4 ? *(const float *)element(a, i)
                              : *(const double *)element(a, i);
}

weft_shape wff_read_integers(any a)
{
    weft_shape list = {.rank = is_integer(a) ? length_of(a) : -1};
    for (int i = 0; i < list.rank; i++)
        list.dims[i] = integer_at(a, i);
    return list;
}

weft_shape wff_backwards(weft_shape list)
{
    weft_shape result = {.rank = list.rank};
    for (int i = 0; i < list.rank; i++)
        result.dims[i] = list.dims[list.rank - 1 - i];
    return result;
}

static bool is_one(wff_call *call, const char *name, any a, bool is_of_type(any), const char *type)
{
    bool holds = a && a->rank == 0 && is_of_type(a);
    if (a && !holds && a->base_addr)
        wff_refuse(call, "%s must be %s", name, type);
    return holds && a->base_addr;
}

bool wff_flag(wff_call *call, const char *name, any a)
{
    static const char zeros[16];
    return is_one(call, name, a, wff_is_logical, ".true. or .false.") &&
           memcmp(a->base_addr, zeros, a->elem_len) != 0;
}

static int64_t within(wff_call *call, const char *name, int64_t value, int64_t largest)
{
    if (value > largest || value < -largest - 1)
        wff_refuse(call, "%s (%" PRId64 ") is out of range", name, value);
    return value;
}

int64_t wff_integer(wff_call *call, const char *name, any a, int64_t largest)
{
    return is_one(call, name, a, is_integer, "an integer of kind 4 or 8")
               ? within(call, name, integer_at(a, 0), largest)
               : 0;
}

double wff_real(wff_call *call, const char *name, any a)
{
    return is_one(call, name, a, is_real, "a real or an integer of kind 4 or 8") ? real_at(a, 0)
                                                                                 : 0;
}

weft_shape wff_integers(wff_call *call, const char *name, any a)
{
    weft_shape list = wff_read_integers(a);
    if (list.rank < 0)
        wff_refuse(call, "%s must be up to %d integers of kind 4 or 8", name, WEFT_MAX_RANK);
    return list;
}

static bool covers(wff_call *call, const char *name, any a, bool is_of_type(any), int rank)
{
    bool holds = a && is_of_type(a) && (length_of(a) == 1 || length_of(a) == rank);
    if (a && !holds)
        wff_refuse(call, "%s must be one %s, or one for each of %d dimensions", name,
                   is_of_type == is_integer ? "integer" : "number", rank);
    return holds && rank <= WEFT_MAX_RANK;
}

void wff_per_axis(wff_call *call, const char *name, any a, int rank, int32_t *values)
{
    if (covers(call, name, a, is_integer, rank))
        for (int i = 0; i < rank; i++)
            values[rank - 1 - i] =
                (int32_t)within(call, name, integer_at(a, i % length_of(a)), INT32_MAX);
}

void wff_reals_per_axis(wff_call *call, const char *name, any a, int rank, double *values)
{
    if (covers(call, name, a, is_real, rank))
        for (int i = 0; i < rank; i++)
            values[rank - 1 - i] = real_at(a, i % length_of(a));
}

static int axis_of(wff_call *call, int64_t dim)
{
    if (dim >= 1 && dim <= WEFT_MAX_RANK)
        return (int)-dim;
    wff_refuse(call, "there is no dimension %" PRId64 ": they count from 1 to the rank", dim);
    return WEFT_MAX_RANK;
}

int wff_axis(wff_call *call, any dim)
{
    return axis_of(call, dim ? LONG(dim) : 1);
}

int wff_axes(wff_call *call, any dims, int32_t *axes)
{
    weft_shape list = dims ? wff_backwards(INTEGERS(dims)) : WEFT_SCALAR;
    if (dims && list.rank == 0)
        wff_refuse(call, "dims is empty: leave it out for all dimensions");
    for (int i = 0; i < list.rank; i++)
        axes[i] = axis_of(call, list.dims[i]);
    return (int)list.rank;
}

char *wff_text(wff_call *call, any a)
{
    if (!a)
        return NULL;
    size_t length = a->elem_len;
    while (length > 0 && ((const char *)a->base_addr)[length - 1] == ' ')
        length--;
    char *copy = wff_allocate(call, length + 1, NULL);
    return copy && length > 0 ? memcpy(copy, a->base_addr, length) : copy;
}

/* For wff_inquiry.f90. */
void wff_read_text(char *letters, const char *address, size_t length)
{
    memcpy(letters, address, length);
}

int wff_count(wff_call *call, const any *list)
{
    int count = 0;
    while (count < WFF_LIST_LENGTH && list[count])
        count++;
    for (int i = count; i < WFF_LIST_LENGTH; i++)
        if (list[i])
            wff_refuse(call, "a%d is present, but a%d is not", i + 1, count + 1);
    return count;
}
