/* Watershed segmentation with nd kernels: it tells touching cells apart in a noisy image.
 *
 *     examples/watershed [PICTURE.png]
 *
 * After smoothing, each pixel points to its brightest neighbour, and following the pointers leads
 * to a peak. The pixels of one peak are a cell. The picture shows the image beside the result. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

#include "examples/picture.h"

enum { SIDE = 320, CELLS = 70, SPAN = 7, SMOOTHINGS = 3 };
#define THRESHOLD 0.3

static const char smooth[] = "(<real>[y,x] out = 0) << [y,x] << (<real>[y,x] image):\n"
                             "    image: reflected\n"
                             "{\n"
                             "    for (tap in bell(image))\n"
                             "        out(y,x) += tap.weight * image(tap.y, tap.x);\n"
                             "}";

/* A pixel's number is y * width + x. The background points nowhere. */
static const char climb[] =
    "(i32[y,x] next = -1) << [y,x] << (<real>[y,x] image, <real> threshold):\n"
    "    image: fixed(-INFINITY)\n"
    "{\n"
    "    real best = threshold;\n"
    "    if (image(y,x) > threshold)\n"
    "        for (tap in square(image))\n"
    "            if (image(tap.y, tap.x) > best) {\n"
    "                best = image(tap.y, tap.x);\n"
    "                next(y,x) = tap.y * x.size + tap.x;\n"
    "            }\n"
    "}";

/* Each pass doubles how far the pointers reach. */
static const char jump[] = "(i32[y,x] far = near, i32 moved = 0) << [y,x] << (i32[y,x] near):\n"
                           "{\n"
                           "    int to = near(y,x);\n"
                           "    if (to >= 0)\n"
                           "        far(y,x) = near(to / x.size, to % x.size);\n"
                           "    if (far(y,x) != to)\n"
                           "        atomic_add(&moved, 1);\n"
                           "}";

static const char paint[] =
    "(f32[y,x] shade = 0, i32 cells = 0) << [y,x] << (i32[y,x] peak):\n"
    "    peak: clamped\n"
    "{\n"
    "    if (peak(y,x) == y * x.size + x)\n"
    "        atomic_add(&cells, 1);\n"
    "    if (peak(y,x) != peak(y+1,x) || peak(y,x) != peak(y,x+1))\n"
    "        shade(y,x) = 1;\n"
    "    else if (peak(y,x) >= 0)\n"
    "        shade(y,x) = 0.2f + 0.6f * (peak(y,x) * 2654435761u >> 24) / 255;\n"
    "}";

static void must(weft_status status)
{
    if (status != WEFT_OK) {
        fprintf(stderr, "%s\n", weft_last_error());
        exit(1);
    }
}

static float uniform(void)
{
    static uint32_t state = 2024;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / (1 << 24);
}

/* Round cells that touch but do not hide each other, and noise. */
static void make_image(float image[SIDE][2 * SIDE])
{
    float centres[CELLS][2];
    for (int cell = 0; cell < CELLS;) {
        float *c = centres[cell];
        c[0] = 12 + (SIDE - 24) * uniform();
        c[1] = 12 + (SIDE - 24) * uniform();
        int other = 0;
        while (other < cell && hypotf(c[0] - centres[other][0], c[1] - centres[other][1]) > 22)
            other++;
        cell += other == cell;
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            float nearest = SIDE;
            for (int cell = 0; cell < CELLS; cell++)
                nearest = fminf(nearest,
                                hypotf((float)y - centres[cell][0], (float)x - centres[cell][1]));
            image[y][x] = 0.9F * expf(-nearest * nearest / 260) + 0.25F * (uniform() - 0.5F);
        }
}

/* Each step allocates its output, and frees the input that it has replaced. */
static weft_array smoothed(weft_context *ctx, weft_array image)
{
    static const float binomial[SPAN] = {1, 6, 15, 20, 15, 6, 1};
    float bell[SPAN][SPAN];
    for (int i = 0; i < SPAN * SPAN; i++)
        bell[i / SPAN][i % SPAN] = binomial[i / SPAN] * binomial[i % SPAN] / (64 * 64);
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        weft_arg args[] = {{.name = "out"},
                           WEFT_IN("image", image),
                           WEFT_IN("bell", weft_host(bell, WEFT_F32, WEFT_SHAPE(SPAN, SPAN)))};
        must(weft_nd(ctx, smooth, 3, args, NULL));
        must(weft_free(ctx, image));
        image = args[0].array;
    }
    return image;
}

static weft_array peaks_of(weft_context *ctx, weft_array image)
{
    weft_arg args[] = {{.name = "next"},
                       WEFT_IN("image", image),
                       WEFT_IN("threshold", weft_real(THRESHOLD)),
                       WEFT_IN("square", weft_broadcast(weft_int(1), WEFT_SHAPE(3, 3)))};
    must(weft_nd(ctx, climb, 4, args, NULL));
    weft_array pointers = args[0].array;
    for (int32_t moved = 1; moved > 0;) {
        weft_arg pass[] = {{.name = "far"},
                           WEFT_IN("near", pointers),
                           WEFT_OUT("moved", weft_host(&moved, WEFT_I32, WEFT_SCALAR))};
        must(weft_nd(ctx, jump, 3, pass, NULL));
        must(weft_free(ctx, pointers));
        pointers = pass[0].array;
    }
    return pointers;
}

int main(int argc, char **argv)
{
    static float picture[SIDE][2 * SIDE];
    make_image(picture);
    weft_array both = weft_host(picture, WEFT_F32, WEFT_SHAPE(SIDE, 2L * SIDE));
    weft_context *ctx;
    weft_array image;
    must(weft_open(NULL, &ctx));
    must(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(SIDE, SIDE), &image));
    must(weft_copy(ctx, weft_slice(both, 1, 0, SIDE, 1), image));

    int32_t cells = 0;
    weft_arg args[] = {WEFT_IN("peak", peaks_of(ctx, smoothed(ctx, image))),
                       WEFT_OUT("shade", weft_slice(both, 1, SIDE, WEFT_END, 1)),
                       WEFT_OUT("cells", weft_host(&cells, WEFT_I32, WEFT_SCALAR))};
    must(weft_nd(ctx, paint, 3, args, NULL));
    weft_close(ctx);
    printf("found %d cells of %d\n", cells, CELLS);
    return !save_picture(argc > 1 ? argv[1] : "watershed.png", picture[0], SIDE, 2L * SIDE,
                         PALETTE_GLOW);
}
