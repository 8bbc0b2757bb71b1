/* Two chemicals react and diffuse, and a few drops grow into a maze (Gray and Scott's model):
 *
 *     u_t = 0.16 laplacian(u) - u v^2 + feed (1 - u)
 *     v_t = 0.08 laplacian(v) + u v^2 - (feed + kill) v
 *
 * A step is written as five plain calls, and recorded. The program is one kernel, and the
 * Laplacians never exist in memory. examples/patterns.py is the same in Python. */
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

#include "examples/picture.h"

enum { SIDE = 256, DROPS = 12, DROP_SIDE = 8, STEPS = 8000 };

static weft_context *ctx;

static void check(weft_status status)
{
    if (status != WEFT_OK) {
        fprintf(stderr, "patterns: %s\n", weft_last_error());
        exit(EXIT_FAILURE);
    }
}

static weft_array new_grid(int64_t side, double value)
{
    weft_array a;
    check(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(side, side), &a));
    check(weft_copy(ctx, weft_real(value), a));
    return a;
}

static weft_array square(weft_array a, int64_t top, int64_t left, int64_t side)
{
    return weft_slice(weft_slice(a, 0, top, top + side, 1), 1, left, left + side, 1);
}

/* A grid has a rim that never changes. */
static weft_array shifted(weft_array a, int down, int right)
{
    return square(a, 1 + down, 1 + right, SIDE);
}

static weft_array laplacian(weft_array a)
{
    weft_arg args[] = {{"out", new_grid(SIDE, 0), 1, 0},   {"a", shifted(a, 0, 0), 0, 0},
                       {"north", shifted(a, -1, 0), 0, 0}, {"south", shifted(a, 1, 0), 0, 0},
                       {"west", shifted(a, 0, -1), 0, 0},  {"east", shifted(a, 0, 1), 0, 0}};
    check(weft_map(ctx, "out = north + south + west + east - 4 * a;", 6, args, NULL));
    return args[0].array;
}

static void step(weft_array u, weft_array v, weft_array next_u, weft_array next_v)
{
    weft_arg args[] = {{"u", shifted(u, 0, 0), 0, 0},
                       {"v", shifted(v, 0, 0), 0, 0},
                       {"lu", laplacian(u), 0, 0},
                       {"lv", laplacian(v), 0, 0},
                       {"feed", weft_real(0.029), 0, 0},
                       {"kill", weft_real(0.057), 0, 0},
                       {"next_u", shifted(next_u, 0, 0), 1, 0},
                       {"next_v", shifted(next_v, 0, 0), 1, 0}};
    check(weft_map(ctx,
                   "next_u = u + 0.16f * lu - u * v * v + feed * (1 - u);"
                   "next_v = v + 0.08f * lv + u * v * v - (feed + kill) * v;",
                   8, args, NULL));
    check(weft_free(ctx, args[2].array));
    check(weft_free(ctx, args[3].array));
    check(weft_swap(ctx, u, next_u, NULL));
    check(weft_swap(ctx, v, next_v, NULL));
}

int main(void)
{
    check(weft_open(NULL, &ctx));
    weft_array u = new_grid(SIDE + 2, 1), next_u = new_grid(SIDE + 2, 1);
    weft_array v = new_grid(SIDE + 2, 0), next_v = new_grid(SIDE + 2, 0);
    for (int i = 1; i <= DROPS; i++) {
        int top = 1 + i * 89 % (SIDE - DROP_SIDE), left = 1 + i * i * 55 % (SIDE - DROP_SIDE);
        check(weft_copy(ctx, weft_real(0.5), square(v, top, left, DROP_SIDE)));
    }

    weft_program *program;
    const char *text;
    check(weft_record(ctx));
    step(u, v, next_u, next_v);
    check(weft_record_end(ctx, &program));
    check(weft_program_text(ctx, program, &text));
    fputs(text, stdout);
    check(weft_run(ctx, program, STEPS, NULL));

    static float picture[SIDE * SIDE];
    weft_array pixels = weft_host(picture, WEFT_F32, WEFT_SHAPE(SIDE, SIDE));
    double total;
    check(weft_reduce(ctx, v, weft_host(&total, WEFT_F64, WEFT_SCALAR), NULL));
    printf("mean of v after %d steps: %.3f\n", STEPS, total / (SIDE * SIDE));
    check(weft_axpy(ctx, weft_real(2.5), shifted(v, 0, 0), pixels, NULL));
    weft_close(ctx);
    return save_picture("patterns.png", picture, SIDE, SIDE, PALETTE_GLOW) ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}
