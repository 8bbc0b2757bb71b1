#ifndef WF_PRIMITIVES_PROBLEM_H
#define WF_PRIMITIVES_PROBLEM_H

#include "lib/core/fault.h"

/* The elements of `in` whose flag is set, and with `keeps_rest` then the others, as far as `out`
 * has room. All are packed vectors but `count`, an I64 scalar; `in` and `flags` (U8) are not empty.
 * `indices` is absent, or has the length of `out` and integers of 4 or 8 bytes. */
typedef struct {
    weft_array in, flags, out, indices, count;
    bool keeps_rest;
} compact_problem;

/* out = (a != b) != negates, in U8, where NaNs are equal. The arrays have one shape, not empty,
 * with merged axes; `a` and `b` have one dtype, not F16. */
typedef struct {
    weft_array a, b, out;
    bool negates;
} differ_problem;

/* Where an element at index i of an axis goes: out = flags ? i + ahead : i - back. The arrays are
 * packed, not empty, and but for `flags` all I32 or all I64; `out` may be one of the others.
 * Without `flags` there is only one of `ahead` and `back`. The axis has `length` and `stride`. */
typedef struct {
    weft_array flags, ahead, back, out;
    int64_t length, stride;
} displace_problem;

/* Adds to `counts` (I64, packed). `in` is a vector, not empty, and is converted to the dtype of
 * `edges` (packed, not F16) as it is read. Edges that decrease are a fault. */
typedef struct {
    weft_array in, edges, counts;
    bool wraps; /* one dtype is U64 and the other signed: elements with the top bit are in no bin */
    wf_fault_report report;
} histogram_problem;

#endif
