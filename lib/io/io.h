/* Input files, and the readers behind weft_load. */
#ifndef WF_IO_IO_H
#define WF_IO_IO_H

#include <stdio.h>

#include "lib/core/operand.h"

/* The contents of a file, which zlib unpacks if they are compressed. */
typedef struct {
    const char *path;
    bool npy, compressed;
    int64_t most_bytes; /* exact for a plain file; INT64_MAX where nothing is known, as of a pipe */
    weft_status status; /* after a failure, the contents seem to end */

    struct gzFile_s *file;
    int next, end;         /* of the bytes that wait in the buffer */
    unsigned char *buffer; /* `small`, until a reader has looked far ahead */
    unsigned char small[1 << 12];
} wf_input;

/* Opens a file that is not empty, and is of no kind that Weft is known not to read. */
weft_status wf_open_input(const char *path, wf_input *input);
void wf_close_input(wf_input *input);

/* Returns the count of bytes read, which falls short only at the end. */
int64_t wf_read_input(wf_input *input, void *data, int64_t bytes);

/* Fills the buffer with up to WF_LOOK_AHEAD bytes that are still unread, from `next` to `end`. */
enum { WF_LOOK_AHEAD = 1 << 20 };
weft_status wf_look_ahead(wf_input *input);

/* The next byte, which stays unread, or EOF. wf_refill serves an empty buffer. */
int wf_refill(wf_input *input);
static inline int wf_peek_byte(wf_input *input)
{
    return input->next < input->end ? input->buffer[input->next] : wf_refill(input);
}

static inline int wf_take_byte(wf_input *input)
{
    int byte = wf_peek_byte(input);
    input->next += byte != EOF;
    return byte;
}

/* Each reads from the start of an open file. On failure it may leave an array in *out, which the
 * caller releases. */
weft_status wf_read_npy(weft_context *ctx, wf_input *input, weft_array *out);
weft_status wf_read_dense_text(weft_context *ctx, wf_input *input, weft_array *out);

/* Fails with errno's account of a file. `verb` is "open", "read" or "write". */
weft_status wf_file_error(const char *verb, const char *path, int error);

#endif
