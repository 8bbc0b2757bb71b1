/* Reading a file through zlib, which takes plain and compressed ones alike. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "lib/io/io.h"
#include "lib/io/npy.h"

enum { LARGEST_READ = 1 << 30, BEST_DEFLATE_RATIO = 1032 };

weft_status wf_file_error(const char *verb, const char *path, int error)
{
    char text[128];
    return wf_fail(WEFT_ERROR_FILE, "cannot %s %s: %s", verb, path,
                   strerror_r(error, text, sizeof text));
}

static weft_status zlib_status(const wf_input *input)
{
    int code = Z_OK;
    gzerror(input->file, &code);
    switch (code) {
    case Z_OK:
        return WEFT_OK;
    case Z_ERRNO:
        return wf_file_error("read", input->path, errno);
    case Z_MEM_ERROR:
        return wf_no_host_memory();
    default:
        return wf_fail(WEFT_ERROR_FORMAT, "%s: its compressed data are %s", input->path,
                       code == Z_BUF_ERROR ? "truncated" : "damaged");
    }
}

static int read_piece(wf_input *input, void *data, int64_t bytes)
{
    if (input->status != WEFT_OK)
        return 0;
    int got = gzread(input->file, data, (unsigned)wf_min(bytes, LARGEST_READ));
    if (got <= 0)
        input->status = zlib_status(input);
    return got > 0 ? got : 0;
}

int wf_refill(wf_input *input)
{
    input->next = 0;
    input->end = read_piece(input, input->buffer, sizeof input->small);
    return input->end > 0 ? input->buffer[0] : EOF;
}

weft_status wf_look_ahead(wf_input *input)
{
    unsigned char *large = input->buffer == input->small ? malloc(WF_LOOK_AHEAD) : input->buffer;
    if (!large)
        return wf_no_host_memory();
    int unread = input->end - input->next;
    memmove(large, input->buffer + input->next, (size_t)unread);
    input->buffer = large;
    input->next = 0;
    input->end = unread + read_piece(input, large + unread, WF_LOOK_AHEAD - unread);
    return input->status;
}

int64_t wf_read_input(wf_input *input, void *data, int64_t bytes)
{
    int64_t done = wf_min(bytes, input->end - input->next);
    memcpy(data, input->buffer + input->next, (size_t)done);
    input->next += (int)done;
    for (int got = 1; done < bytes && got > 0; done += got)
        got = read_piece(input, (char *)data + done, bytes - done);
    return done;
}

/* Names the files that are most often taken for one that Weft reads. */
static weft_status refuse_known_kinds(const wf_input *input)
{
    static const struct {
        int at;
        const char *signature, *advice;
    } kinds[] = {
        {0, "PK\3\4", "a zip archive, such as NumPy's .npz: unzip it, and load a file from it"},
        {257, "ustar", "a tar archive: unpack it, and load a file from it"},
        {0, "BZh", "compressed with bzip2: unpack it, or use gzip"},
        {0, "\3757zXZ", "compressed with xz: unpack it, or use gzip"},
        {0, "\50\265\57\375", "compressed with zstd: unpack it, or use gzip"},
        {0, "\211HDF", "an HDF5 file: save the array as .npy"},
        {0, "MATLAB", "a MATLAB file: save the array as .npy or Matrix Market"},
        {0, "\377\376", "UTF-16 text: save it as ASCII or UTF-8"},
        {0, "\376\377", "UTF-16 text: save it as ASCII or UTF-8"}};
    for (int i = 0; i < WF_COUNT(kinds); i++) {
        int length = (int)strlen(kinds[i].signature);
        /* Unlike text, a tar header has zero bytes. */
        bool possible = kinds[i].at == 0 || memchr(input->buffer, 0, (size_t)input->end);
        if (possible && kinds[i].at + length <= input->end &&
            memcmp(input->buffer + kinds[i].at, kinds[i].signature, (size_t)length) == 0)
            return wf_fail(WEFT_ERROR_FORMAT, "%s is %s", input->path, kinds[i].advice);
    }
    return WEFT_OK;
}

static weft_status inspect(wf_input *input)
{
    int first = wf_peek_byte(input);
    TRY(input->status);
    if (first == EOF)
        return wf_fail(WEFT_ERROR_FORMAT, "%s is empty", input->path);
    input->npy = (char)first == NPY_MAGIC[0];
    input->compressed = !gzdirect(input->file);
    struct stat facts;
    if (stat(input->path, &facts) == 0 && S_ISREG(facts.st_mode) &&
        facts.st_size < INT64_MAX / BEST_DEFLATE_RATIO)
        input->most_bytes = facts.st_size * (input->compressed ? BEST_DEFLATE_RATIO : 1);
    return input->npy ? WEFT_OK : refuse_known_kinds(input);
}

weft_status wf_open_input(const char *path, wf_input *input)
{
    errno = ENOMEM;
    *input = (wf_input){.path = path, .most_bytes = INT64_MAX, .file = gzopen(path, "rbe")};
    input->buffer = input->small;
    if (!input->file)
        return errno == ENOMEM ? wf_no_host_memory() : wf_file_error("open", path, errno);
    weft_status status = inspect(input);
    if (status != WEFT_OK)
        wf_close_input(input);
    return status;
}

void wf_close_input(wf_input *input)
{
    gzclose(input->file);
    if (input->buffer != input->small)
        free(input->buffer);
}
