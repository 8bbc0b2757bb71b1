/* Invalid arrays, which carry a view function's complaint to the next call. */
#ifndef WF_CORE_INVALID_H
#define WF_CORE_INVALID_H

#include "lib/core/status.h"
#include "lib/core/view.h"

typedef enum {
    WF_NEVER_SET,
    WF_BAD_DTYPE,
    WF_BAD_RANK,
    WF_NEGATIVE_SIZE,
    WF_TOO_LARGE,
    WF_NULL_DATA,
    WF_NULL_STRIDES,
    WF_MISALIGNED,
    WF_BAD_AXIS,
    WF_REPEATED_AXIS,
    WF_INDEX_OUTSIDE,
    WF_ZERO_STEP,
    WF_NOT_A_MATRIX,
    WF_AXIS_COUNT,
    WF_OTHER_SIZE,
    WF_NEEDS_COPY,
    WF_LOWER_RANK,
    WF_NO_BROADCAST,
    WF_NOT_COMPLEX,
    WF_NO_BYTES,
    WF_NO_REINTERPRET,
    WF_FLAW_LIMIT
} wf_flaw;

typedef enum {
    WF_BY_CALLER,
    WF_BY_HOST,
    WF_BY_SLICE,
    WF_BY_INDEX,
    WF_BY_TRANSPOSE,
    WF_BY_PERMUTE,
    WF_BY_RESHAPE,
    WF_BY_BROADCAST,
    WF_BY_DIAGONAL,
    WF_BY_PART,
    WF_BY_REINTERPRET,
    WF_MAKER_LIMIT
} wf_maker;

/* x and y are the numbers in the flaw's message. */
weft_array wf_invalid(wf_maker maker, wf_flaw flaw, int64_t x, int64_t y);

/* Whether `a` is a view with sound fields. If not, it becomes (or stays) an invalid array. */
bool wf_sound(weft_array *a);

/* The array of this dtype and shape in C order, with no memory yet and the given place. */
weft_array wf_unplaced(wf_maker maker, uint64_t kind, weft_dtype dtype, const weft_shape *shape);

/* Refuses an array that is not sound, with its complaint. */
weft_status wf_check_sound(const char *name, const weft_array *a);

#endif
