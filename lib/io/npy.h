/* The header of a .npy file: the magic string, two bytes of version, a length, and a Python dict.
 */
#ifndef WF_IO_NPY_H
#define WF_IO_NPY_H

#include "lib/core/dtype.h"

#define NPY_MAGIC "\x93NUMPY"
enum { NPY_MAGIC_BYTES = 6, NPY_WRITTEN_BYTES = 512, NPY_PIECE_BYTES = 16 << 20 };

typedef struct {
    char kind;    /* NumPy's: b, i, u, f or c */
    int bytes;    /* of an element in the file */
    bool swapped; /* its byte order is not the host's */
    weft_dtype dtype;
    bool fortran;
    weft_shape shape;
} wf_npy_header;

/* Reads the dict, which starts `at` bytes into the file. */
weft_status wf_parse_npy_header(const char *path, const char *text, int64_t at,
                                wf_npy_header *header);

/* Writes a whole header for an array in C order, and returns its length. */
size_t wf_format_npy_header(const weft_array *a, char text[NPY_WRITTEN_BYTES]);

#endif
