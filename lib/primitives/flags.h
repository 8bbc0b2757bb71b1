/* Flags of one byte, in scratch memory. The arrays have been checked, and are not empty. */
#ifndef WF_PRIMITIVES_FLAGS_H
#define WF_PRIMITIVES_FLAGS_H

#include "lib/core/operand.h"

/* Packed flags: 1 where `a` is not zero and else 0, or with `negates` the opposite. */
weft_status wf_test(weft_context *ctx, const weft_array *a, bool negates, weft_array *flags);

/* Flags for the first and for the last element of each run of equal keys along an axis. */
weft_status wf_find_runs(weft_context *ctx, const weft_array *keys, int axis, weft_array *firsts,
                         weft_array *lasts);

#endif
