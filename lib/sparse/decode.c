/* From one of lib/sparse/problem.h's formats back to compressed rows on the host. */
#include "lib/sparse/csr.h"

static void decode_diagonals(const int64_t *starts, const uint32_t *indices, const char *values,
                             const wf_csr *a)
{
    int64_t count = 0;
    for (int64_t row = 0; row < a->rows; row++) {
        for (int64_t i = starts[row / WF_SLICE]; i < starts[row / WF_SLICE + 1]; i++)
            if (indices[2 * i + 1] >> row % WF_SLICE & 1) {
                a->indices[count] = (int32_t)(row + (int32_t)indices[2 * i]);
                wf_move_value(a->dtype, a->values, count++, values, i * WF_SLICE + row % WF_SLICE);
            }
        a->starts[row + 1] = count;
    }
}

static void decode_runs(const uint32_t *indices, const int32_t *popular, const char *values,
                        const wf_csr *a)
{
    for (int64_t number = 0, row = 0, count = 0; row < a->rows; number++) {
        int64_t at = wf_place_in_runs(number);
        uint32_t column = indices[at] & ~WF_ENDS_ROW;
        if (column != WF_NO_COLUMN) {
            a->indices[count] = popular ? popular[column] : (int32_t)column;
            wf_move_value(a->dtype, a->values, count++, values, at);
        }
        if (indices[at] & WF_ENDS_ROW)
            a->starts[++row] = count;
    }
}

weft_status wf_sparse_decode(weft_context *ctx, const wf_sparse_layout *layout, wf_csr *a)
{
    wf_csr stored = {layout->values.dtype, layout->rows, layout->columns, NULL, NULL, NULL};
    TRY(wf_fetch(ctx, &layout->starts, layout->starts.dtype, (void *)&stored.starts));
    TRY(wf_fetch(ctx, &layout->indices, layout->indices.dtype, (void *)&stored.indices));
    TRY(wf_fetch(ctx, &layout->values, layout->values.dtype, (void *)&stored.values));
    *a = stored;
    if (layout->format == WF_ROWS)
        return WEFT_OK;
    int32_t *popular = NULL;
    if (wf_present(&layout->popular))
        TRY(wf_fetch(ctx, &layout->popular, WEFT_I32, (void *)&popular));
    TRY(wf_csr_allocate(ctx, a, layout->entries));
    if (layout->format == WF_DIAGONALS)
        decode_diagonals(stored.starts, (const uint32_t *)stored.indices, stored.values, a);
    else
        decode_runs((const uint32_t *)stored.indices, popular, stored.values, a);
    return WEFT_OK;
}
