/* The layouts of a sparse matrix, and the product that backends compute. */
#ifndef WF_SPARSE_PROBLEM_H
#define WF_SPARSE_PROBLEM_H

#include "lib/core/dtype.h"
#include "lib/sparse/shared.h"

typedef enum {
    /* Compressed rows, for the CPU. `starts` is I64, and `indices` I32. */
    WF_ROWS,
    /* For matrices from grids, which then need almost no indices. A slice of WF_SLICE rows stores
     * each diagonal on which it has entries. `starts`, I64, has the slices' first diagonals. A
     * diagonal is WF_SLICE values and two U32 `indices`: column - row, and a bit for each row that
     * has an entry there. */
    WF_DIAGONALS,
    /* For any other matrix, however uneven. The entries, in order, are cut into runs of WF_RUN, and
     * a tile interleaves WF_SLICE runs. `starts`, I32, has the row in which each run begins.
     * `indices`, U32, are columns, with WF_ENDS_ROW added at a row's last. WF_NO_COLUMN stands in
     * an empty row and fills the last tile. `spans`, I32, lists the rows that cross tiles, as row,
     * first tile and count of crossings; those with more than WF_SLICE come first.
     *
     * Where a few columns have most of the entries, as in many graphs, `popular`, I32, lists the
     * columns in use, the busiest first, and `indices` are places in that list. The elements of x
     * that are read most can then be gathered side by side, where the caches hold them. */
    WF_RUNS
} wf_sparse_format;

typedef struct {
    wf_sparse_format format;
    int64_t rows, columns, entries, long_spans;
    weft_array starts, indices, values, spans, popular;
} wf_sparse_layout;

/* y = alpha a x + beta y. `x` and `y` are disjoint matrices of the dtype of a.values, and `y` is
 * not empty. The scalars are constants or on the device. */
typedef struct {
    wf_sparse_layout a;
    weft_array alpha, x, beta, y;
    bool conjugate;
} spmv_problem;

#endif
