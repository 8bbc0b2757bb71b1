#include "lib/sparse/csr.h"

#include <inttypes.h>
#include <unistd.h>

enum { SHORT_ROW = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

weft_status wf_check_sparse_size(const weft_context *ctx, weft_dtype dtype, int64_t rows,
                                 int64_t columns, int64_t entries)
{
    if (rows > INT32_MAX || columns > INT32_MAX)
        return wf_fail(WEFT_ERROR_MEMORY,
                       "a sparse %" PRId64 "x%" PRId64 " matrix is too large: rows and columns "
                       "must number less than 2^31",
                       rows, columns);
    double bytes = 8.0 * (double)rows + (4.0 + (double)weft_dtype_size(dtype)) * (double)entries;
    double host = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bool fits_device = bytes <= (double)(ctx->settings.memory_limit - ctx->counters.bytes_in_use);
    if (fits_device && 2 * bytes <= host) /* it is built beside a copy */
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_MEMORY,
                   "a sparse %" PRId64 "x%" PRId64 " matrix of %" PRId64
                   " entries is too large for %s",
                   rows, columns, entries, fits_device ? "the host" : ctx->device.name);
}

weft_status wf_fetch(weft_context *ctx, const weft_array *a, weft_dtype dtype, void *out)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, wf_size(a) * weft_dtype_size(dtype), &memory));
    memcpy(out, (void *)&memory, sizeof memory);
    return weft_copy(ctx, *a, weft_host(memory, dtype, weft_shape_of(*a)));
}

weft_status wf_csr_allocate(weft_context *ctx, wf_csr *a, int64_t entries)
{
    TRY(wf_host_scratch(ctx, 8 * (a->rows + 1), (void **)&a->starts));
    memset(a->starts, 0, 8 * (size_t)(a->rows + 1));
    TRY(wf_host_scratch(ctx, 4 * entries, (void **)&a->indices));
    return wf_host_scratch(ctx, weft_dtype_size(a->dtype) * entries, (void **)&a->values);
}

/* ---- Sorting by row */

/* A stable counting sort. */
static weft_status group_by_row(weft_context *ctx, int64_t count, const int32_t *rows,
                                const int32_t *columns, const void *values, wf_csr *a)
{
    TRY(wf_csr_allocate(ctx, a, count));
    for (int64_t i = 0; i < count; i++)
        a->starts[rows[i]]++;
    for (int64_t row = 0; row < a->rows; row++)
        a->starts[row + 1] += a->starts[row];
    for (int64_t i = count - 1; i >= 0; i--) {
        int64_t at = --a->starts[rows[i]];
        a->indices[at] = columns[i];
        wf_move_value(a->dtype, a->values, at, values, i);
    }
    return WEFT_OK;
}

weft_status wf_csr_from_triplets(weft_context *ctx, int64_t count, const int32_t *rows,
                                 const int32_t *columns, const void *values, wf_csr *a)
{
    TRY(group_by_row(ctx, count, rows, columns, values, a));
    return wf_csr_tidy(ctx, a);
}

weft_status wf_csr_transpose(weft_context *ctx, const wf_csr *a, wf_csr *transposed)
{
    int32_t *rows = NULL;
    TRY(wf_check_sparse_size(ctx, a->dtype, a->columns, a->rows, wf_csr_entries(a)));
    TRY(wf_host_scratch(ctx, 4 * wf_csr_entries(a), (void **)&rows));
    for (int64_t row = 0; row < a->rows; row++)
        for (int64_t i = a->starts[row]; i < a->starts[row + 1]; i++)
            rows[i] = (int32_t)row;
    *transposed = (wf_csr){.dtype = a->dtype, .rows = a->columns, .columns = a->rows};
    return group_by_row(ctx, wf_csr_entries(a), a->indices, rows, a->values, transposed);
}

bool wf_csr_equal(const wf_csr *a, const wf_csr *b)
{
    size_t entries = (size_t)wf_csr_entries(a);
    return a->rows == b->rows && a->columns == b->columns &&
           memcmp(a->starts, b->starts, 8 * (size_t)(a->rows + 1)) == 0 &&
           memcmp(a->indices, b->indices, 4 * entries) == 0 &&
           memcmp(a->values, b->values, (size_t)weft_dtype_size(a->dtype) * entries) == 0;
}

/* ---- Sorting within rows */

static void insertion_sort(const wf_csr *a, int64_t first, int64_t end)
{
    for (int64_t i = first + 1; i < end; i++) {
        int32_t column = a->indices[i];
        wf_value value;
        wf_move_value(a->dtype, &value, 0, a->values, i);
        int64_t at = i;
        for (; at > first && a->indices[at - 1] > column; at--) {
            a->indices[at] = a->indices[at - 1];
            wf_move_value(a->dtype, a->values, at, a->values, at - 1);
        }
        a->indices[at] = column;
        wf_move_value(a->dtype, a->values, at, &value, 0);
    }
}

/* An even count of passes, between the same places in `a` and `spare`. */
static void radix_sort(const wf_csr *a, const wf_csr *spare, int64_t first, int64_t end)
{
    for (int pass = 0; pass < 32 / DIGIT_BITS; pass++) {
        const wf_csr *from = pass % 2 ? spare : a;
        const wf_csr *to = pass % 2 ? a : spare;
        int shift = pass * DIGIT_BITS;
        int64_t next[DIGITS + 1] = {first};
        for (int64_t i = first; i < end; i++)
            next[(from->indices[i] >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (int64_t i = first; i < end; i++) {
            int64_t at = next[(from->indices[i] >> shift) % DIGITS]++;
            to->indices[at] = from->indices[i];
            wf_move_value(a->dtype, to->values, at, from->values, i);
        }
    }
}

static weft_status sort_rows(weft_context *ctx, const wf_csr *a)
{
    wf_csr spare = {.dtype = a->dtype};
    TRY(wf_csr_allocate(ctx, &spare, wf_csr_entries(a)));
#pragma omp parallel for schedule(dynamic, 256) num_threads(wf_threads(ctx, wf_csr_entries(a)))
    for (int64_t row = 0; row < a->rows; row++)
        if (a->starts[row + 1] - a->starts[row] <= SHORT_ROW)
            insertion_sort(a, a->starts[row], a->starts[row + 1]);
        else
            radix_sort(a, &spare, a->starts[row], a->starts[row + 1]);
    return WEFT_OK;
}

static void add_value(const wf_csr *a, int64_t to, int64_t from)
{
    int parts = wf_is_complex(a->dtype) ? 2 : 1;
    for (int i = 0; i < parts; i++)
        if (wf_needs_fp64(a->dtype))
            ((double *)a->values)[parts * to + i] += ((double *)a->values)[parts * from + i];
        else
            ((float *)a->values)[parts * to + i] += ((float *)a->values)[parts * from + i];
}

static void sum_repeats(const wf_csr *a)
{
    int64_t kept = 0;
    for (int64_t row = 0, i = 0; row < a->rows; row++) {
        for (; i < a->starts[row + 1]; i++)
            if (kept > a->starts[row] && a->indices[kept - 1] == a->indices[i]) {
                add_value(a, kept - 1, i);
            } else if (kept++ < i) {
                a->indices[kept - 1] = a->indices[i];
                wf_move_value(a->dtype, a->values, kept - 1, a->values, i);
            }
        a->starts[row + 1] = kept;
    }
}

static bool is_tidy(const wf_csr *a)
{
    for (int64_t row = 0; row < a->rows; row++)
        for (int64_t i = a->starts[row] + 1; i < a->starts[row + 1]; i++)
            if (a->indices[i] <= a->indices[i - 1])
                return false;
    return true;
}

weft_status wf_csr_tidy(weft_context *ctx, wf_csr *a)
{
    if (is_tidy(a))
        return WEFT_OK;
    TRY(WF_CALL(ctx, sort_rows(ctx, a)));
    sum_repeats(a);
    return WEFT_OK;
}
