/* weft_interpolate: unusual coordinates, and bad input. */
#include <math.h>

#include "tests/harness.h"

TEST(interpolation_takes_any_coordinate)
{
    double values[] = {1, 2, 4}, at[] = {2, 2.5, NAN, INFINITY, -1e300, 3 * 0x1p70}, got[6];
    weft_array grid = weft_host(values, WEFT_F64, WEFT_SHAPE(3));
    weft_array points = weft_host(at, WEFT_F64, WEFT_SHAPE(6, 1));
    weft_array out = weft_host(got, WEFT_F64, WEFT_SHAPE(6));
    weft_array nan = weft_real(NAN);
    OK(weft_interpolate(
        ctx, grid, points, out,
        &(weft_interpolate_options){.method = WEFT_INTERPOLATION_CUBIC, .outside = &nan}));
    ck_assert(got[0] == 4 && isnan(got[1]) && isnan(got[4]));
    weft_interpolate_options wrap = {.method = WEFT_INTERPOLATION_CUBIC,
                                     .boundary = {WEFT_BOUNDARY_WRAP}};
    OK(weft_interpolate(ctx, grid, points, out, &wrap));
    ck_assert(got[1] == 41 / 16.0 && isnan(got[2]) && isnan(got[3]) && got[5] == 1);

    REFUSED(weft_interpolate(ctx, grid, out, out, NULL), "a coordinate for each axis");
    REFUSED(weft_interpolate(ctx, grid, points, grid, NULL), "out is 3");
    REFUSED(weft_interpolate(ctx, weft_slice(grid, 0, 0, 0, 1), points, out, NULL), "none empty");
    wrap.boundary[0] = WEFT_BOUNDARY_PADDED;
    REFUSED(weft_interpolate(ctx, grid, points, out, &wrap), "boundary[0]");
    ck_assert(got[0] == 4);
}
