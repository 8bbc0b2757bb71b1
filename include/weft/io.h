/* Arrays in files. */
#ifndef WEFT_IO_H
#define WEFT_IO_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a file into a new array in C order on the device; free it with weft_free. The contents tell
 * the format:
 *  - NumPy's .npy, versions 1 to 3, in either byte order, in C or Fortran order. The array
 *    has the file's dtype.
 *  - Matrix Market, made dense: real and pattern as F64, complex as C128, integer as I64. The other
 *    triangle of a symmetry is filled in, and repeated entries are summed.
 *  - Text with one number on each line, as a vector of F64. A word that starts with # or %
 *    starts a comment, unless it is a spreadsheet's error such as #N/A.
 * Any of them may be compressed with gzip.
 * Errors: WEFT_ERROR_FILE, and WEFT_ERROR_FORMAT with the place of the damage. */
weft_status weft_load(weft_context *ctx, const char *path, weft_array *out);

/* Writes any view as a .npy file in C order. The file appears whole or not at all: after a failure
 * an older file at `path` is as it was. */
weft_status weft_save(weft_context *ctx, weft_array a, const char *path);

/* Writes the contents to `descriptor`, which it leaves open, and checks that each write succeeds.
 * Other processes can open the same file by the name `temporary`. That is NULL for a device, a pipe
 * or /dev/stdout, which are written to directly. */
typedef weft_status weft_file_writer(void *user, int descriptor, const char *temporary);

/* Writes a file of your own as weft_save does. `writer` fills a new file beside the one that `path`
 * leads to. If it returns WEFT_OK and the contents reach the disk, that file takes the old one's
 * place and permissions. Otherwise it is removed, and the call returns the writer's status or
 * WEFT_ERROR_FILE. */
weft_status weft_write_file(const char *path, weft_file_writer *writer, void *user);

/* ---- The parts of a .npy file, for programs that move the data themselves, as with MPI-IO */

typedef struct {
    int32_t dtype;         /* what weft_load would give */
    int32_t element_bytes; /* weft_dtype_size(dtype) */
    int32_t fortran_order, encoding;
    int64_t offset; /* of the first element, in bytes */
    weft_shape shape;
    uint64_t reserved[4];
} weft_npy_layout;

/* Reads and checks the header, and that the file is long enough. Errors are weft_load's, and a
 * compressed file gives WEFT_ERROR_FORMAT. */
weft_status weft_npy_describe(weft_context *ctx, const char *path, weft_npy_layout *layout);

/* Turns `count` elements as they are in the file into the layout's dtype, in place. */
weft_status weft_npy_decode(weft_context *ctx, const weft_npy_layout *layout, void *data,
                            int64_t count);

/* The header that weft_save writes in front of such an array, and its length. */
#define WEFT_NPY_HEADER_BYTES 512
weft_status weft_npy_header(weft_context *ctx, weft_dtype dtype, weft_shape shape,
                            char header[WEFT_NPY_HEADER_BYTES], int64_t *bytes);

#ifdef __cplusplus
}
#endif

#endif
