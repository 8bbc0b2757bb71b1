/* Reading .npy files, a piece at a time. */
#include <inttypes.h>
#include <string.h>
#include <weft/io.h>

#include "lib/io/io.h"
#include "lib/io/npy.h"

enum { LONGEST_HEADER = 1 << 20 };

typedef struct {
    wf_input *input;
    int64_t at;
} reader;

static weft_status read_bytes(reader *r, void *data, int64_t bytes, const char *what)
{
    int64_t got = wf_read_input(r->input, data, bytes);
    r->at += got;
    if (got == bytes)
        return WEFT_OK;
    TRY(r->input->status);
    return wf_fail(WEFT_ERROR_FORMAT, "%s is truncated: it ends at byte %" PRId64 ", inside the %s",
                   r->input->path, r->at, what);
}

static weft_status read_header(weft_context *ctx, reader *r, wf_npy_header *header)
{
    const char *path = r->input->path;
    unsigned char start[NPY_MAGIC_BYTES + 2];
    TRY(read_bytes(r, start, sizeof start, "header"));
    int version = start[NPY_MAGIC_BYTES];
    if (memcmp(start, NPY_MAGIC, NPY_MAGIC_BYTES) != 0)
        return wf_fail(WEFT_ERROR_FORMAT, "%s does not start as a .npy file does", path);
    if (version < 1 || version > 3 || start[NPY_MAGIC_BYTES + 1] != 0)
        return wf_fail(WEFT_ERROR_FORMAT, "%s has .npy version %d.%d; 1.0, 2.0 and 3.0 are read",
                       path, version, start[NPY_MAGIC_BYTES + 1]);
    unsigned char digits[4] = {0};
    TRY(read_bytes(r, digits, version == 1 ? 2 : 4, "header"));
    int64_t length = digits[0] | digits[1] << 8 | digits[2] << 16 | (int64_t)digits[3] << 24;
    if (length > LONGEST_HEADER)
        return wf_fail(WEFT_ERROR_FORMAT, "%s: byte 8 promises a header of %" PRId64 " bytes", path,
                       length);
    void *text = NULL;
    TRY(wf_host_scratch(ctx, length + 1, &text));
    TRY(read_bytes(r, text, length, "header"));
    ((char *)text)[length] = '\0';
    return wf_parse_npy_header(path, text, r->at - length, header);
}

static weft_status check_length(const reader *r, const wf_npy_header *h)
{
    int64_t bytes = h->bytes;
    bool overflows = false;
    for (int axis = 0; axis < h->shape.rank; axis++)
        overflows |= __builtin_mul_overflow(bytes, h->shape.dims[axis], &bytes);
    if (!overflows && bytes <= r->input->most_bytes - r->at)
        return WEFT_OK;
    return wf_fail(WEFT_ERROR_FORMAT,
                   "%s is truncated: its header promises %s elements of %d bytes from byte %" PRId64
                   " on, and the file ends %s byte %" PRId64,
                   r->input->path, DIMS_TEXT(h->shape), h->bytes, r->at,
                   r->input->compressed ? "before" : "at", r->input->most_bytes);
}

static void swap_bytes(unsigned char *data, int64_t bytes, int width)
{
    for (int64_t at = 0; at < bytes; at += width)
        for (int i = 0; i < width / 2; i++) {
            unsigned char low = data[at + i];
            data[at + i] = data[at + width - 1 - i];
            data[at + width - 1 - i] = low;
        }
}

/* Turns the file's elements into the dtype's, in place. */
static void decode(const wf_npy_header *h, unsigned char *data, int64_t count)
{
    if (h->swapped)
        swap_bytes(data, count * h->bytes, h->kind == 'c' ? h->bytes / 2 : h->bytes);
    for (int64_t i = 0; h->kind == 'b' && i < count; i++)
        data[i] = data[i] != 0;
}

static weft_status read_elements(weft_context *ctx, reader *r, const wf_npy_header *h,
                                 const weft_array *packed)
{
    weft_array flat = weft_reshape(*packed, WEFT_SHAPE(wf_size(packed)));
    int64_t size = weft_dtype_size(h->dtype);
    int64_t step = wf_min(NPY_PIECE_BYTES / size, flat.shape[0]);
    void *piece = NULL;
    TRY(wf_host_scratch(ctx, step * size, &piece));
    for (int64_t done = 0; done < flat.shape[0]; done += step) {
        weft_array part = weft_slice(flat, 0, done, done + step, 1);
        TRY(read_bytes(r, piece, part.shape[0] * h->bytes, "data"));
        decode(h, piece, part.shape[0]);
        TRY(weft_copy(ctx, weft_host(piece, h->dtype, weft_shape_of(part)), part));
    }
    if (r->input->compressed)
        wf_peek_byte(r->input); /* zlib compares the checksum once it is at the end */
    return r->input->status;
}

weft_status wf_read_npy(weft_context *ctx, wf_input *input, weft_array *out)
{
    reader r = {input, 0};
    wf_npy_header h = {0};
    TRY(read_header(ctx, &r, &h));
    TRY(check_length(&r, &h));
    TRY(wf_allocate(ctx, h.dtype, h.shape, out));
    if (!h.fortran || h.shape.rank < 2)
        return read_elements(ctx, &r, &h, out);

    weft_shape backwards = h.shape;
    for (int axis = 0; axis < h.shape.rank; axis++)
        backwards.dims[axis] = h.shape.rank - 1 - axis;
    weft_array reversed = weft_permute(*out, backwards);
    weft_array as_stored;
    TRY(wf_scratch(ctx, h.dtype, weft_shape_of(reversed), &as_stored));
    TRY(read_elements(ctx, &r, &h, &as_stored));
    return weft_copy(ctx, as_stored, reversed);
}

/* ---- For callers that read the data themselves */

_Static_assert(sizeof(weft_npy_layout) == 192, "weft_npy_layout is part of the ABI");

enum { SWAPPED = 1 << 8 }; /* in weft_npy_layout.encoding, beside NumPy's letter for the kind */

static weft_status describe(weft_context *ctx, const char *path, weft_npy_layout *layout)
{
    if (!path || !layout)
        return wf_refuse("%s is NULL", path ? "layout" : "path");
    wf_input input;
    TRY(wf_open_input(path, &input));
    reader r = {&input, 0};
    wf_npy_header h = {0};
    weft_status status = read_header(ctx, &r, &h);
    wf_close_input(&input);
    TRY(status);
    if (input.compressed)
        return wf_fail(WEFT_ERROR_FORMAT,
                       "%s is compressed, so it cannot be read in parts: unpack it", path);
    TRY(check_length(&r, &h));
    *layout = (weft_npy_layout){.dtype = (int32_t)h.dtype,
                                .element_bytes = h.bytes,
                                .fortran_order = h.fortran,
                                .encoding = h.kind | (h.swapped ? SWAPPED : 0),
                                .offset = r.at,
                                .shape = h.shape};
    return WEFT_OK;
}

weft_status weft_npy_describe(weft_context *ctx, const char *path, weft_npy_layout *layout)
{
    return WF_CALL(ctx, describe(ctx, path, layout));
}

static weft_status decode_given(const weft_npy_layout *layout, void *data, int64_t count)
{
    if (!layout || count < 0 || (!data && count > 0))
        return wf_refuse("layout or data is NULL, or count is negative");
    wf_npy_header h = {.kind = (char)(layout->encoding % SWAPPED),
                       .bytes = layout->element_bytes,
                       .swapped = layout->encoding & SWAPPED,
                       .dtype = (weft_dtype)layout->dtype};
    if (!wf_is_dtype(layout->dtype) || h.bytes != weft_dtype_size(h.dtype))
        return wf_refuse("layout is not from weft_npy_describe");
    decode(&h, data, count);
    return WEFT_OK;
}

weft_status weft_npy_decode(weft_context *ctx, const weft_npy_layout *layout, void *data,
                            int64_t count)
{
    return WF_CALL(ctx, decode_given(layout, data, count));
}
