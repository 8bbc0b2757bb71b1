#include "lib/core/invalid.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAKER = 1, FLAW, FIRST_NUMBER, SECOND_NUMBER }; /* indices into opaque */

/* Sizes in bytes stay under this, so that sums of a few of them cannot overflow. */
#define BYTE_LIMIT (INT64_C(1) << 60)

static const char *const makers[WF_MAKER_LIMIT] = {
    [WF_BY_CALLER] = "",
    [WF_BY_HOST] = " from weft_host",
    [WF_BY_SLICE] = " from weft_slice",
    [WF_BY_INDEX] = " from weft_index",
    [WF_BY_TRANSPOSE] = " from weft_transpose",
    [WF_BY_PERMUTE] = " from weft_permute",
    [WF_BY_RESHAPE] = " from weft_reshape",
    [WF_BY_BROADCAST] = " from weft_broadcast",
    [WF_BY_DIAGONAL] = " from weft_diagonal",
    [WF_BY_PART] = " from weft_imag_part",
    [WF_BY_REINTERPRET] = " from weft_reinterpret",
};

/* Each '#' stands for the next number. */
static const char *const flaws[WF_FLAW_LIMIT] = {
    [WF_NEVER_SET] = "it was never set",
    [WF_BAD_DTYPE] = "# is not a dtype",
    [WF_BAD_RANK] = "its rank (#) must be from 0 to 16",
    [WF_NEGATIVE_SIZE] = "axis # has the negative size #",
    [WF_TOO_LARGE] = "its size overflows",
    [WF_NULL_DATA] = "data is NULL",
    [WF_NULL_STRIDES] = "strides is NULL",
    [WF_MISALIGNED] = "its data is not aligned to # bytes",
    [WF_BAD_AXIS] = "axis # is out of range for rank #",
    [WF_REPEATED_AXIS] = "axis # is repeated",
    [WF_INDEX_OUTSIDE] = "index # is out of range for size #",
    [WF_ZERO_STEP] = "the step is 0",
    [WF_NOT_A_MATRIX] = "the rank (#) must be at least 2",
    [WF_AXIS_COUNT] = "# axes were given for rank #",
    [WF_OTHER_SIZE] = "# elements do not fit a shape of #",
    [WF_NEEDS_COPY] = "these strides cannot take that shape; copy the array first",
    [WF_LOWER_RANK] = "rank # does not broadcast to rank #",
    [WF_NO_BROADCAST] = "size # does not broadcast to size #",
    [WF_NOT_COMPLEX] = "the array must be complex and not conjugated",
    [WF_NO_BYTES] = "a constant or a conjugated view has no bytes to reinterpret",
    [WF_NO_REINTERPRET] = "the last axis must have stride 1 and hold whole elements of # bytes",
};

weft_array wf_invalid(wf_maker maker, wf_flaw flaw, int64_t x, int64_t y)
{
    return (weft_array){.opaque = {[MAKER] = maker,
                                   [FLAW] = flaw,
                                   [FIRST_NUMBER] = (uint64_t)x,
                                   [SECOND_NUMBER] = (uint64_t)y}};
}

static bool flawed(weft_array *a, wf_maker maker, wf_flaw flaw, int64_t x, int64_t y)
{
    *a = wf_invalid(maker, flaw, x, y);
    return false;
}

static bool sound_sizes(weft_array *a, wf_maker maker)
{
    if (!wf_is_dtype(a->dtype))
        return flawed(a, maker, WF_BAD_DTYPE, a->dtype, 0);
    if (a->rank < 0 || a->rank > WEFT_MAX_RANK)
        return flawed(a, maker, WF_BAD_RANK, a->rank, 0);
    int64_t bytes = weft_dtype_size(a->dtype);
    for (int axis = 0; axis < a->rank; axis++) {
        if (a->shape[axis] < 0)
            return flawed(a, maker, WF_NEGATIVE_SIZE, axis, a->shape[axis]);
        if (__builtin_mul_overflow(bytes, wf_max(a->shape[axis], 1), &bytes) || bytes > BYTE_LIMIT)
            return flawed(a, maker, WF_TOO_LARGE, 0, 0);
    }
    return true;
}

bool wf_sound(weft_array *a)
{
    if (!wf_present(a) || !sound_sizes(a, WF_BY_CALLER))
        return false;
    int64_t room = BYTE_LIMIT >> __builtin_ctzll((uint64_t)weft_dtype_size(a->dtype));
    for (int axis = 0; axis < a->rank; axis++) {
        int64_t span = 0;
        if (__builtin_mul_overflow(a->strides[axis], wf_max(a->shape[axis] - 1, 1), &span) ||
            span < -room || span > room)
            return flawed(a, WF_BY_CALLER, WF_TOO_LARGE, 0, 0);
        room -= a->shape[axis] > 1 ? wf_abs(span) : 0;
    }
    return true;
}

weft_array wf_unplaced(wf_maker maker, uint64_t kind, weft_dtype dtype, const weft_shape *shape)
{
    if (shape->rank < 0 || shape->rank > WEFT_MAX_RANK)
        return wf_invalid(maker, WF_BAD_RANK, shape->rank, 0);
    weft_array a = {.dtype = (int32_t)dtype, .rank = (int32_t)shape->rank, .opaque = {kind}};
    for (int axis = 0; axis < a.rank; axis++)
        a.shape[axis] = shape->dims[axis];
    if (sound_sizes(&a, maker))
        wf_set_shape(&a, shape);
    return a;
}

/* Sound beyond doubt, as most views are: of at most 3 axes, with sizes and strides under 2^18 and
 * 2^36. It spares a call the copy and the overflow checks. */
static bool is_modest(const weft_array *a)
{
    if (!wf_present(a) || !wf_is_dtype(a->dtype) || a->rank < 0 || a->rank > 3)
        return false;
    uint64_t excess = 0;
    for (int axis = 0; axis < a->rank; axis++)
        excess |= (uint64_t)a->shape[axis] >> 18 | (uint64_t)a->strides[axis] >> 36;
    return excess == 0;
}

weft_status wf_check_sound(const char *name, const weft_array *a)
{
    if (is_modest(a))
        return WEFT_OK;
    weft_array seen = *a;
    if (wf_sound(&seen))
        return WEFT_OK;
    bool known = seen.opaque[MAKER] < WF_MAKER_LIMIT && seen.opaque[FLAW] < WF_FLAW_LIMIT;
    char reason[200];
    size_t used = 0;
    int number = FIRST_NUMBER;
    for (const char *c = flaws[known ? seen.opaque[FLAW] : WF_NEVER_SET]; *c; c++) {
        if (*c == '#')
            used += (size_t)snprintf(reason + used, sizeof reason - used, "%" PRId64,
                                     (int64_t)seen.opaque[number++]);
        else
            reason[used++] = *c;
    }
    reason[used] = '\0';
    return wf_refuse("%s is an invalid array%s: %s", name, known ? makers[seen.opaque[MAKER]] : "",
                     reason);
}
