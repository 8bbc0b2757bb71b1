/* From compressed rows on the host to one of lib/sparse/problem.h's formats on the device. */
#include "lib/sparse/csr.h"

static weft_status upload(weft_context *ctx, const void *data, weft_dtype dtype, int64_t count,
                          weft_array *out)
{
    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(count), out));
    return weft_copy(ctx, weft_host_const(data, dtype, WEFT_SHAPE(count)), *out);
}

static weft_status encode_rows(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    layout->format = WF_ROWS;
    TRY(upload(ctx, a->starts, WEFT_I64, a->rows + 1, &layout->starts));
    TRY(upload(ctx, a->indices, WEFT_I32, layout->entries, &layout->indices));
    return upload(ctx, a->values, a->dtype, layout->entries, &layout->values);
}

/* ---- Diagonals */

/* A work-item has a whole row, so rows must be short. */
enum { MOST_DIAGONALS = 256 };

/* Merges a slice's rows by column - row, and returns the count of diagonals, or one too many. With
 * `indices` set, it stores them from number `first` on. */
static int64_t merge_slice(const wf_csr *a, int64_t slice, int64_t first, uint32_t *indices,
                           char *values)
{
    static const wf_value zero = {.c128 = {0, 0}};
    int64_t top = slice * WF_SLICE;
    int height = (int)wf_min(WF_SLICE, a->rows - top);
    int64_t next[WF_SLICE];
    int64_t offsets[WF_SLICE];
    memcpy(next, a->starts + top, (size_t)height * sizeof *next);
    for (int64_t count = 0;; count++) {
        int64_t lowest = INT64_MAX;
        for (int i = 0; i < height; i++) {
            offsets[i] =
                next[i] < a->starts[top + i + 1] ? a->indices[next[i]] - top - i : INT64_MAX;
            lowest = wf_min(lowest, offsets[i]);
        }
        if (lowest == INT64_MAX || count > MOST_DIAGONALS)
            return count;
        uint32_t mask = 0;
        for (int i = 0; i < WF_SLICE; i++) {
            bool stored = i < height && offsets[i] == lowest;
            int64_t from = stored ? next[i]++ : 0;
            mask |= (uint32_t)stored << i;
            if (indices)
                wf_move_value(a->dtype, values, (first + count) * WF_SLICE + i,
                              stored ? (const void *)a->values : &zero, from);
        }
        if (indices) {
            indices[2 * (first + count)] = (uint32_t)lowest;
            indices[2 * (first + count) + 1] = mask;
        }
    }
}

/* Fills `starts`, and tells whether diagonals would take fewer bytes than runs. */
static bool plan_diagonals(weft_context *ctx, const wf_csr *a, int64_t slices, int64_t *starts)
{
    int64_t bytes = weft_dtype_size(a->dtype);
    int64_t affordable = wf_csr_entries(a) * (bytes + 4) / (WF_SLICE * bytes + 8);
    enum { BATCH = 1 << 12 }; /* slices between chances to give up */
    starts[0] = 0;
    for (int64_t first = 0; first < slices; first += BATCH) {
        int64_t end = wf_min(first + BATCH, slices);
#pragma omp parallel for num_threads(wf_threads(ctx, (end - first) * WF_TILE))
        for (int64_t slice = first; slice < end; slice++)
            starts[slice + 1] = merge_slice(a, slice, 0, NULL, NULL);
        for (int64_t slice = first; slice < end; slice++) {
            if (starts[slice + 1] > MOST_DIAGONALS)
                return false;
            starts[slice + 1] += starts[slice];
        }
        if (starts[end] > affordable)
            return false;
    }
    return true;
}

static weft_status encode_diagonals(weft_context *ctx, const wf_csr *a, int64_t slices,
                                    const int64_t *starts, wf_sparse_layout *layout)
{
    int64_t count = starts[slices];
    uint32_t *indices = NULL;
    char *values = NULL;
    TRY(wf_host_scratch(ctx, 8 * count, (void **)&indices));
    TRY(wf_host_scratch(ctx, count * WF_SLICE * weft_dtype_size(a->dtype), (void **)&values));
#pragma omp parallel for num_threads(wf_threads(ctx, count *WF_SLICE))
    for (int64_t slice = 0; slice < slices; slice++)
        merge_slice(a, slice, starts[slice], indices, values);
    layout->format = WF_DIAGONALS;
    TRY(upload(ctx, starts, WEFT_I64, slices + 1, &layout->starts));
    TRY(upload(ctx, indices, WEFT_U32, 2 * count, &layout->indices));
    return upload(ctx, values, a->dtype, count * WF_SLICE, &layout->values);
}

/* ---- Runs. Row i takes numbers places[i] to places[i + 1] - 1, at least one. */

static weft_status encode_spans(weft_context *ctx, int64_t rows, const int64_t *places,
                                wf_sparse_layout *layout)
{
    int32_t(*spans)[3] = NULL;
    int64_t count = 0;
    TRY(wf_host_scratch(ctx, places[rows] / WF_TILE * (int64_t)sizeof *spans, (void **)&spans));
    for (int pass = 0; pass < 2; pass++) {
        layout->long_spans = count;
        for (int64_t row = 0; row < rows; row++) {
            int64_t first = places[row] / WF_TILE;
            int64_t crossings = (places[row + 1] - 1) / WF_TILE - first;
            if (crossings > 0 && (crossings > WF_SLICE) == (pass == 0))
                memcpy(spans[count++],
                       (int32_t[]){(int32_t)row, (int32_t)first, (int32_t)crossings},
                       sizeof *spans);
        }
    }
    return upload(ctx, spans, WEFT_I32, 3 * count, &layout->spans);
}

/* The busiest columns are of class 0, and those without entries of the last. */
enum { CLASSES = 33 };

static int class_of(uint32_t count)
{
    return count ? __builtin_clz(count) : CLASSES - 1;
}

/* Sets layout->popular and each column's place in it, if that is worth a pass over x: x must be too
 * long for the first cache, and an eighth of the columns must have half of the entries. */
static weft_status rank_columns(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout,
                                uint32_t **ranks)
{
    enum { CACHED_COLUMNS = 1 << 15, ENTRIES_PER_COLUMN = 4 };
    if (a->columns < CACHED_COLUMNS || layout->entries < ENTRIES_PER_COLUMN * a->columns)
        return WEFT_OK;
    uint32_t *counts = NULL;
    TRY(wf_host_scratch(ctx, 4 * a->columns, (void **)&counts));
    memset(counts, 0, 4 * (size_t)a->columns);
    for (int64_t i = 0; i < layout->entries; i++)
        counts[a->indices[i]]++;
    int64_t firsts[CLASSES + 1] = {0}, entries[CLASSES] = {0};
    for (int64_t column = 0; column < a->columns; column++) {
        firsts[class_of(counts[column]) + 1]++;
        entries[class_of(counts[column])] += counts[column];
    }
    int64_t covered = 0;
    for (int i = 0; i < CLASSES; i++) {
        firsts[i + 1] += firsts[i];
        covered += firsts[i + 1] <= a->columns / 8 ? entries[i] : 0;
    }
    if (2 * covered < layout->entries)
        return WEFT_OK;

    int64_t used = firsts[CLASSES - 1];
    int32_t *popular = NULL;
    TRY(wf_host_scratch(ctx, 4 * a->columns, (void **)&popular));
    *ranks = counts;
    for (int32_t column = 0; column < a->columns; column++) {
        int64_t rank = firsts[class_of(counts[column])]++;
        popular[rank] = column;
        (*ranks)[column] = (uint32_t)rank;
    }
    return upload(ctx, popular, WEFT_I32, used, &layout->popular);
}

static weft_status encode_runs(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    static const wf_value zero = {.c128 = {0, 0}};
    int64_t *places = NULL;
    TRY(wf_host_scratch(ctx, 8 * (a->rows + 2), (void **)&places));
    places[0] = 0;
    for (int64_t row = 0; row < a->rows; row++)
        places[row + 1] = places[row] + wf_max(a->starts[row + 1] - a->starts[row], 1);
    /* The padding is one more row, which never ends. */
    int64_t count = places[a->rows + 1] = wf_round_up(places[a->rows], WF_TILE);

    uint32_t *ranks = NULL;
    TRY(rank_columns(ctx, a, layout, &ranks));
    int32_t *starts = NULL;
    uint32_t *indices = NULL;
    char *values = NULL;
    TRY(wf_host_scratch(ctx, count / WF_RUN * 4, (void **)&starts));
    TRY(wf_host_scratch(ctx, count * 4, (void **)&indices));
    TRY(wf_host_scratch(ctx, count * weft_dtype_size(a->dtype), (void **)&values));
#pragma omp parallel for schedule(dynamic, 1024) num_threads(wf_threads(ctx, count))
    for (int64_t row = 0; row <= a->rows; row++) {
        bool stored = row < a->rows && a->starts[row + 1] > a->starts[row];
        for (int64_t number = places[row]; number < places[row + 1]; number++) {
            int64_t at = wf_place_in_runs(number);
            int64_t from = stored ? a->starts[row] + number - places[row] : 0;
            bool last = row < a->rows && number + 1 == places[row + 1];
            uint32_t column = stored ? (uint32_t)a->indices[from] : WF_NO_COLUMN;
            indices[at] = (stored && ranks ? ranks[column] : column) | (last ? WF_ENDS_ROW : 0);
            wf_move_value(a->dtype, values, at, stored ? (const void *)a->values : &zero, from);
            if (number % WF_RUN == 0)
                starts[number / WF_RUN] = (int32_t)row;
        }
    }
    layout->format = WF_RUNS;
    TRY(upload(ctx, starts, WEFT_I32, count / WF_RUN, &layout->starts));
    TRY(upload(ctx, indices, WEFT_U32, count, &layout->indices));
    TRY(upload(ctx, values, a->dtype, count, &layout->values));
    return encode_spans(ctx, a->rows, places, layout);
}

weft_status wf_sparse_encode(weft_context *ctx, const wf_csr *a, wf_sparse_layout *layout)
{
    *layout =
        (wf_sparse_layout){.rows = a->rows, .columns = a->columns, .entries = wf_csr_entries(a)};
    if (wf_on_cpu(ctx))
        return encode_rows(ctx, a, layout);
    int64_t slices = wf_divide_up(a->rows, WF_SLICE);
    int64_t *starts = NULL;
    TRY(wf_host_scratch(ctx, 8 * (slices + 1), (void **)&starts));
    return plan_diagonals(ctx, a, slices, starts) ? encode_diagonals(ctx, a, slices, starts, layout)
                                                  : encode_runs(ctx, a, layout);
}

void wf_sparse_release(weft_context *ctx, wf_sparse_layout *layout)
{
    wf_release(ctx, &layout->starts);
    wf_release(ctx, &layout->indices);
    wf_release(ctx, &layout->values);
    wf_release(ctx, &layout->spans);
    wf_release(ctx, &layout->popular);
    *layout = (wf_sparse_layout){0};
}
