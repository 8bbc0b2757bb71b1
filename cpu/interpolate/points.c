/* Interpolation, a point at a time: the taps along each axis, and then their tensor product. */
#include <tgmath.h>

#include "lib/backend.h"

typedef struct {
    int count;
    int64_t offsets[WF_TAPS];
    bool inside[WF_TAPS];
    double weights[WF_TAPS];
} taps;

/* `at` is a finite index. */
static taps taps_at(const interpolate_problem *p, int axis, double at)
{
    int64_t size = p->grid.shape[axis];
    int64_t period = wf_period_of(p->boundary[axis], size);
    double reach = (double)(size + p->taps);
    if (fabs(at) >= reach)
        at = period ? fmod(at, (double)period) : copysign(reach, at);
    double whole = floor(at);
    taps found = {.count = p->taps};
    for (int tap = 0; tap < p->taps; tap++) {
        int64_t index = (int64_t)whole + p->margin[axis] + p->first_tap + tap;
        index = period == 1 ? 0 : wf_stencil_locate(index, size, p->boundary[axis]);
        found.inside[tap] = index >= 0;
        found.offsets[tap] = wf_max(index, 0) * p->grid.strides[axis];
        for (int k = p->taps - 1; k >= 0; k--)
            found.weights[tap] = found.weights[tap] * (at - whole) + p->polynomials[tap][k];
    }
    return found;
}

#define TEMPLATE "cpu/interpolate/points.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void point_function(const interpolate_problem *p, int64_t point);
static point_function *const interpolate[WF_DTYPE_LIMIT] = {FOR_REAL(interpolate),
                                                            FOR_COMPLEX(interpolate)};

WF_ACCEPTS_ALL(wf_cpu_interpolate, interpolate)

weft_status wf_cpu_interpolate_run(weft_context *ctx, const interpolate_problem *problem)
{
    int64_t count = problem->out.shape[0];
    int threads = wf_threads(ctx, 16 * count * problem->taps * problem->grid.rank);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t point = 0; point < count; point++)
        interpolate[problem->out.dtype](problem, point);
    return WEFT_OK;
}
