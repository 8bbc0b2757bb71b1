/* The lines of a sample along one axis, in the C order of its values. */
#ifndef WEFT_CHECK_LINES_H
#define WEFT_CHECK_LINES_H

#include "tools/check/trial.h"

typedef struct {
    int64_t count, length, stride;
} lines;

static inline lines lines_of(weft_shape shape, int axis)
{
    lines l = {1, shape.dims[axis], 1};
    for (int other = 0; other < shape.rank; other++) {
        l.count *= other == axis ? 1 : shape.dims[other];
        l.stride *= other > axis ? shape.dims[other] : 1;
    }
    return l;
}

static inline int64_t place_in(lines l, int64_t line, int64_t i)
{
    return (line / l.stride * l.length + i) * l.stride + line % l.stride;
}

static inline weft_shape with_length(weft_shape shape, int axis, int64_t length)
{
    shape.dims[axis] = length;
    return shape;
}

#endif
