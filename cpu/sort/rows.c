#include "cpu/sort/rows.h"

static char *row_of(const weft_array *a, int64_t row)
{
    return wf_present(a) ? bytes_of(a) + row * a->shape[1] * weft_dtype_size(a->dtype) : NULL;
}

static void sort_row(const sort_problem *p, int64_t row, row_function *sort, int threads)
{
    row_pass r = {.keys = row_of(&p->keys.in, row),
                  .values = row_of(&p->values.in, row),
                  .keys_out = row_of(&p->keys.out, row),
                  .values_out = row_of(&p->values.out, row),
                  .keys_spare = row_of(&p->keys.spare, row),
                  .values_spare = row_of(&p->values.spare, row),
                  .key_bytes = (int)weft_dtype_size(p->keys.out.dtype),
                  .value_bytes = (int)weft_dtype_size(p->values.out.dtype),
                  .length = p->keys.out.shape[1],
                  .order = p->order};
    sort(&r, threads);
}

weft_status wf_cpu_sort_rows(weft_context *ctx, const sort_problem *problem, int passes,
                             row_function *sort)
{
    sort_problem p = *problem;
    TRY(wf_start_passes(ctx, &p, passes, false));
    int64_t rows = p.keys.out.shape[0];
    int in_row = (int)wf_min(wf_threads(ctx, 8 * p.keys.out.shape[1]), MOST_SORT_THREADS);
    int across = wf_threads(ctx, 32 * wf_size(&p.keys.out));
    if (in_row > 1 && rows < 4 * (int64_t)across) {
        for (int64_t row = 0; row < rows; row++)
            sort_row(&p, row, sort, in_row);
        return WEFT_OK;
    }
#pragma omp parallel for num_threads(across) if (across > 1)
    for (int64_t row = 0; row < rows; row++)
        sort_row(&p, row, sort, 1);
    return WEFT_OK;
}
