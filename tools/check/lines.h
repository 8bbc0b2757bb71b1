/* The lines of a sample along one axis, in the C order of its values, and past their ends. */
#ifndef WEFT_CHECK_LINES_H
#define WEFT_CHECK_LINES_H

#include "tools/check/test_case.h"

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

/* Folds an index back into the axis, one reflection or period at a time; -1 if it stays outside. */
static inline int64_t fold(int64_t index, int64_t size, int boundary)
{
    while (index < 0 || index >= size) {
        if (boundary == WEFT_BOUNDARY_CONSTANT)
            return -1;
        if (boundary == WEFT_BOUNDARY_CLAMP || size == 1)
            return index < 0 ? 0 : size - 1;
        if (boundary == WEFT_BOUNDARY_WRAP)
            index += index < 0 ? size : -size;
        else if (boundary == WEFT_BOUNDARY_REFLECT)
            index = index < 0 ? -1 - index : 2 * size - 1 - index;
        else
            index = index < 0 ? -index : 2 * size - 2 - index;
    }
    return index;
}

#endif
