#include "examples/picture.h"

#include <stdio.h>

#include "config.h"

#ifdef HAVE_PNG

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <weft.h>

enum { SHADES = 255, STOPS = 5 };

static void mix_shades(palette colours, png_byte shades[SHADES][3])
{
    static const double stops[][STOPS][3] = {
        [PALETTE_SIGNED] =
            {{10, 40, 100}, {80, 150, 205}, {255, 255, 255}, {225, 110, 80}, {110, 5, 25}},
        [PALETTE_GLOW] = {
            {0, 0, 5}, {85, 15, 110}, {190, 55, 85}, {250, 140, 10}, {252, 255, 165}}};
    for (int shade = 0; shade < SHADES; shade++) {
        double place = shade * (STOPS - 1.0) / (SHADES - 1);
        int stop = (int)fmin(place, STOPS - 2);
        const double *from = stops[colours][stop], *to = stops[colours][stop + 1];
        for (int i = 0; i < 3; i++)
            shades[shade][i] = (png_byte)lround(from[i] + (place - stop) * (to[i] - from[i]));
    }
}

typedef struct {
    png_image image;
    const png_byte *pixels;
    const void *shades;
} picture;

static weft_status write_png(void *user, int descriptor, const char *temporary)
{
    (void)temporary;
    picture *p = user;
    FILE *stream = fdopen(dup(descriptor), "wb");
    bool written =
        stream && png_image_write_to_stdio(&p->image, stream, 0, p->pixels, 0, p->shades);
    if (stream && fclose(stream) == 0 && written)
        return WEFT_OK;
    weft_set_error(strerror(errno));
    return WEFT_ERROR_FILE;
}

bool save_picture(const char *path, const float *values, int64_t rows, int64_t columns,
                  palette colours)
{
    png_byte shades[SHADES][3], *pixels = malloc((size_t)(rows * columns));
    mix_shades(colours, shades);
    for (int64_t i = 0; pixels && i < rows * columns; i++) {
        double level = colours == PALETTE_SIGNED ? (values[i] + 1) / 2 : values[i];
        pixels[i] = (png_byte)lround((SHADES - 1) * fmin(fmax(level, 0), 1));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)columns,
                       .height = (png_uint_32)rows,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = SHADES};
    const char *failure = pixels ? NULL : strerror(ENOMEM);
    if (pixels && weft_write_file(path, write_png, &(picture){image, pixels, shades}) != WEFT_OK)
        failure = weft_last_error();
    free(pixels);
    if (failure)
        fprintf(stderr, "%s is not written: %s\n", path, failure);
    else
        printf("wrote %s\n", path);
    return !failure;
}

#else

bool save_picture(const char *path, const float *values, int64_t rows, int64_t columns,
                  palette colours)
{
    (void)values, (void)rows, (void)columns, (void)colours;
    fprintf(stderr, "%s is not written: this build has no libpng\n", path);
    return true;
}

#endif
