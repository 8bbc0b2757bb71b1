/* Your own C over arrays: a map, a fused reduction, a scan with your operator, and a sort with your
 * comparison, on six points of the plane. */
#include <stdio.h>
#include <weft.h>

enum { POINTS = 6 };

static weft_status run(weft_context *ctx, weft_array x, weft_array y, weft_array trend,
                       weft_array box)
{
    weft_arg shear[] = {WEFT_IN("a", weft_real(2)), WEFT_IN("x", x), WEFT_OUT("y", y)};
    weft_status status = weft_map(ctx, "y = a * x + y;", 3, shear, NULL);

    weft_arg ends[] = {WEFT_IN("y", y), WEFT_OUT("low", weft_index(box, 0, 0)),
                       WEFT_OUT("high", weft_index(box, 0, 1))};
    weft_fold extremes = {.combine = "left.low = min(left.low, right.low);"
                                     "left.high = max(left.high, right.high);",
                          .identity = "low = INFINITY; high = -INFINITY;"};
    if (!status)
        status = weft_map_reduce(ctx, "low = high = y;", 3, ends,
                                 &(weft_map_reduce_options){.fold = extremes});

    weft_arg pairs[] = {WEFT_OUT("x", x), WEFT_OUT("y", y)};
    if (!status)
        status = weft_map_sort(ctx, "hypot(left.x, left.y) < hypot(right.x, right.y)", 2, pairs, 0,
                               NULL);

    /* trend[i] = trend[i - 1] / 2 + y[i]. Such steps compose; `gain` is carried but not stored. */
    weft_arg filter[] = {WEFT_IN("y", y), WEFT_OUT("trend", trend), WEFT_OUT("gain", weft_real(0))};
    weft_fold steps = {.combine = "left.trend = left.trend * right.gain + right.trend;"
                                  "left.gain *= right.gain;",
                       .identity = "gain = 1;"};
    if (!status)
        status = weft_map_scan(ctx, "gain = 0.5f; trend = y;", 3, filter, 0,
                               &(weft_map_scan_options){.fold = steps});
    return status;
}

int main(void)
{
    float x[POINTS] = {3, -1, 0, 2, -4, 1};
    float y[POINTS] = {1, 4, 1, -1, 2, 6};
    float trend[POINTS];
    float box[2];
    weft_shape shape = WEFT_SHAPE(POINTS);
    weft_context *ctx;
    if (weft_open(NULL, &ctx) ||
        run(ctx, weft_host(x, WEFT_F32, shape), weft_host(y, WEFT_F32, shape),
            weft_host(trend, WEFT_F32, shape), weft_host(box, WEFT_F32, WEFT_SHAPE(2)))) {
        fprintf(stderr, "%s\n", weft_last_error());
        weft_close(ctx);
        return 1;
    }
    printf("y from %g to %g\n", box[0], box[1]);
    for (int i = 0; i < POINTS; i++)
        printf("(%g, %g) trend %g\n", x[i], y[i], trend[i]);
    weft_close(ctx);
    return 0;
}
