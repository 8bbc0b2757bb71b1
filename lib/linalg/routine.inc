/* What the routines of lib/linalg/routine_shared.h have in common, and then the routines. */

/* NaN is the best of pivots, so that it spreads and is seen. */
DEVICE candidate TYPED(offer)(T value, long position, long row)
{
    candidate c = {isnan(magnitude(value)) ? INFINITY : magnitude(value), (int)position, (int)row};
    return c;
}

/* y[i] -= factor x[i], for every `step`th i from `first` up to `end`. */
DEVICE void TYPED(take_multiple)(global T *y, long y_stride, T factor, global const T *x,
                                 long x_stride, long first, long end, int step)
{
    if (RUN > 1 && y_stride == 1 && x_stride == 1) {
        for (long i = first; i < end; i += step)
            y[i] = multiply_add(-factor, x[i], y[i]);
        return;
    }
    for (long i = first; i < end; i += step)
        y[i * y_stride] = multiply_add(-factor, x[i * x_stride], y[i * y_stride]);
}

#include "lib/linalg/banded.inc"
#include "lib/linalg/condition.inc"
#include "lib/linalg/ldl.inc"
#include "lib/linalg/pivoted_qr.inc"
