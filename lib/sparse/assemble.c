/* Compressed rows from entries in any order. The pattern comes from a stable sort, once. Values
 * then take one pass. */
#include <weft/sort.h>

#include "lib/sparse/csr.h"

static weft_status sort_triplets(weft_context *ctx, weft_dtype dtype, weft_array rows,
                                 weft_array columns, wf_csr *a, wf_assembly *assembly)
{
    int64_t count = rows.shape[0], entries = 0;
    weft_array keys, numbers;
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(count), &keys));
    TRY(wf_allocate(ctx, WEFT_I64, WEFT_SHAPE(count), &assembly->order));
    TRY(WF_PASS(ctx, make_keys, dtype, count, {rows, columns, keys}));
    TRY(weft_sort(ctx, keys, 0, keys, &(weft_sort_options){.indices = &assembly->order}));

    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(count + 1), &numbers));
    TRY(WF_PASS(ctx, mark_new_keys, dtype, count + 1, {keys, numbers}, {count}));
    TRY(wf_sum_counts(ctx, numbers, &entries));
    TRY(wf_csr_allocate(ctx, dtype, entries, a));
    TRY(wf_allocate(ctx, WEFT_I64, WEFT_SHAPE(entries + 1), &assembly->firsts));
    TRY(WF_PASS(ctx, keep_new_keys, dtype, count + 1, {keys, numbers, assembly->firsts, a->indices},
                {count}));
    return WF_PASS(ctx, find_rows_in_keys, dtype, a->rows + 1, {keys, numbers, a->starts}, {count});
}

weft_status wf_csr_from_triplets(weft_context *ctx, weft_dtype dtype, weft_array rows,
                                 weft_array columns, wf_csr *a, wf_assembly *assembly)
{
    return WF_CALL(ctx, sort_triplets(ctx, dtype, rows, columns, a, assembly));
}

static weft_status list_rows(weft_context *ctx, const wf_csr *a, weft_array *rows)
{
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(a->entries), rows));
    return WF_PASS(ctx, expand_rows, a->values.dtype, a->rows, {a->starts, *rows});
}

static weft_status tidy(weft_context *ctx, wf_csr *a, wf_assembly *assembly)
{
    weft_dtype dtype = a->values.dtype;
    weft_array flag, rows;
    int64_t untidy = 0;
    TRY(wf_new_flag(ctx, &flag));
    TRY(WF_PASS(ctx, find_untidy_rows, dtype, a->rows, {a->starts, a->indices, flag}));
    TRY(wf_read_integer(ctx, flag, 0, &untidy));
    if (!untidy)
        return WEFT_OK;
    TRY(list_rows(ctx, a, &rows));
    weft_array columns = a->indices;
    wf_release(ctx, &a->values);
    a->indices = a->values = WF_ABSENT;
    weft_status status = wf_csr_from_triplets(ctx, dtype, rows, columns, a, assembly);
    wf_release(ctx, &columns);
    return status;
}

weft_status wf_csr_tidy(weft_context *ctx, wf_csr *a, wf_assembly *assembly)
{
    return WF_CALL(ctx, tidy(ctx, a, assembly));
}

static weft_status fill(weft_context *ctx, const wf_assembly *assembly, weft_array given, wf_csr *a)
{
    if (!wf_present(&assembly->order))
        return weft_copy(ctx, given, a->values);
    TRY(wf_stage_input(ctx, &given, a->values.dtype, NULL, WF_NEEDS_PACKED));
    return WF_PASS(ctx, sum_repeats, a->values.dtype, a->entries,
                   {assembly->firsts, assembly->order, given, a->values});
}

weft_status wf_csr_fill(weft_context *ctx, const wf_assembly *assembly, weft_array given, wf_csr *a)
{
    return WF_CALL(ctx, fill(ctx, assembly, given, a));
}

void wf_assembly_release(weft_context *ctx, wf_assembly *assembly)
{
    wf_release(ctx, &assembly->order);
    wf_release(ctx, &assembly->firsts);
    *assembly = (wf_assembly){0};
}

/* The rows ascend already, so a stable sort by column is all that it takes. */
static weft_status transpose(weft_context *ctx, const wf_csr *a, bool conjugate, wf_csr *out)
{
    weft_dtype dtype = a->values.dtype;
    weft_array order, rows;
    TRY(wf_csr_begin(ctx, a->columns, a->rows, out));
    TRY(wf_csr_allocate(ctx, dtype, a->entries, out));
    TRY(wf_scratch(ctx, WEFT_I64, WEFT_SHAPE(a->entries), &order));
    TRY(weft_sort(ctx, a->indices, 0, out->indices, &(weft_sort_options){.indices = &order}));
    TRY(WF_PASS(ctx, find_rows, dtype, out->rows + 1, {out->indices, out->starts}, {a->entries}));
    TRY(list_rows(ctx, a, &rows));
    return WF_PASS(ctx, move_entries, dtype, a->entries,
                   {order, rows, a->values, out->indices, out->values}, {conjugate});
}

weft_status wf_csr_transpose(weft_context *ctx, const wf_csr *a, bool conjugate, wf_csr *out)
{
    return WF_CALL(ctx, transpose(ctx, a, conjugate, out));
}
