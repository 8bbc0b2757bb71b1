/* weft_sparse_load and weft_sparse_save. */
#include "lib/io/market.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <zlib.h>

#include "lib/core/file.h"
#include "lib/sparse/matrix.h"

/* ---- Loading */

/* They grow as entries arrive, since the count that a pipe promises cannot be checked. */
typedef struct {
    const wf_market *market;
    weft_dtype dtype;
    int64_t count, capacity;
    int32_t *rows, *columns;
    char *values;
    bool out_of_memory;
} triplets;

static bool resize(void *pointer, int64_t bytes)
{
    void *memory = NULL;
    memcpy((void *)&memory, pointer, sizeof memory);
    memory = realloc(memory, (size_t)bytes);
    if (memory)
        memcpy(pointer, (void *)&memory, sizeof memory);
    return memory != NULL;
}

static void add_entry(void *target, int64_t row, int64_t column, const wf_value *value)
{
    enum { FIRST_CAPACITY = 1 << 10 };
    triplets *t = target;
    int64_t bytes = weft_dtype_size(t->dtype);
    double parts[2] = {value->c128[0], value->c128[1]};
    if (wf_is_integer(t->market->dtype))
        wf_convert(value, t->market->dtype, 1, false, parts, WEFT_C128, 1, 1);
    if (t->out_of_memory || (!t->market->coordinates && parts[0] == 0 && parts[1] == 0))
        return;
    if (t->count == t->capacity) {
        t->capacity = wf_max(t->capacity + t->capacity / 2, FIRST_CAPACITY);
        t->out_of_memory = !resize((void *)&t->rows, 4 * t->capacity) ||
                           !resize((void *)&t->columns, 4 * t->capacity) ||
                           !resize((void *)&t->values, bytes * t->capacity);
        if (t->out_of_memory)
            return;
    }
    t->rows[t->count] = (int32_t)row;
    t->columns[t->count] = (int32_t)column;
    char *place = t->values + bytes * t->count++;
    if (t->dtype == WEFT_F64)
        memcpy(place, parts, sizeof *parts);
    else
        wf_convert(parts, WEFT_C128, 1, false, place, t->dtype, 1, 1);
}

static weft_status check_size(weft_context *ctx, const wf_market *m, weft_dtype dtype,
                              int64_t entries)
{
    if (wf_check_sparse_size(ctx, dtype, m->rows, m->columns, entries) == WEFT_OK)
        return WEFT_OK;
    return wf_fail(
        WEFT_ERROR_MEMORY,
        "%s: a sparse %" PRId64 "x%" PRId64 " matrix of %" PRId64 " entries is too large%s",
        m->text->input->path, m->rows, m->columns, entries,
        wf_max(m->rows, m->columns) > INT32_MAX ? ": rows and columns must number less than 2^31"
                                                : " for the memory there is");
}

static weft_status read_rows(weft_context *ctx, wf_market *m, triplets *t, wf_csr *a)
{
    TRY(check_size(ctx, m, t->dtype, m->coordinates ? m->stored : 0));
    TRY(wf_market_entries(ctx, m, add_entry, t));
    if (t->out_of_memory)
        return wf_no_host_memory();
    TRY(check_size(ctx, m, t->dtype, t->count));
    weft_shape each = WEFT_SHAPE(t->count);
    weft_array rows = weft_host(t->rows, WEFT_I32, each);
    weft_array columns = weft_host(t->columns, WEFT_I32, each);
    TRY(wf_stage_input(ctx, &rows, WEFT_I32, NULL, WF_NEEDS_PACKED));
    TRY(wf_stage_input(ctx, &columns, WEFT_I32, NULL, WF_NEEDS_PACKED));
    TRY(wf_csr_begin(ctx, m->rows, m->columns, a));
    wf_assembly assembly = {0};
    weft_status status = wf_csr_from_triplets(ctx, t->dtype, rows, columns, a, &assembly);
    if (status == WEFT_OK)
        status = wf_csr_fill(ctx, &assembly, weft_host(t->values, t->dtype, each), a);
    wf_assembly_release(ctx, &assembly);
    return status;
}

static weft_status read_matrix(weft_context *ctx, wf_input *input,
                               const weft_sparse_options *options, wf_csr *a)
{
    wf_words text;
    wf_market m;
    TRY(wf_first_words(&text, input));
    TRY(wf_market_begin(&m, &text));
    triplets t = {.market = &m};
    TRY(wf_choose_sparse_dtype(ctx, m.dtype, options, &t.dtype));
    weft_status status = WF_CALL(ctx, read_rows(ctx, &m, &t, a));
    free(t.rows);
    free(t.columns);
    free(t.values);
    return status;
}

static weft_status load(weft_context *ctx, const char *path, weft_sparse *out,
                        const weft_sparse_options *given)
{
    weft_sparse_options options;
    TRY(wf_read_sparse_options(given, WF_TAKES_DTYPE, &options));
    if (!path || !out)
        return wf_refuse("%s is NULL", path ? "out" : "path");
    wf_input input;
    wf_csr a = {0};
    TRY(wf_open_input(path, &input));
    weft_status status =
        input.npy ? wf_fail(WEFT_ERROR_FORMAT, "%s is a .npy file, which weft_load reads", path)
                  : read_matrix(ctx, &input, &options, &a);
    wf_close_input(&input);
    return wf_give_matrix(ctx, status, &a, &(wf_assembly){0}, out);
}

weft_status weft_sparse_load(weft_context *ctx, const char *path, weft_sparse *out,
                             const weft_sparse_options *options)
{
    return WF_CALL(ctx, load(ctx, path, out, options));
}

/* ---- Saving */

/* Compressed rows in the host's memory. */
typedef struct {
    weft_dtype dtype;
    int64_t rows, columns, *starts;
    int32_t *indices;
    char *values;
} host_rows;

static bool write_matrix(gzFile file, const host_rows *a)
{
    bool is_complex = wf_is_complex(a->dtype);
    int digits = wf_needs_fp64(a->dtype) ? 17 : 9;
    int written = gzprintf(
        file,
        "%%%%MatrixMarket matrix coordinate %s general\n%" PRId64 " %" PRId64 " %" PRId64 "\n",
        is_complex ? "complex" : "real", a->rows, a->columns, a->starts[a->rows]);
    for (int64_t row = 0; row < a->rows; row++)
        for (int64_t i = a->starts[row]; i < a->starts[row + 1] && written > 0; i++) {
            double parts[2];
            wf_convert(a->values + i * weft_dtype_size(a->dtype), a->dtype, 1, false, parts,
                       WEFT_C128, 1, 1);
            written =
                gzprintf(file, is_complex ? "%" PRId64 " %d %.*g %.*g\n" : "%" PRId64 " %d %.*g\n",
                         row + 1, a->indices[i] + 1, digits, parts[0], digits, parts[1]);
        }
    return written > 0;
}

/* Returns 0 or an errno. zlib closes the descriptor that it is given, so it gets a copy. */
static int write_through_zlib(int descriptor, bool compresses, const host_rows *a)
{
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return errno;
    gzFile file = gzdopen(copy, compresses ? "wb" : "wbT");
    if (!file) {
        close(copy);
        return ENOMEM;
    }
    errno = 0;
    bool written = write_matrix(file, a);
    int error = errno;
    bool closed = gzclose(file) == Z_OK;
    error = written ? errno : error;
    return written && closed ? 0 : error ? error : ENOMEM;
}

static bool is_gzip_name(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".gz") == 0;
}

static weft_status save(weft_context *ctx, const weft_sparse *handle, const char *path)
{
    wf_matrix *matrix = NULL;
    TRY(wf_matrix_find(ctx, "a", handle, &matrix));
    if (!path)
        return wf_refuse("path is NULL");
    host_rows a = {.dtype = handle->dtype, .rows = handle->rows, .columns = handle->columns};
    TRY(wf_fetch(ctx, &matrix->csr.starts, WEFT_I64, (void *)&a.starts));
    TRY(wf_fetch(ctx, &matrix->csr.indices, WEFT_I32, (void *)&a.indices));
    TRY(wf_fetch(ctx, &matrix->csr.values, a.dtype, (void *)&a.values));
    if (!wf_plain_locale())
        return wf_no_host_memory();
    locale_t callers = uselocale(wf_plain_locale());
    wf_new_file file;
    wf_file_begin(&file, path);
    if (!file.error)
        file.error = write_through_zlib(file.descriptor, is_gzip_name(path), &a);
    int error = wf_file_end(&file, true, true);
    uselocale(callers);
    if (error == ENOMEM)
        return wf_no_host_memory();
    return error ? wf_file_error("write", path, error) : WEFT_OK;
}

weft_status weft_sparse_save(weft_context *ctx, weft_sparse a, const char *path)
{
    return WF_CALL(ctx, save(ctx, &a, path));
}
