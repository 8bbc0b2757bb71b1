/* The thread's last error. */
#include "lib/core/status.h"

#include <string.h>

static _Thread_local char last_error[WF_MESSAGE_BYTES];
static _Thread_local const char *call_name;

const char *weft_last_error(void)
{
    return last_error;
}

void weft_set_error(const char *message)
{
    size_t length = message ? strnlen(message, WF_MESSAGE_BYTES - 1) : 0;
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
