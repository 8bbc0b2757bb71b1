/* weft_load: tells a file's format by its first byte. */
#include <weft/io.h>

#include "lib/io/io.h"

static weft_status load(weft_context *ctx, const char *path, weft_array *out)
{
    if (!path || !out)
        return wf_refuse("%s is NULL", path ? "out" : "path");
    wf_input input;
    TRY(wf_open_input(path, &input));
    weft_array a = {0};
    weft_status status =
        input.npy ? wf_read_npy(ctx, &input, &a) : wf_read_dense_text(ctx, &input, &a);
    wf_close_input(&input);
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
