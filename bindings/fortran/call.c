/* A call's failure, and its temporaries. */
#include "bindings/fortran/call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct wff_temporary {
    wff_temporary *next;
    wff_finish *finish;
    max_align_t memory[];
};

static void fail(wff_call *call, weft_status status, const char *reason)
{
    if (call->status != WEFT_OK)
        return;
    call->status = status;
    call->ctx = NULL;
    snprintf(call->message, sizeof call->message, "weft_%s: %s", call->function + strlen("weft_f_"),
             reason);
}

void wff_refuse(wff_call *call, const char *format, ...)
{
    char reason[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    fail(call, WEFT_ERROR_ARGUMENT, reason);
}

bool wff_accepts(wff_call *call, weft_status status)
{
    if (status != WEFT_OK)
        fail(call, status, weft_last_error());
    return status == WEFT_OK;
}

void *wff_allocate(wff_call *call, size_t bytes, wff_finish *finish)
{
    wff_temporary *temporary = calloc(1, sizeof *temporary + bytes);
    if (!temporary) {
        fail(call, WEFT_ERROR_MEMORY, "the host has no memory for a copy of an argument");
        return NULL;
    }
    temporary->next = call->temporaries;
    temporary->finish = finish;
    call->temporaries = temporary;
    return temporary->memory;
}

weft_status wff_end(wff_call *call, weft_status status)
{
    if (call->status != WEFT_OK) {
        status = call->status;
        weft_set_error(call->message);
    }
    while (call->temporaries) {
        wff_temporary *temporary = call->temporaries;
        call->temporaries = temporary->next;
        if (temporary->finish)
            status = temporary->finish(call, temporary->memory, status);
        free(temporary);
    }
    return status;
}
