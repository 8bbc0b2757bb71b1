/* Interpolation, by blocks of points: the taps along each axis, and then their tensor products. */
#include <float.h>
#include <tgmath.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

enum { BLOCK = 64 };

/* An axis's origin and spacing, times `scale`. */
typedef struct {
    double scale, origin, spacing, inverse;
} ruler;

typedef struct {
    int64_t offsets[WF_TAPS];
    bool inside[WF_TAPS];
    double weights[WF_TAPS];
    int64_t index; /* of the node at or before the point */
    bool is_finite, on_node;
} taps;

WF_INLINE int64_t place_of(const interpolate_problem *p, const weft_array *grid, int axis,
                           int64_t index)
{
    int64_t size = grid->shape[axis];
    if (index >= 0 && index < size)
        return index;
    return wf_period_of(p->boundary[axis], size) == 1
               ? 0
               : wf_stencil_locate(index, size, p->boundary[axis]);
}

/* Gives the index of the node at or before a finite coordinate, and returns the fraction past it.
 */
WF_INLINE double locate(const interpolate_problem *p, int axis, const ruler *r, double coordinate,
                        int64_t *index)
{
    const double far = 0x1p61;
    double c = coordinate * r->scale, distance = c - r->origin;
    double node = rint(distance * r->inverse);
    if (!(fabs(node) < far)) {
        double period = (double)wf_period_of(p->boundary[axis], p->grid.shape[axis]);
        *index = (int64_t)(period == 0      ? copysign(far, node)
                           : isfinite(node) ? fmod(node, period)
                                            : 0);
        return 0;
    }
    /* What the subtraction rounded away (Knuth's two-sum) still counts within a cell. */
    double taken = distance - c, lost = (c - (distance - taken)) - (r->origin + taken);
    double t = (fma(-node, r->spacing, distance) + lost) * r->inverse;
    double rounding = p->rounding * (fabs(r->origin) + fabs(distance)) * fabs(r->inverse);
    t = fabs(t) <= rounding && fabs(t) <= WF_NODE_REACH ? 0 : t;
    double whole = floor(t);
    *index = (int64_t)node + (int64_t)whole;
    return t - whole;
}

WF_INLINE void find_taps(const interpolate_problem *p, int axis, const ruler *r, double coordinate,
                         int count, taps *found)
{
    double t = locate(p, axis, r, coordinate, &found->index);
    found->on_node = t == 0;
#pragma GCC unroll 4
    for (int tap = 0; tap < count; tap++) {
        int64_t index =
            place_of(p, &p->grid, axis, found->index + p->margin[axis] + p->first_tap + tap);
        found->inside[tap] = index >= 0;
        found->offsets[tap] = wf_max(index, 0) * p->grid.strides[axis];
        double weight = p->polynomials[tap][count - 1];
#pragma GCC unroll 4
        for (int k = count - 2; k >= 0; k--)
            weight = weight * t + p->polynomials[tap][k];
        found->weights[tap] = weight;
    }
}

/* The taps of some points along one axis. A coordinate that is not finite has no weights. */
WF_VECTORIZED static void find_all_taps(const interpolate_problem *p, int axis, const ruler *r,
                                        int64_t first, int count, taps (*found)[WF_GRID_AXES])
{
    const weft_array *points = &p->points;
    double coordinates[BLOCK];
    wf_convert((const char *)wf_data(points) +
                   (first * points->strides[0] + axis * points->strides[1]) *
                       weft_dtype_size(points->dtype),
               points->dtype, points->strides[0], false, coordinates, WEFT_F64, 1, count);
    for (int i = 0; i < count; i++) {
        taps *own = &found[i][axis];
        own->is_finite = isfinite(coordinates[i]);
        if (own->is_finite && p->taps == 2)
            find_taps(p, axis, r, coordinates[i], 2, own);
        else if (own->is_finite)
            find_taps(p, axis, r, coordinates[i], p->taps, own);
    }
}

/* Whether the point's value is to be read from p->nodes, and then where: NULL for the outside. */
WF_INLINE bool is_node(const interpolate_problem *p, const taps *along, const void **value)
{
    int64_t offset = 0;
    bool inside = true;
    for (int axis = 0; axis < p->grid.rank; axis++) {
        if (!wf_present(&p->nodes) || !along[axis].on_node)
            return false;
        int64_t index = place_of(p, &p->nodes, axis, along[axis].index);
        inside &= index >= 0;
        offset += index * p->nodes.strides[axis];
    }
    *value = inside ? (char *)wf_data(&p->nodes) + offset * weft_dtype_size(p->nodes.dtype) : NULL;
    return true;
}

#define TEMPLATE "cpu/interpolate/points.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void block_function(const interpolate_problem *p, taps (*along)[WF_GRID_AXES],
                            int64_t first, int count);
static block_function *const interpolate[WF_DTYPE_LIMIT] = {FOR_REAL(interpolate),
                                                            FOR_COMPLEX(interpolate)};

WF_ACCEPTS_ALL(wf_cpu_interpolate, interpolate)

weft_status wf_cpu_interpolate_run(weft_context *ctx, const interpolate_problem *problem)
{
    int64_t count = problem->out.shape[0];
    ruler rulers[WF_GRID_AXES];
    for (int axis = 0; axis < problem->grid.rank; axis++) {
        double scale = wf_scale_of_axis(problem, axis, DBL_MAX_EXP);
        double spacing = problem->spacing[axis] * scale;
        rulers[axis] = (ruler){scale, problem->origin[axis] * scale, spacing, 1 / spacing};
    }
    int threads = wf_threads(ctx, 16 * count * problem->taps * problem->grid.rank);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t first = 0; first < count; first += BLOCK) {
        taps along[BLOCK][WF_GRID_AXES];
        int points = (int)wf_min(BLOCK, count - first);
        for (int axis = 0; axis < problem->grid.rank; axis++)
            find_all_taps(problem, axis, &rulers[axis], first, points, along);
        interpolate[problem->out.dtype](problem, along, first, points);
    }
    return WEFT_OK;
}
