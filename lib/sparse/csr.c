/* The memory of compressed rows, and the steps that most work on them shares. */
#include "lib/sparse/csr.h"

#include <inttypes.h>
#include <string.h>
#include <weft/scan.h>
#include <weft/sort.h>

weft_status wf_run_pass(weft_context *ctx, const pass_problem *problem)
{
    return problem->count > 0 ? wf_dispatch_pass(ctx, problem) : WEFT_OK;
}

weft_status wf_new_flag(weft_context *ctx, weft_array *flag)
{
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(1), flag));
    return weft_copy(ctx, weft_int(0), *flag);
}

weft_status wf_read_real(weft_context *ctx, weft_array element, double *value)
{
    wf_value stored;
    TRY(weft_copy(ctx, element, weft_host(&stored, element.dtype, weft_shape_of(element))));
    wf_convert(&stored, element.dtype, 1, false, value, WEFT_F64, 1, 1);
    return WEFT_OK;
}

weft_status wf_read_integer(weft_context *ctx, weft_array vector, int64_t index, int64_t *value)
{
    wf_value stored;
    TRY(weft_copy(ctx, weft_index(vector, 0, index),
                  weft_host(&stored, vector.dtype, WEFT_SCALAR)));
    wf_convert(&stored, vector.dtype, 1, false, value, WEFT_I64, 1, 1);
    return WEFT_OK;
}

weft_status wf_sum_counts(weft_context *ctx, weft_array counts, int64_t *total)
{
    TRY(weft_copy(ctx, weft_int(0), weft_index(counts, 0, -1)));
    TRY(weft_scan(ctx, counts, 0, counts, &(weft_scan_options){.exclusive = 1}));
    return total ? wf_read_integer(ctx, counts, -1, total) : WEFT_OK;
}

weft_status wf_group_by_class(weft_context *ctx, weft_array classes, wf_classes *groups)
{
    uint8_t names[WF_CLASSES + 1];
    for (int i = 0; i <= WF_CLASSES; i++)
        names[i] = (uint8_t)i;
    weft_shape each = WEFT_SHAPE(WF_CLASSES + 1);
    TRY(wf_scratch(ctx, WEFT_I32, weft_shape_of(classes), &groups->order));
    TRY(weft_sort(ctx, classes, 0, classes, &(weft_sort_options){.indices = &groups->order}));
    return weft_search(ctx, classes, weft_host(names, WEFT_U8, each),
                       weft_host(groups->firsts, WEFT_I64, each), NULL);
}

weft_status wf_fetch(weft_context *ctx, const weft_array *a, weft_dtype dtype, void *out)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, wf_size(a) * weft_dtype_size(dtype), &memory));
    memcpy(out, (void *)&memory, sizeof memory);
    return weft_copy(ctx, *a, weft_host(memory, dtype, weft_shape_of(*a)));
}

weft_status wf_check_sparse_size(const weft_context *ctx, weft_dtype dtype, int64_t rows,
                                 int64_t columns, int64_t entries)
{
    if (rows > INT32_MAX || columns > INT32_MAX)
        return wf_fail(WEFT_ERROR_MEMORY,
                       "a sparse %" PRId64 "x%" PRId64 " matrix is too large: rows and columns "
                       "must number less than 2^31",
                       rows, columns);
    double bytes = 8.0 * (double)rows + (4.0 + (double)weft_dtype_size(dtype)) * (double)entries;
    if (bytes <= (double)(ctx->settings.memory_limit - ctx->counters.bytes_in_use))
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_MEMORY,
                   "a sparse %" PRId64 "x%" PRId64 " matrix of %" PRId64
                   " entries is too large for %s",
                   rows, columns, entries, ctx->device.name);
}

weft_status wf_csr_begin(weft_context *ctx, int64_t rows, int64_t columns, wf_csr *a)
{
    *a = (wf_csr){.rows = rows, .columns = columns};
    TRY(wf_check_sparse_size(ctx, WEFT_F32, rows, columns, 0));
    return wf_allocate(ctx, WEFT_I64, WEFT_SHAPE(rows + 1), &a->starts);
}

weft_status wf_csr_allocate(weft_context *ctx, weft_dtype dtype, int64_t entries, wf_csr *a)
{
    a->entries = entries;
    TRY(wf_check_sparse_size(ctx, dtype, a->rows, a->columns, entries));
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(entries), &a->indices));
    return wf_allocate(ctx, dtype, WEFT_SHAPE(entries), &a->values);
}

weft_status wf_csr_allocate_counted(weft_context *ctx, weft_dtype dtype, wf_csr *a)
{
    int64_t entries = 0;
    TRY(wf_sum_counts(ctx, a->starts, &entries));
    return wf_csr_allocate(ctx, dtype, entries, a);
}

void wf_csr_release(weft_context *ctx, wf_csr *a)
{
    wf_release(ctx, &a->starts);
    wf_release(ctx, &a->indices);
    wf_release(ctx, &a->values);
    *a = (wf_csr){0};
}

weft_status wf_csr_copy(weft_context *ctx, const wf_csr *a, weft_dtype dtype, wf_csr *copy)
{
    TRY(wf_csr_begin(ctx, a->rows, a->columns, copy));
    TRY(wf_csr_allocate(ctx, dtype, a->entries, copy));
    TRY(weft_copy(ctx, a->starts, copy->starts));
    TRY(weft_copy(ctx, a->indices, copy->indices));
    return weft_copy(ctx, a->values, copy->values);
}

weft_status wf_csr_stage(weft_context *ctx, wf_csr *a, weft_dtype dtype)
{
    return wf_stage_input(ctx, &a->values, dtype, NULL, WF_NEEDS_PACKED);
}
