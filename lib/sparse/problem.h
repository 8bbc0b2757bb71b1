/* The layouts of a sparse matrix, and what backends compute with them. */
#ifndef WF_SPARSE_PROBLEM_H
#define WF_SPARSE_PROBLEM_H

#include "lib/core/operation.h"
#include "lib/sparse/pass_shared.h"
#include "lib/sparse/shared.h"

/* Compressed rows, each array a whole buffer. `starts` is I64, and `indices` I32. Unless said
 * otherwise, the columns of a row ascend and do not repeat. */
typedef struct {
    int64_t rows, columns, entries;
    weft_array starts, indices, values;
} wf_csr;

typedef enum {
    /* The arrays of a wf_csr. On a device, only relax_problem takes them. */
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

/* y = keep y + carry x + stride weights (b - a x), for packed vectors that are not empty. `a` is
 * WF_ROWS or WF_DIAGONALS. An absent `x` or `b` is 0, and absent weights are 1. A factor of 0
 * spares its vector. */
typedef struct {
    wf_sparse_layout a;
    weft_array x, b, weights, y;
    double keep, carry, stride;
} relax_problem;

/* Numbers sorted by a class each: those of class c are order[firsts[c]] up to order[firsts[c + 1]],
 * ascending. `order` is I32. */
enum { WF_CLASSES = 33 };
typedef struct {
    weft_array order;
    int64_t firsts[WF_CLASSES + 1];
} wf_classes;

/* One phase of c = a b, where neither is empty, and the rows of `a` may be unsorted or have
 * repeats. Without c.indices, `sizes` (I64) has a bound on the length of each row of c, and gets
 * the length itself. Otherwise it has the lengths, and c's indices and values are filled. On a
 * device, a row of class k has a size of at most 2^k, or c has no more columns than that. */
typedef struct {
    wf_csr a, b, c;
    weft_array sizes;
    wf_classes classes;
} spgemm_problem;

/* A schedule for iterations that depend on lower ones, or with `descend` on higher ones. Those of
 * level l, order[bounds[l]] up to order[bounds[l + 1]], depend only on earlier levels. */
typedef struct {
    int64_t count;
    bool descend;
    weft_array order, bounds; /* I32 */
    int32_t *host_bounds;
} wf_levels;

/* `count` iterations, at least one, of a pass of pass_shared.h. Its arrays are packed or absent. */
typedef struct {
    int pass;
    weft_dtype dtype;
    int64_t count;
    weft_array arrays[WF_PASS_ARRAYS];
    int64_t integers[WF_PASS_INTEGERS];
    double reals[WF_PASS_REALS];
    wf_levels levels; /* zeroed where they are independent */
} pass_problem;

wf_keeper wf_keep_levels;

/* 0 for assembly, 1 for coarsening, and 2 for elimination. */
static inline int wf_family_of_pass(int pass)
{
    return (pass > WF_FIRST_COARSEN_PASS) + (pass > WF_FIRST_ELIMINATE_PASS);
}

#endif
