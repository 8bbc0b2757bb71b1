/* What a weft_array's opaque words hold, and the geometry of views. The library uses the public
 * view functions (weft_slice and its kin) on the same type. */
#ifndef WF_CORE_VIEW_H
#define WF_CORE_VIEW_H

#include "lib/core/dtype.h"

/* Indices into weft_array.opaque. A constant keeps its value in the last two words. */
enum { WF_KIND, WF_OWNER, WF_SLOT, WF_GENERATION, WF_MEMORY, WF_OFFSET };

/* opaque[WF_KIND] is one place, or-ed with flags. An array with no place is invalid. */
enum {
    WF_IN_BUFFER = 1, /* weft_alloc's memory, also on the CPU backend */
    WF_ON_HOST = 2,
    WF_CONSTANT = 4,
    WF_PINNED = 8, /* with WF_ON_HOST: memory that a context owns */
    WF_READ_ONLY = 16,
    WF_CONJUGATED = 32,
    WF_INDIRECT = 64,   /* opaque[WF_MEMORY] points to the memory, which may be given later */
    WF_IN_PROGRAM = 128 /* with WF_INDIRECT: it points into a cell of lib/core/recording.h */
};

static inline bool wf_has(const weft_array *a, uint64_t kind)
{
    return (a->opaque[WF_KIND] & kind) != 0;
}

/* False for a zeroed array, which is how a problem leaves out an optional operand. */
static inline bool wf_present(const weft_array *a)
{
    return wf_has(a, WF_IN_BUFFER | WF_ON_HOST | WF_CONSTANT);
}

static inline bool wf_is_constant(const weft_array *a)
{
    return wf_has(a, WF_CONSTANT);
}

static inline bool wf_is_conjugated(const weft_array *a)
{
    return wf_has(a, WF_CONJUGATED);
}

/* The driver's handle of the buffer, or the address of host memory. */
static inline void *wf_memory(const weft_array *a)
{
    void *word = (void *)(uintptr_t)a->opaque[WF_MEMORY];
    return wf_has(a, WF_INDIRECT) ? *(void **)word : word;
}

/* Elements from the start of wf_memory to element [0, 0, ...]. */
static inline int64_t wf_offset(const weft_array *a)
{
    return (int64_t)a->opaque[WF_OFFSET];
}

/* The address of element [0, 0, ...] of a host array or of an array on the CPU backend. Of a
 * constant, the address of its value in a->dtype, so that its zero strides read it as a field. */
static inline void *wf_data(const weft_array *a)
{
    if (wf_is_constant(a))
        return (void *)&a->opaque[WF_MEMORY];
    return (char *)wf_memory(a) + wf_offset(a) * weft_dtype_size((weft_dtype)a->dtype);
}

/* Moves a view's origin by a number of elements, unchecked. */
static inline void wf_shift(weft_array *a, int64_t elements)
{
    if (!wf_is_constant(a))
        a->opaque[WF_OFFSET] += (uint64_t)elements;
}

static inline int64_t wf_size(const weft_array *a)
{
    int64_t size = 1;
    for (int axis = 0; axis < a->rank; axis++)
        size *= a->shape[axis];
    return size;
}

/* A constant of rank 0 with the value of one element in host memory. */
weft_array wf_constant(const void *element, weft_dtype dtype);

/* Converts a constant's value. */
void wf_cast_constant(weft_array *a, weft_dtype dtype);

/* Whether `a` is a constant with this real value. */
bool wf_constant_equals(const weft_array *a, double value);

/* Gives `a` a shape and its C-order strides. */
void wf_set_shape(weft_array *a, const weft_shape *shape);

/* Inserts an axis before `axis`; the rank must be under WEFT_MAX_RANK. */
void wf_insert_axis(weft_array *a, int axis, int64_t size, int64_t stride);
void wf_remove_axis(weft_array *a, int axis);
/* numpy.moveaxis. */
void wf_move_axis(weft_array *a, int from, int to);

bool wf_same_shape(const weft_array *a, const weft_array *b);

/* In C order without gaps. */
bool wf_is_packed(const weft_array *a);
/* Without gaps or negative strides, with its axes in any order. */
bool wf_is_dense(const weft_array *a);

/* The axis longer than 1 with the smallest stride that is not 0; else the last axis. */
int wf_fastest_axis(const weft_array *a);

/* `a` with each broadcast axis cut to size 1. */
weft_array wf_unbroadcast(const weft_array *a);

/* Gives `a` the shape of `model`, and dense strides in the order of the model's. Axes that the
 * model broadcasts stay broadcast. */
void wf_lay_out_like(weft_array *a, const weft_array *model);

/* The lowest and highest element that a non-empty view touches, relative to its origin. */
void wf_extent(const weft_array *a, int64_t *low, int64_t *high);

/* Whether its elements' numbers and offsets may need more than 31 bits, with room to overshoot. */
static inline bool wf_is_wide(const weft_array *a)
{
    int64_t reach = 0;
    for (int axis = 0; axis < a->rank; axis++)
        reach += wf_abs(a->strides[axis]) * (a->shape[axis] - 1);
    return wf_max(reach, wf_size(a)) > INT32_MAX / 4;
}

/* The offset from the origin of the element with C-order number `index` over axes [first, end). */
static inline int64_t wf_offset_at(const weft_array *a, int first, int end, int64_t index)
{
    int64_t offset = 0;
    for (int axis = end - 1; axis > first; axis--) {
        offset += index % a->shape[axis] * a->strides[axis];
        index /= a->shape[axis];
    }
    return end > first ? offset + index * a->strides[first] : 0;
}

/* Simplifies axes [first, end), which have the same sizes in all the arrays and whose order does
 * not matter to the operation: drops those of size 1, sorts the rest by arrays[0]'s strides,
 * largest first, and joins neighbours that are contiguous in every array. Returns how many remain,
 * perhaps 0; later axes move down. Absent arrays are passed over. */
int wf_merge_axes(int count, weft_array *const *arrays, int first, int end);

/* The same elements in the same places. */
bool wf_same_view(const weft_array *a, const weft_array *b);

/* Whether two views share a byte. Exact for slices of one array; errs toward true. */
bool wf_overlap(const weft_array *a, const weft_array *b);

/* Whether two indices of `a` name one element. */
bool wf_overlaps_itself(const weft_array *a);

#endif
