/* Runs a few kernels, checks a result, and prints where their programs came from. Then it queues
 * more work and exits without closing its context. */
#include <inttypes.h>
#include <stdio.h>
#include <weft.h>

weft_context *ctx;

int main(void)
{
    weft_array a;
    int32_t last = 0;
    int64_t built = 0;
    int64_t loaded = 0;
    if (weft_open(NULL, &ctx) || weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(4000000), &a) ||
        weft_copy(ctx, weft_int(2), weft_slice(a, 0, 0, 1000, 1)) ||
        weft_reduce(ctx, weft_slice(a, 0, 0, 1000, 1), weft_host(&last, WEFT_I32, WEFT_SCALAR),
                    NULL) ||
        weft_get(ctx, WEFT_KERNELS_BUILT, &built) || weft_get(ctx, WEFT_KERNELS_LOADED, &loaded) ||
        weft_copy(ctx, weft_int(3), a)) {
        fprintf(stderr, "%s\n", weft_last_error());
        return 1;
    }
    printf("built %" PRId64 ", loaded %" PRId64 "\n", built, loaded);
    return last != 2000;
}
