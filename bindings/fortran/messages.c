/* The library's messages give shapes, such as 4x3, as the library saw them. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/fortran/call.h"

/* Returns the length of the shape at `start`, or 0 if there is none with several axes. */
static size_t read_shape(const char *start, weft_shape *shape)
{
    char *end = NULL;
    const char *next = start;
    for (shape->rank = 0; isdigit((unsigned char)*next) && shape->rank < WEFT_MAX_RANK;
         next = end + (*end == 'x'))
        shape->dims[shape->rank++] = strtoll(next, &end, 10);
    return shape->rank > 1 && !isalnum((unsigned char)*end) ? (size_t)(end - start) : 0;
}

static int64_t size_of(const weft_shape *shape)
{
    return weft_size(weft_broadcast(weft_int(0), *shape));
}

/* A shape that follows "NAME is " is that argument's, unless the library has made a view of it. */
static weft_shape in_fortran(const wff_call *call, const char *message, size_t at, weft_shape shape)
{
    for (int i = 0; i < call->array_count; i++) {
        char lead[80];
        size_t length = (size_t)snprintf(lead, sizeof lead, " %.70s is ", call->arrays[i].name);
        weft_shape own = weft_shape_of(wff_view(call->arrays[i].array));
        if (at >= length && memcmp(message + at - length, lead, length) == 0 &&
            own.rank == shape.rank && size_of(&own) == size_of(&shape))
            return wff_backwards(own);
    }
    if (call->order == WFF_AS_WRITTEN)
        return shape;
    weft_shape turned = wff_backwards(shape);
    if (call->order == WFF_ROWS_FIRST) {
        turned.dims[0] = shape.dims[shape.rank - 2];
        turned.dims[1] = shape.dims[shape.rank - 1];
    }
    return turned;
}

void wff_reorder_shapes(const wff_call *call)
{
    char *message = strdup(weft_last_error());
    for (size_t at = 1; message && message[0] && message[at]; at++) {
        weft_shape shape = {0};
        size_t length =
            isalnum((unsigned char)message[at - 1]) ? 0 : read_shape(message + at, &shape);
        if (length == 0)
            continue;
        shape = in_fortran(call, message, at, shape);
        wf_text turned = wf_dims_text(shape.rank, shape.dims);
        if (strlen(turned.text) == length)
            memcpy(message + at, turned.text, length);
        at += length - 1;
    }
    if (message)
        wf_set_error("%s", message);
    free(message);
}
