/* The order of a product's axes. A contraction may count its rows, its columns and its sum in any
 * order, and the right one does the work of a transposed copy. */
#include "lib/linalg/gemm_problem.h"

enum {
    SECTOR = 4,      /* elements that make a read from memory worth its cost */
    LONG_SUM = 1024, /* steps after which it no longer matters how c is written */
    SHORT_AXIS = 8   /* too few neighbours to lay a vector or a subgroup along them */
};

void wf_gemm_orient(gemm_layout *layout)
{
    if (wf_axes_least_stride(&layout->columns, GEMM_C) <
        wf_axes_least_stride(&layout->rows, GEMM_C))
        wf_gemm_transpose(layout);
}

/* Cuts an axis into runs of `run` indices, the last perhaps padded. It then counts the runs, and
 * the result counts within one. */
static gemm_axis split_axis(gemm_axis *axis, int64_t run)
{
    gemm_axis inner = *axis;
    inner.size = run;
    axis->size = wf_divide_up(axis->size, run);
    for (int array = 0; array < GEMM_STRIDES; array++)
        axis->strides[array] *= run;
    return inner;
}

static gemm_order order_of(const gemm_axes *lines, const gemm_axes *depth, int array)
{
    return wf_axes_least_stride(depth, array) < wf_axes_least_stride(lines, array) ? WF_ALONG_DEPTH
                                                                                   : WF_ALONG_LINES;
}

/* Two axes that are each dense in one array become [.., runs of second, runs of first, within a run
 * of second, within a run of first]. Nothing changes unless the runs divide them. */
static void interleave(gemm_axes *axes, int first_array, int64_t first_run, int second_array,
                       int64_t second_run)
{
    int first = wf_axes_densest(axes, first_array), second = wf_axes_densest(axes, second_array);
    if (first < 0 || second < 0 || first == second || axes->rank + 2 > WEFT_MAX_RANK)
        return;
    while (axes->at[first].size % first_run != 0)
        first_run /= 2;
    while (axes->at[second].size % second_run != 0)
        second_run /= 2;
    if (first_run == 1 || second_run == 1)
        return;
    gemm_axis firsts = wf_axes_remove(axes, first);
    gemm_axis seconds = wf_axes_remove(axes, second - (first < second));
    gemm_axis within_first = split_axis(&firsts, first_run);
    gemm_axis within_second = split_axis(&seconds, second_run);
    wf_axes_append(axes, seconds);
    wf_axes_append(axes, firsts);
    wf_axes_append(axes, within_second);
    wf_axes_append(axes, within_first);
}

/* Where a and c are dense along different axes of the rows, a tile takes WF_WEAVE neighbours in c
 * for each of several neighbours in a. It takes c's whole axis instead where that is short, or
 * where c is far larger than a. */
static void weave_rows(gemm_layout *layout, gemm_orders *orders)
{
    gemm_axes *rows = &layout->rows;
    bool may_weave = rows->rank < WEFT_MAX_RANK && layout->columns.size < 8 * layout->depth.size;
    gemm_axis of_c = wf_axes_remove(rows, rows->rank - 1);
    wf_axes_simplify(rows, GEMM_A);
    if (!may_weave || 4 * wf_round_up(of_c.size, WF_WEAVE) > 5 * of_c.size) {
        wf_axes_append(rows, of_c);
        return;
    }
    orders->a = WF_WOVEN;
    orders->woven_size = of_c.size;
    orders->woven_stride = of_c.strides[GEMM_A];
    of_c.strides[GEMM_TALLY] = 1;
    gemm_axis of_a = wf_axes_remove(rows, rows->rank - 1);
    gemm_axis within = split_axis(&of_c, WF_WEAVE);
    wf_axes_append(rows, of_c);
    wf_axes_append(rows, of_a);
    wf_axes_append(rows, within);
}

gemm_orders wf_gemm_order(gemm_layout *layout)
{
    gemm_axes *rows = &layout->rows, *depth = &layout->depth;
    gemm_orders orders = {order_of(rows, depth, GEMM_A), order_of(&layout->columns, depth, GEMM_B),
                          0, 0};
    if (orders.a == WF_ALONG_LINES && rows->rank > 1 &&
        wf_axes_densest(rows, GEMM_A) != rows->rank - 1) {
        if (depth->size >= LONG_SUM)
            wf_axes_simplify(rows, GEMM_A);
        else
            weave_rows(layout, &orders);
    }
    if (orders.b == WF_ALONG_LINES)
        wf_axes_simplify(&layout->columns, GEMM_B);

    if (orders.a != WF_ALONG_DEPTH && orders.b == WF_ALONG_DEPTH)
        wf_axes_simplify(depth, GEMM_B);
    else if (orders.a == WF_ALONG_DEPTH)
        wf_axes_simplify(depth, GEMM_A);
    if (orders.a == WF_ALONG_DEPTH && orders.b == WF_ALONG_DEPTH)
        interleave(depth, GEMM_A, SECTOR, GEMM_B, 2 * SECTOR);
    return orders;
}

static int64_t distinct_elements(const gemm_axes *axes, int array)
{
    int64_t count = 1;
    for (int axis = 0; axis < axes->rank; axis++)
        count *= axes->at[axis].strides[array] ? axes->at[axis].size : 1;
    return count;
}

bool wf_gemm_order_dots(gemm_axes *outputs, gemm_axes *depth)
{
    int64_t in_a = distinct_elements(outputs, GEMM_A) * distinct_elements(depth, GEMM_A);
    int64_t in_b = distinct_elements(outputs, GEMM_B) * distinct_elements(depth, GEMM_B);
    int larger = in_a >= in_b ? GEMM_A : GEMM_B;
    wf_axes_simplify(depth, larger);
    if (order_of(outputs, depth, larger) == WF_ALONG_DEPTH) {
        if (in_a == in_b)
            interleave(depth, GEMM_A, 8 * SECTOR, GEMM_B, 8 * SECTOR);
        return depth->size >= SHORT_AXIS;
    }
    if (wf_max(in_a, in_b) >= SHORT_AXIS * outputs->size)
        wf_axes_simplify(outputs, larger);
    else if (wf_max(in_a, in_b) >= outputs->size)
        interleave(outputs, GEMM_C, 8 * SECTOR, larger, 8 * SECTOR);
    return outputs->size < SHORT_AXIS && depth->size > outputs->size;
}
