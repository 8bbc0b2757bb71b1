/* weft_load: tells a file's format by its first byte. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <weft/io.h>

#include "lib/io/io.h"
#include "lib/io/npy.h"

weft_status wf_file_error(const char *verb, const char *path, int error)
{
    char text[128];
    return wf_fail(WEFT_ERROR_FILE, "cannot %s %s: %s", verb, path,
                   strerror_r(error, text, sizeof text));
}

static weft_status peek(wf_input *input, bool *npy)
{
    struct stat facts;
    if (fstat(fileno(input->stream), &facts) == 0 && S_ISREG(facts.st_mode))
        input->bytes = facts.st_size;
    int first = getc(input->stream);
    if (ferror(input->stream))
        return wf_file_error("read", input->path, errno);
    if (first == EOF)
        return wf_fail(WEFT_ERROR_FORMAT, "%s is empty", input->path);
    ungetc(first, input->stream);
    *npy = (char)first == NPY_MAGIC[0];
    return WEFT_OK;
}

weft_status wf_open_input(const char *path, wf_input *input, bool *npy)
{
    *input = (wf_input){path, fopen(path, "rbe"), INT64_MAX};
    if (!input->stream)
        return wf_file_error("open", path, errno);
    weft_status status = peek(input, npy);
    if (status != WEFT_OK)
        fclose(input->stream);
    return status;
}

static weft_status load(weft_context *ctx, const char *path, weft_array *out)
{
    if (!path || !out)
        return wf_refuse("%s is NULL", path ? "out" : "path");
    wf_input input;
    bool npy = false;
    TRY(wf_open_input(path, &input, &npy));
    weft_array a = {0};
    weft_status status = npy ? wf_read_npy(ctx, &input, &a) : wf_read_dense_market(ctx, &input, &a);
    fclose(input.stream);
    if (status == WEFT_OK)
        *out = a;
    else
        wf_release(ctx, &a);
    return status;
}

weft_status weft_load(weft_context *ctx, const char *path, weft_array *out)
{
    return WF_CALL(ctx, load(ctx, path, out));
}
