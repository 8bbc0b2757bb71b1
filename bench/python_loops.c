/* The calls of python.py as a C program would make them. */
#include <stddef.h>

#include <weft.h>

/* Defines repeat_NAME, which makes the call `count` times, into `c` or into a new array. */
#define REPEAT(name, ...)                                                                          \
    weft_status repeat_##name(weft_context *ctx, int count, int allocates, weft_array a,           \
                              weft_array b, weft_array c)                                          \
    {                                                                                              \
        (void)b;                                                                                   \
        weft_status status = WEFT_OK;                                                              \
        for (int k = 0; k < count && status == WEFT_OK; k++) {                                     \
            if (allocates && (status = weft_alloc(ctx, WEFT_F32, weft_shape_of(a), &c)))           \
                break;                                                                             \
            status = __VA_ARGS__;                                                                  \
            if (allocates)                                                                         \
                weft_free(ctx, c);                                                                 \
        }                                                                                          \
        return status;                                                                             \
    }

static const float weights[] = {1, -2, 1};

static weft_status binary(weft_context *ctx, const char *code, weft_array a, weft_array b,
                          weft_array c)
{
    weft_arg args[] = {WEFT_IN("a", a), WEFT_IN("b", b), WEFT_OUT("c", c)};
    return weft_map(ctx, code, 3, args, NULL);
}

static weft_status update(weft_context *ctx, weft_array a, weft_array b, weft_array c)
{
    weft_array keep = weft_int(-1);
    weft_stencil_options options = {.boundary = {WEFT_BOUNDARY_WRAP}, .scale = &b, .keep = &keep};
    return weft_stencil(ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(3)), a, c, &options);
}

REPEAT(update, update(ctx, a, b, c))
REPEAT(gemm, weft_gemm(ctx, weft_int(1), a, b, weft_int(0), c, NULL))
REPEAT(add, binary(ctx, "c = a + b;", a, b, c))
REPEAT(scale, binary(ctx, "c = a * b;", a, weft_real(0.5), c))
REPEAT(scan, weft_scan(ctx, a, -1, c, NULL))
REPEAT(einsum,
       weft_einsum(ctx, "ij,jk", weft_int(1), 2, (weft_array[]){a, b}, weft_int(0), c, NULL))
REPEAT(dct, weft_dct(ctx, 2, a, c, NULL))
REPEAT(stencil, weft_stencil(ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(3)), a, c, NULL))
