/* From compressed rows to the format of lib/sparse/problem.h that suits their pattern. */
#include <weft/move.h>
#include <weft/scan.h>

#include "lib/sparse/csr.h"

wf_sparse_layout wf_rows_layout(const wf_csr *a)
{
    return (wf_sparse_layout){.format = WF_ROWS,
                              .rows = a->rows,
                              .columns = a->columns,
                              .entries = a->entries,
                              .starts = a->starts,
                              .indices = a->indices,
                              .values = a->values};
}

/* ---- Diagonals */

/* Leaves the first diagonal of every `step`-th slice in `firsts`, and tells whether they would take
 * no more than `allowance` times the bytes of runs. */
static weft_status plan_diagonals(weft_context *ctx, const wf_csr *a, int64_t step, int allowance,
                                  weft_array firsts, int64_t *count, bool *pays)
{
    int64_t bytes = weft_dtype_size(a->values.dtype);
    int64_t slices = wf_divide_up(wf_divide_up(a->rows, WF_SLICE), step);
    int64_t affordable = allowance * a->entries * (bytes + 4) / (WF_SLICE * bytes + 8) / step;
    TRY(WF_PASS(ctx, count_diagonals, a->values.dtype, slices, {a->starts, a->indices, firsts},
                {a->rows, step, affordable + 1}));
    TRY(wf_sum_counts(ctx, weft_slice(firsts, 0, 0, slices + 1, 1), count));
    *pays = *count <= affordable;
    return WEFT_OK;
}

static weft_status fill_diagonals(weft_context *ctx, const wf_csr *a,
                                  const wf_sparse_layout *layout)
{
    return WF_PASS(ctx, fill_diagonals, a->values.dtype, wf_round_up(a->rows, WF_SLICE),
                   {a->starts, a->values, layout->starts, layout->indices, layout->values},
                   {a->rows});
}

/* Leaves the layout zeroed where they do not pay. A sample spares most such matrices the count. */
static weft_status try_diagonals(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    enum { SAMPLE = 1 << 12 };
    int64_t slices = wf_divide_up(a->rows, WF_SLICE), count = 0;
    bool pays = true;
    TRY(wf_allocate(ctx, WEFT_I64, WEFT_SHAPE(slices + 1), &layout->starts));
    if (slices > 8 * (int64_t)SAMPLE)
        TRY(plan_diagonals(ctx, a, slices / SAMPLE | 1, 2, layout->starts, &count, &pays));
    if (pays)
        TRY(plan_diagonals(ctx, a, 1, 1, layout->starts, &count, &pays));
    if (!pays) {
        wf_release(ctx, &layout->starts);
        layout->starts = WF_ABSENT;
        return WEFT_OK;
    }
    TRY(wf_allocate(ctx, WEFT_U32, WEFT_SHAPE(2 * count), &layout->indices));
    TRY(wf_allocate(ctx, a->values.dtype, WEFT_SHAPE(count * WF_SLICE), &layout->values));
    TRY(WF_PASS(ctx, list_diagonals, a->values.dtype, slices,
                {a->starts, a->indices, layout->starts, layout->indices}, {a->rows}));
    return fill_diagonals(ctx, a, layout);
}

/* ---- Runs */

/* Where each row begins, and twice the total: the padding counts as a row with no length. */
static weft_status find_places(weft_context *ctx, const wf_csr *a, weft_array *places)
{
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(a->rows + 2), places));
    TRY(WF_PASS(ctx, count_places, a->values.dtype, a->rows, {a->starts, *places}));
    TRY(weft_copy(ctx, weft_int(0), weft_index(*places, 0, a->rows)));
    return wf_sum_counts(ctx, *places, NULL);
}

static weft_status list_spans(weft_context *ctx, weft_array places, wf_sparse_layout *layout)
{
    weft_dtype dtype = layout->values.dtype;
    int64_t joints = wf_size(&layout->values) / WF_TILE - 1;
    wf_classes spans = {0};
    if (joints > 0) {
        weft_array classes;
        TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(joints), &classes));
        TRY(WF_PASS(ctx, classify_spans, dtype, joints, {layout->starts, places, classes}));
        TRY(wf_group_by_class(ctx, classes, &spans));
    }
    layout->long_spans = spans.firsts[1];
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(3 * spans.firsts[2]), &layout->spans));
    return WF_PASS(ctx, list_spans, dtype, spans.firsts[2],
                   {layout->starts, places, spans.order, layout->spans});
}

/* Sets layout->popular and each column's place in it, if that is worth a pass over x: x must be too
 * long for the first cache, and an eighth of the columns must have half of the entries. */
static weft_status rank_columns(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout,
                                weft_array *ranks)
{
    enum { CACHED_COLUMNS = 1 << 15, ENTRIES_PER_COLUMN = 4 };
    if (a->columns < CACHED_COLUMNS || a->entries < ENTRIES_PER_COLUMN * a->columns)
        return WEFT_OK;
    weft_shape each = WEFT_SHAPE(a->columns);
    weft_array counts, classes, places, ranked_counts;
    wf_classes columns;
    TRY(wf_scratch(ctx, WEFT_I32, each, &counts));
    TRY(wf_scratch(ctx, WEFT_U8, each, &classes));
    TRY(wf_scratch(ctx, WEFT_I32, each, &places));
    TRY(wf_scratch(ctx, WEFT_I64, each, &ranked_counts));
    TRY(weft_copy(ctx, weft_int(0), counts));
    TRY(weft_scatter_add(ctx, weft_int(1), a->indices, 0, counts, NULL));
    TRY(WF_PASS(ctx, classify_columns, a->values.dtype, a->columns, {counts, classes}));
    TRY(wf_group_by_class(ctx, classes, &columns));
    TRY(WF_PASS(ctx, rank_columns, a->values.dtype, a->columns,
                {columns.order, counts, places, ranked_counts}));

    int64_t busiest = 0, covered = 0;
    for (int i = 0; i < WF_CLASSES && columns.firsts[i] <= a->columns / 8; i++)
        busiest = columns.firsts[i];
    TRY(weft_reduce(ctx, weft_slice(ranked_counts, 0, 0, busiest, 1),
                    weft_host(&covered, WEFT_I64, WEFT_SCALAR), NULL));
    if (2 * covered < a->entries)
        return WEFT_OK;
    int64_t used = columns.firsts[WF_CLASSES - 1];
    *ranks = places;
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(used), &layout->popular));
    return weft_copy(ctx, weft_slice(columns.order, 0, 0, used, 1), layout->popular);
}

static weft_status encode_runs(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    weft_array places, ranks = WF_ABSENT;
    int64_t count = 0;
    layout->format = WF_RUNS;
    TRY(find_places(ctx, a, &places));
    TRY(wf_read_integer(ctx, places, -1, &count));
    count = wf_round_up(count, WF_TILE);
    TRY(rank_columns(ctx, a, layout, &ranks));
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(count / WF_RUN), &layout->starts));
    TRY(wf_allocate(ctx, WEFT_U32, WEFT_SHAPE(count), &layout->indices));
    TRY(wf_allocate(ctx, a->values.dtype, WEFT_SHAPE(count), &layout->values));
    TRY(WF_PASS(ctx, fill_runs, a->values.dtype, count / WF_RUN,
                {a->starts, a->indices, a->values, places, ranks, layout->starts, layout->indices,
                 layout->values},
                {a->rows}));
    return list_spans(ctx, places, layout);
}

static weft_status refresh_runs(weft_context *ctx, const wf_csr *a, const wf_sparse_layout *layout)
{
    weft_array places;
    TRY(find_places(ctx, a, &places));
    return WF_PASS(ctx, fill_runs, a->values.dtype, wf_size(&layout->starts),
                   {a->starts, a->indices, a->values, places, [7] = layout->values}, {a->rows});
}

/* ---- Either */

weft_status wf_sparse_encode(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    if (wf_on_cpu(ctx)) {
        *layout = wf_rows_layout(a);
        return WEFT_OK;
    }
    *layout = (wf_sparse_layout){
        .format = WF_DIAGONALS, .rows = a->rows, .columns = a->columns, .entries = a->entries};
    weft_status status = try_diagonals(ctx, a, layout);
    if (status == WEFT_OK && !wf_present(&layout->starts))
        status = WF_CALL(ctx, encode_runs(ctx, a, layout));
    if (status != WEFT_OK)
        wf_sparse_release(ctx, layout);
    return status;
}

weft_status wf_sparse_refresh(weft_context *ctx, const wf_csr *a, const wf_sparse_layout *layout)
{
    if (layout->format == WF_RUNS)
        return WF_CALL(ctx, refresh_runs(ctx, a, layout));
    return layout->format == WF_DIAGONALS ? fill_diagonals(ctx, a, layout) : WEFT_OK;
}

void wf_sparse_release(weft_context *ctx, wf_sparse_layout *layout)
{
    if (layout->format != WF_ROWS) {
        wf_release(ctx, &layout->starts);
        wf_release(ctx, &layout->indices);
        wf_release(ctx, &layout->values);
        wf_release(ctx, &layout->spans);
        wf_release(ctx, &layout->popular);
    }
    *layout = (wf_sparse_layout){0};
}
