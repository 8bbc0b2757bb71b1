#ifndef WF_COPY_PROBLEM_H
#define WF_COPY_PROBLEM_H

#include <weft/array.h>

/* dst = src, cast. Both have the same shape, of rank 1 or more, not empty, and do not overlap. The
 * axes are merged and sorted by dst's strides, which are positive. src may be conjugated, or a
 * constant of dst's dtype. */
typedef struct {
    weft_array src, dst;
} copy_problem;

/* Makes it so, of two views of one shape. */
void wf_canonicalise_copy(copy_problem *copy);

/* A permutation as planes of rows and columns, each of which may span several short axes. */
typedef struct {
    int rank;
    int64_t size;
} wf_side;

/* Orders the axes as planes, rows, columns. The columns are the destination's fastest axes and the
 * rows the source's, and each has enough of them to fill squares of `tile`. */
void wf_split_axes(copy_problem *p, int tile, wf_side *rows, wf_side *columns);

/* For a row's own scratch and tables, which need no checks: a copy between valid views of one
 * shape, not empty, of which dst is not conjugated; and a fill with zeros. */
weft_status wf_move(weft_context *ctx, weft_array src, weft_array dst);
weft_status wf_clear(weft_context *ctx, weft_array a);

#endif
