/* The readers behind weft_load. Each reads from the start of an open file. On failure it may leave
 * an array in *out, which the caller releases. */
#ifndef WF_IO_IO_H
#define WF_IO_IO_H

#include <stdio.h>

#include "lib/core/operand.h"

typedef struct {
    const char *path;
    FILE *stream;
    int64_t bytes; /* INT64_MAX where the length is unknown, as of a pipe */
} wf_input;

/* Opens a file that is not empty, and tells whether it is a .npy file. The caller closes it. */
weft_status wf_open_input(const char *path, wf_input *input, bool *npy);

weft_status wf_read_npy(weft_context *ctx, const wf_input *input, weft_array *out);
weft_status wf_read_dense_market(weft_context *ctx, const wf_input *input, weft_array *out);

/* Fails with errno's account of a file. `verb` is "open", "read" or "write". */
weft_status wf_file_error(const char *verb, const char *path, int error);

#endif
