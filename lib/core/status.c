/* The thread's last error. */
#include "lib/core/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 4096 };

static _Thread_local char last_error[MESSAGE_BYTES];
static _Thread_local const char *call_name;

const char *weft_last_error(void)
{
    return last_error;
}

void weft_set_error(const char *message)
{
    size_t length = message ? strnlen(message, MESSAGE_BYTES - 1) : 0;
    if (length > 0)
        memmove(last_error, message, length);
    last_error[length] = '\0';
}

void wf_name_call(const char *name)
{
    call_name = name;
}

const char *wf_call_name(void)
{
    return call_name ? call_name : "weft";
}

void wf_set_error(const char *format, ...)
{
    char text[MESSAGE_BYTES]; /* the old message may be one of the arguments */
    int used = snprintf(text, sizeof text, "%s: ", wf_call_name());
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    memcpy(last_error, text, strlen(text) + 1);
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
