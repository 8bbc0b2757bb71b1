/* A permutation seen as planes of rows and columns, each of which may span several short axes. */
#ifndef WF_COPY_SIDES_H
#define WF_COPY_SIDES_H

#include "lib/copy/problem.h"

typedef struct {
    int rank;
    int64_t size;
} wf_side;

/* Orders the axes as planes, rows, columns. The columns are the destination's fastest axes and the
 * rows the source's, and each has enough of them to fill squares of `tile`. */
void wf_split_axes(copy_problem *p, int tile, wf_side *rows, wf_side *columns);

#endif
