/* The words of an error. This has no state, as the libraries on top of libweft compile it too. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/core/status.h"

void wf_format_error(const char *call, const char *format, ...)
{
    char text[WF_MESSAGE_BYTES]; /* the old message may be one of the arguments */
    int used = call ? snprintf(text, sizeof text, "%s: ", call) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    weft_set_error(text);
}

bool wf_is_zero(const void *field, size_t bytes)
{
    static const char zeros[256];
    return bytes <= sizeof zeros && memcmp(field, zeros, bytes) == 0;
}

wf_text wf_dims_text(int64_t rank, const int64_t *dims)
{
    wf_text result = {"a scalar"};
    size_t used = 0;
    for (int axis = 0; axis < rank && axis < WEFT_MAX_RANK; axis++)
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%" PRId64,
                                 axis ? "x" : "", dims[axis]);
    return result;
}
