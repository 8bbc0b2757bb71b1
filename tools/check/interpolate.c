/* Test cases of weft_interpolate, against sums of each method's cardinal function. */
#include <math.h>

#include "tools/check/families.h"
#include "tools/check/lines.h"

enum { POINTS = 131, SPLINE_REACH = 36, LONGEST_AXIS = 13 };

static long double b_spline(long double distance)
{
    long double x = fabsl(distance);
    return x < 1 ? 2.0L / 3 - x * x + x * x * x / 2 : x < 2 ? powl(2 - x, 3) / 6 : 0;
}

/* The interpolant of a 1 among zeros. */
static long double cardinal(int method, long double distance)
{
    long double x = fabsl(distance);
    if (method == WEFT_INTERPOLATION_LINEAR)
        return fmaxl(1 - x, 0);
    if (method == WEFT_INTERPOLATION_CUBIC)
        return x < 1   ? (1 - x) * (2 + 2 * x - 3 * x * x) / 2
               : x < 2 ? (1 - x) * (2 - x) * (2 - x) / 2
                       : 0;
    long double sum = 0;
    for (int k = (int)x - 1; k <= (int)x + 2; k++)
        sum += sqrtl(3) * powl(sqrtl(3) - 2, fabsl((long double)k)) * b_spline(x - k);
    return sum;
}

static number value_at(const sample *grid, const number *point, number outside,
                       const weft_interpolate_options *o)
{
    const weft_array *g = &grid->array;
    number weights[3][LONGEST_AXIS] = {{0}};
    for (int axis = 0; axis < g->rank; axis++) {
        long double at = (creall(point[axis]) - o->origin[axis]) / o->spacing[axis];
        for (int64_t i = (int64_t)at - SPLINE_REACH; i <= (int64_t)at + SPLINE_REACH; i++) {
            int64_t place = fold(i, g->shape[axis], o->boundary[axis]);
            if (place >= 0)
                weights[axis][place] += cardinal(o->method, at - (long double)i);
        }
    }
    number sum = outside; /* the weights add up to 1 */
    for (int64_t i = 0; i < grid->count; i++) {
        number weight = 1;
        int64_t rest = i;
        for (int axis = g->rank - 1; axis >= 0; rest /= g->shape[axis--])
            weight *= weights[axis][rest % g->shape[axis]];
        sum += weight * (grid->values[i] - outside);
    }
    return sum;
}

static void try_interpolation(test_case *t, weft_dtype dtype, int method, weft_shape shape,
                              int boundary, layout kind)
{
    static const char *const methods[] = {"linear", "cubic", "spline"};
    if (!case_begin(t, "interpolate %s %s, %d axes, boundary %d, %s", methods[method],
                    weft_dtype_name(dtype), (int)shape.rank, boundary, layout_name(kind)))
        return;
    weft_dtype real = dtype == WEFT_F32 || dtype == WEFT_C64 ? WEFT_F32 : WEFT_F64;
    sample *grid = sample_new(t, dtype, shape, kind);
    sample *points = sample_new(t, real, WEFT_SHAPE(POINTS, shape.rank), kind);
    sample *out = sample_new(t, dtype, WEFT_SHAPE(POINTS), kind);
    /* Coordinates that are exact as indices too; a third of them lie far outside. */
    for (int64_t i = 0; i < points->count; i++)
        points->values[i] =
            roundl(creall(points->values[i]) * (i / shape.rank % 3 ? 256 : 4096)) / 64;
    sample_write(t, points);
    weft_array outside = weft_real(0.25);
    weft_interpolate_options options = {
        .method = method, .origin = {-3, 4, -2}, .spacing = {0.5, -1, 2}, .outside = &outside};
    for (int axis = 0; axis < shape.rank; axis++)
        options.boundary[axis] = (boundary + 2 * axis) % (WEFT_BOUNDARY_MIRROR + 1);

    number *expected = case_numbers(t, POINTS);
    for (int64_t i = 0; i < POINTS; i++)
        expected[i] = value_at(grid, points->values + i * shape.rank, 0.25, &options);
    expect_ok(t, weft_interpolate(t->ctx, grid->array, points->array, out->array, &options));
    /* The spline's coefficients can be 3 times the values along each axis. */
    expect_values(t, out, expected, 8 * powl(3, (long double)shape.rank) * epsilon(dtype));
    expect_unchanged(t, grid);
    case_end(t);
}

void check_interpolate(test_case *t)
{
    for (int boundary = WEFT_BOUNDARY_CONSTANT; boundary <= WEFT_BOUNDARY_MIRROR; boundary++) {
        try_interpolation(t, WEFT_F32, WEFT_INTERPOLATION_LINEAR, WEFT_SHAPE(12, 1, 5), boundary,
                          boundary);
        try_interpolation(t, WEFT_C64, WEFT_INTERPOLATION_CUBIC, WEFT_SHAPE(13, 2), boundary,
                          LAYOUT_PACKED);
        try_interpolation(t, WEFT_F64, WEFT_INTERPOLATION_SPLINE, WEFT_SHAPE(11), boundary,
                          LAYOUT_PACKED);
    }
    try_interpolation(t, WEFT_C128, WEFT_INTERPOLATION_LINEAR, WEFT_SHAPE(1), WEFT_BOUNDARY_MIRROR,
                      LAYOUT_HOST);
    try_interpolation(t, WEFT_F32, WEFT_INTERPOLATION_SPLINE, WEFT_SHAPE(12, 7, 3), 0,
                      LAYOUT_REVERSED);
}
