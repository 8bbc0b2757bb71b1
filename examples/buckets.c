/* Points sorted into a 2-D grid of buckets, the first step of a search for neighbours. Afterwards
 * the points of bucket b are those from starts[b] up to starts[b + 1]. */
#include <stdio.h>
#include <weft.h>

enum { POINTS = 20000, SIDE = 8, BUCKETS = SIDE * SIDE };

static float sorted[POINTS][2];
static int64_t starts[BUCKETS + 1];

static int sort_into_buckets(weft_context *ctx)
{
    weft_array points, lines, cells, buckets, order, numbers;
    if (weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(POINTS, 2), &points) ||
        weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(SIDE + 1), &lines) ||
        weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(2, POINTS), &cells) ||
        weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(POINTS), &buckets) ||
        weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(POINTS), &order) ||
        weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(BUCKETS + 1), &numbers))
        return 1;

    /* A point's column and row are the numbers of inner grid lines that it has passed. */
    if (weft_random(ctx, 1, points, NULL) ||
        weft_linspace(ctx, weft_real(0), weft_real(1), lines, NULL) ||
        weft_search(ctx, weft_slice(lines, 0, 1, SIDE, 1), weft_transpose(points), cells,
                    &(weft_search_options){.right = 1}))
        return 1;

    /* Its bucket is column + SIDE * row. */
    const int32_t weights[] = {1, SIDE};
    const weft_array terms[] = {weft_host_const(weights, WEFT_I32, WEFT_SHAPE(2)), cells};
    if (weft_einsum(ctx, "d,dp->p", weft_int(1), 2, terms, weft_int(0), buckets, NULL))
        return 1;

    /* Sort the buckets' numbers, let the points follow, and look up where each bucket begins. */
    return weft_sort(ctx, buckets, 0, buckets, &(weft_sort_options){.indices = &order}) ||
           weft_gather(ctx, points, order, 0, weft_host(sorted, WEFT_F32, WEFT_SHAPE(POINTS, 2)),
                       NULL) ||
           weft_arange(ctx, weft_int(0), weft_int(1), numbers, NULL) ||
           weft_search(ctx, buckets, numbers, weft_host(starts, WEFT_I64, WEFT_SHAPE(BUCKETS + 1)),
                       NULL);
}

int main(void)
{
    weft_context *ctx;
    if (weft_open(NULL, &ctx) || sort_into_buckets(ctx)) {
        fprintf(stderr, "%s\n", weft_last_error());
        weft_close(ctx);
        return 1;
    }
    weft_close(ctx);

    int at_home = 0;
    for (int b = 0; b < BUCKETS; b++) {
        for (int64_t i = starts[b]; i < starts[b + 1]; i++)
            at_home += (int)(sorted[i][0] * SIDE) + SIDE * (int)(sorted[i][1] * SIDE) == b;
        printf("%4d%s", (int)(starts[b + 1] - starts[b]), b % SIDE == SIDE - 1 ? "\n" : "");
    }
    printf("%d of %d points lie in their bucket\n", at_home, POINTS);
    return at_home != POINTS;
}
