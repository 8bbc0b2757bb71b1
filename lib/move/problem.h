#ifndef WF_MOVE_PROBLEM_H
#define WF_MOVE_PROBLEM_H

#include "lib/core/fault.h"

/* Moves between dense[i] and the element that lies indices[i] * stride past table[i], for indices
 * in [-limit, limit). The arrays have one shape, not empty, with merged axes; `table` and `dense`
 * have one dtype. A bad index sets `info` (I32) to 1, or where that is absent goes to `report`. */
typedef struct {
    weft_array table, indices, dense;
    weft_array mask; /* of a scatter: absent, or U8 and 0 for elements to pass over */
    int64_t stride, limit;
    bool adds, distinct; /* of a scatter; it does not add in F16 */
    weft_array info;
    wf_fault_report report;
} indexed_problem;

/* Without a table, `dense` (U32 or I64) gets each index made positive, or `limit` for a bad one. */
typedef indexed_problem gather_problem;
typedef indexed_problem scatter_problem;

/* out[i] = start + i * step, in the dtype of those two scalars; `out` is a packed vector, not
 * empty. With `steps` above 0, the step is (other - start) / steps, element `steps` is `other`,
 * and integers are rounded down. Else `other` is the step. */
typedef struct {
    weft_array start, other, out;
    int64_t steps;
} sequence_problem;

enum { WF_RANDOM_BLOCK_BYTES = 16 };

/* Fills a packed vector, not empty, of F32, F64 or integers from `block` on, whose first `skipped`
 * elements are left out. A uniform float has `bits` random bits. */
typedef struct {
    weft_array out;
    uint64_t seed, stream, block;
    weft_array rounds;                /* an I64 scalar, which may be a constant: times that */
    uint64_t stream_pace, block_pace; /* these are added */
    int skipped, bits;
    bool normal;
} random_problem;

#endif
