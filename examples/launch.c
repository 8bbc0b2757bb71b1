/* Runs the CUDA kernels of examples/cuda on any device: launch DIRECTORY */
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

static weft_context *ctx;
static const char *directory;

/* Each file is named after its kernel. */
static weft_status launch(const char *kernel, weft_shape grid, weft_shape block, int count,
                          const weft_array *arguments)
{
    char path[4096];
    char source[4096];
    snprintf(path, sizeof path, "%s/%s.cu", directory, kernel);
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    fclose(file);
    weft_status status = weft_launch(ctx, source, kernel, grid, block, count, arguments, NULL);
    if (status != WEFT_OK)
        fprintf(stderr, "%s\n", weft_last_error());
    return status;
}

int main(int argc, char **argv)
{
    directory = argc > 1 ? argv[1] : "examples/cuda";
    if (weft_open(getenv("WEFT_DEVICE") ? NULL : "opencl", &ctx)) {
        fprintf(stderr, "%s\n", weft_last_error());
        return EXIT_FAILURE;
    }
    float x[4] = {1, -2, 3, -4}, y[4] = {0};
    weft_array in = weft_host(x, WEFT_F32, WEFT_SHAPE(4));
    weft_array out = weft_host(y, WEFT_F32, WEFT_SHAPE(4));
    int failed =
        launch("square", WEFT_SHAPE(1), WEFT_SHAPE(256), 3, (weft_array[]){in, out, weft_int(4)});
    printf("squares: %g %g %g %g\n", y[0], y[1], y[2], y[3]);

    weft_array two = weft_int(2);
    failed |= launch("product", WEFT_SHAPE(1, 1), WEFT_SHAPE(16, 16), 6,
                     (weft_array[]){in, in, out, two, two, two});
    printf("product: %g %g %g %g\n", y[0], y[1], y[2], y[3]);

    int64_t cells[3][4][5] = {0};
    uint32_t size[3] = {5, 4, 3};
    failed |=
        launch("number_cells", WEFT_SHAPE(1, 2, 2), WEFT_SHAPE(8, 2, 2), 3,
               (weft_array[]){weft_host(cells, WEFT_I64, WEFT_SHAPE(3, 4, 5)),
                              weft_host(size, WEFT_U32, WEFT_SHAPE(3)), weft_int(10000000000)});
    printf("last cell: %lld\n", (long long)cells[2][3][4]);

    /* On a device without warps this one explains why it cannot run. */
    int32_t count = 0;
    weft_status status =
        launch("keep_positive", WEFT_SHAPE(1), WEFT_SHAPE(256), 4,
               (weft_array[]){in, weft_int(4), out, weft_host(&count, WEFT_I32, WEFT_SCALAR)});
    if (status == WEFT_OK)
        printf("%d positive: %g %g\n", count, y[0], y[1]);
    weft_close(ctx);
    return failed || (status != WEFT_OK && status != WEFT_ERROR_UNSUPPORTED);
}
