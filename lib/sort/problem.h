#ifndef WF_SORT_PROBLEM_H
#define WF_SORT_PROBLEM_H

#include "lib/core/context.h"
#include "lib/sort/shared.h"

wf_ordering wf_ordering_of(weft_dtype dtype, bool descending);

/* Keys or values on their way through a sort: packed matrices of one shape and dtype. `in` is the
 * same view as `out` or `spare`, or apart from both. `spare` may be absent, or else overwritten. */
typedef struct {
    weft_array in, out, spare;
} wf_sorted;

/* Sorts each row, stably; nothing is empty. Without values.out there are no values. Without
 * values.in they are the keys' columns, and values.out is an integer of 4 or 8 bytes. */
typedef struct {
    wf_sorted keys, values;
    wf_ordering order;
} sort_problem;

/* For a sort that moves its data `passes` times. wf_start_passes arranges the arrays so that a pass
 * goes from `in` to `out`, wf_next_pass moves on, and the last pass writes the problem's outputs.
 * `in_place` says that the first pass may read what it writes. */
weft_status wf_start_passes(weft_context *ctx, sort_problem *p, int passes, bool in_place);
void wf_next_pass(sort_problem *p);

/* Merges each row of `a` with that of `b`. All are packed matrices, of which only `a` or `b` may be
 * empty. `indices` is absent, or like a sort's values.out. */
typedef struct {
    weft_array a, b, out, indices;
    wf_ordering order;
} merge_problem;

/* For each row of a packed matrix, not empty, the column that a sort would move to column k.
 * `columns` is a packed I64 vector. */
typedef struct {
    weft_array keys, columns;
    int64_t k;
    wf_ordering order;
} select_problem;

/* `values`, `out` (I64) and `rows` have one shape, not empty, with merged axes. An element of
 * `rows` is the first of `length` sorted keys, `stride` apart. The keys have the dtype of `values`,
 * or else the two are different ones of I64, U64 and F64, and are compared exactly. */
typedef struct {
    weft_array rows, values, out;
    int64_t length, stride;
    wf_ordering order;
    bool upper, descending;
} search_problem;

#endif
