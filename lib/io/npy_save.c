/* weft_save. */
#include <weft/io.h>

#include "lib/core/file.h"
#include "lib/io/io.h"
#include "lib/io/npy.h"

/* Writes `a` in C order through `piece`, in slices of its first axis that fit. */
static weft_status write_elements(weft_context *ctx, wf_new_file *file, weft_array a, void *piece)
{
    int64_t bytes = wf_size(&a) * weft_dtype_size(a.dtype);
    if (bytes <= NPY_PIECE_BYTES) {
        TRY(weft_copy(ctx, a, weft_host(piece, a.dtype, weft_shape_of(a))));
        wf_file_write(file, piece, (size_t)bytes);
        return WEFT_OK;
    }
    int64_t step = NPY_PIECE_BYTES / (bytes / a.shape[0]);
    for (int64_t i = 0; i < a.shape[0] && file->error == 0; i += wf_max(step, 1))
        TRY(write_elements(
            ctx, file, step > 0 ? weft_slice(a, 0, i, i + step, 1) : weft_index(a, 0, i), piece));
    return WEFT_OK;
}

static weft_status save(weft_context *ctx, const weft_array *a, const char *path)
{
    TRY(wf_check_input(ctx, "a", a));
    if (!path)
        return wf_refuse("path is NULL");
    void *piece = NULL;
    TRY(wf_host_scratch(ctx, wf_min(wf_size(a) * weft_dtype_size(a->dtype), NPY_PIECE_BYTES),
                        &piece));
    char header[NPY_WRITTEN_BYTES];
    wf_new_file file;
    wf_file_begin(&file, path);
    wf_file_write(&file, header, wf_format_npy_header(a, header));
    weft_status status = file.error ? WEFT_OK : write_elements(ctx, &file, *a, piece);
    int error = wf_file_end(&file, status == WEFT_OK, true);
    return status == WEFT_OK && error ? wf_file_error("write", path, error) : status;
}

weft_status weft_save(weft_context *ctx, weft_array a, const char *path)
{
    return WF_CALL(ctx, save(ctx, &a, path));
}

_Static_assert(WEFT_NPY_HEADER_BYTES == NPY_WRITTEN_BYTES, "the header must fit");

static weft_status format_header(weft_context *ctx, weft_dtype dtype, const weft_shape *shape,
                                 char *header, int64_t *bytes)
{
    if (!header || !bytes)
        return wf_refuse("%s is NULL", header ? "bytes" : "header");
    weft_array model = weft_broadcast(weft_host(&(wf_value){0}, dtype, WEFT_SCALAR), *shape);
    TRY(wf_check_input(ctx, "the array", &model));
    *bytes = (int64_t)wf_format_npy_header(&model, header);
    return WEFT_OK;
}

weft_status weft_npy_header(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                            char header[WEFT_NPY_HEADER_BYTES], int64_t *bytes)
{
    return WF_CALL(ctx, format_header(ctx, dtype, &shape, header, bytes));
}
