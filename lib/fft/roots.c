/* Roots of unity in long double, and tables of them on the device. */
#include <complex.h>
#include <math.h>
#include <stdlib.h>

#include "lib/core/call.h"
#include "lib/fft/tables.h"

#define QUARTER_TURN 1.57079632679489661923132169163975144L

/* Whole quarter turns come off in integers, so the axes are exact and the angle is small. */
long double complex wf_fft_root(int64_t power, int64_t order)
{
    int64_t quarters = 4 * (power % order);
    int64_t nearest = (quarters + order / 2) / order;
    long double angle = QUARTER_TURN * (long double)(quarters - nearest * order) / order;
    long double cosine = cosl(angle), sine = sinl(angle);
    switch (nearest % 4) {
    case 0:
        return cosine - sine * I;
    case 1:
        return -sine - cosine * I;
    case 2:
        return -cosine + sine * I;
    default:
        return sine + cosine * I;
    }
}

static weft_status upload(weft_context *ctx, weft_dtype dtype, int64_t count, const void *values,
                          weft_array *table)
{
    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(count), table));
    return weft_copy(ctx, weft_host_const(values, dtype, WEFT_SHAPE(count)), *table);
}

weft_status wf_fft_table(weft_context *ctx, weft_dtype dtype, int64_t count,
                         const double complex *values, weft_array *table)
{
    /* Rounded here, as the device may have no double precision to round from. */
    void *rounded;
    TRY(wf_host_scratch(ctx, count * weft_dtype_size(dtype), &rounded));
    wf_convert(values, WEFT_C128, 1, false, rounded, dtype, 1, count);
    return upload(ctx, dtype, count, rounded, table);
}

weft_status wf_fft_index_table(weft_context *ctx, int64_t count, const int32_t *values,
                               weft_array *table)
{
    return upload(ctx, WEFT_I32, count, values, table);
}

weft_status wf_fft_find(weft_context *ctx, const fft_cached *kind, const void *key,
                        const void **object)
{
    *object = wf_cache_find(&ctx->plans, kind->destroy, key, kind->key_bytes);
    if (*object)
        return WEFT_OK;

    void *made = calloc(1, kind->object_bytes);
    if (!made)
        return wf_no_host_memory();
    int64_t bytes = 0;
    bool queries = ctx->queries_workspace;
    ctx->queries_workspace = false;
    weft_status status = WF_AT_ONCE(ctx, WF_CALL(ctx, kind->fill(ctx, key, made, &bytes)));
    ctx->queries_workspace = queries;
    if (status != WEFT_OK) {
        kind->destroy(ctx, made);
        return status;
    }
    *object = made;
    return wf_cache_store(ctx, &ctx->plans, kind->destroy, key, kind->key_bytes, made, bytes);
}

static void destroy_roots(weft_context *ctx, void *object)
{
    fft_roots *roots = object;
    wf_release(ctx, &roots->table);
    free(roots);
}

typedef struct {
    int64_t dtype, order;
} roots_key;

static weft_status fill_roots(weft_context *ctx, const void *wanted, void *object, int64_t *bytes)
{
    const roots_key *key = wanted;
    fft_roots *roots = object;
    int64_t order = key->order;
    while (INT64_C(1) << 2 * roots->shift < order)
        roots->shift++;
    int64_t fine = INT64_C(1) << roots->shift, coarse = wf_divide_up(order, fine);
    double complex *values;
    TRY(wf_host_scratch(ctx, (fine + coarse) * (int64_t)sizeof *values, (void **)&values));
    for (int64_t k = 0; k < fine; k++)
        values[k] = (double complex)(wf_fft_root(k, order) - 1);
    for (int64_t k = 0; k < coarse; k++)
        values[fine + k] = (double complex)wf_fft_root(k * fine, order);
    *bytes = (fine + coarse) * weft_dtype_size((weft_dtype)key->dtype);
    return wf_fft_table(ctx, (weft_dtype)key->dtype, fine + coarse, values, &roots->table);
}

weft_status wf_fft_roots(weft_context *ctx, weft_dtype dtype, int64_t order,
                         const fft_roots **roots)
{
    static const fft_cached tables = {sizeof(roots_key), sizeof(fft_roots), fill_roots,
                                      destroy_roots};
    return wf_fft_find(ctx, &tables, &(roots_key){dtype, order}, (const void **)roots);
}

/* One Stockham stage by the definition, after stages whose radices multiply to `span`. */
static void precise_stage(int64_t count, int64_t span, int64_t radix,
                          const long double complex *roots, const long double complex *from,
                          long double complex *to)
{
    int64_t step = count / radix;
    for (int64_t k = 0; k < count; k++) {
        int64_t first = k / (span * radix) * span + k % span;
        int64_t power = k % (span * radix) * (step / span);
        to[k] = from[first];
        for (int64_t r = 1; r < radix; r++)
            to[k] += from[first + r * step] * roots[r * power % count];
    }
}

weft_status wf_fft_precise_inverse(weft_context *ctx, int64_t count, double complex *values)
{
    long double complex *roots;
    TRY(wf_host_scratch(ctx, 3 * count * (int64_t)sizeof *roots, (void **)&roots));
    long double complex *from = roots + count, *to = from + count;
    for (int64_t k = 0; k < count; k++) {
        roots[k] = conjl(wf_fft_root(k, count));
        from[k] = values[k];
    }
    for (int64_t span = 1, radix = 2; span < count; span *= radix) {
        while (count / span % radix != 0)
            radix++;
        precise_stage(count, span, radix, roots, from, to);
        long double complex *done = to;
        to = from;
        from = done;
    }
    for (int64_t k = 0; k < count; k++)
        values[k] = (double complex)(from[k] / count);
    return WEFT_OK;
}
