/* A call's failure, and its temporaries. */
#include "bindings/fortran/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct wff_temporary {
    wff_temporary *next;
    wff_finish *finish;
    max_align_t memory[];
};

bool wff_accepts(wff_call *call, weft_status status)
{
    if (status != WEFT_OK && call->status == WEFT_OK) {
        call->status = status;
        call->ctx = NULL;
        snprintf(call->message, sizeof call->message, "%s", weft_last_error());
    }
    return status == WEFT_OK;
}

void *wff_allocate(wff_call *call, size_t bytes, wff_finish *finish)
{
    wff_temporary *temporary = calloc(1, sizeof *temporary + bytes);
    if (!temporary) {
        wff_accepts(call, wf_no_host_memory());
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
        wf_set_error("weft_%s: %s", call->function + strlen("weft_f_"), call->message);
    } else if (status == WEFT_ERROR_ARGUMENT) {
        wff_reorder_shapes(call);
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
