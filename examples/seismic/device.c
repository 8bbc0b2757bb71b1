/* The whole grid on one device. */
#include "examples/seismic/domain.h"
#include "examples/seismic/fail.h"

weft_context *domain_open(const char *device)
{
    weft_context *ctx;
    check(weft_open(device, &ctx));
    return ctx;
}

void domain_close(weft_context *ctx)
{
    weft_close(ctx);
}

weft_array domain_alloc(weft_context *ctx, weft_shape shape, int64_t *top)
{
    weft_array grid;
    check(weft_alloc(ctx, WEFT_F32, shape, &grid));
    *top = 0;
    return grid;
}

void domain_stencil(weft_context *ctx, weft_array weights, weft_array in, weft_array out,
                    const weft_stencil_options *options)
{
    check(weft_stencil(ctx, weights, in, out, options));
}

bool domain_records(void)
{
    return true;
}

bool domain_collect(weft_context *ctx, weft_array record)
{
    (void)ctx;
    (void)record;
    return true;
}
