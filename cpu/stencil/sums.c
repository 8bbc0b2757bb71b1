#include "cpu/stencil/sums.h"

#include <stdlib.h>
#include <string.h>

#include "cpu/vectorize.h"

#define CACHE_LINE 64
#define VECTORS 2 /* in each line of a patch */
#define PATCH_BYTES (VECTORS * VECTOR_BYTES)

static int by_column(const void *a, const void *b)
{
    static const int axes[] = {STENCIL_Z, STENCIL_X, STENCIL_Y};
    const stencil_tap *first = a, *second = b;
    for (int i = 0; i < 3; i++)
        if (first->at[axes[i]] != second->at[axes[i]])
            return first->at[axes[i]] - second->at[axes[i]];
    return first->weight - second->weight;
}

static bool lies_below(const stencil_tap *tap, const stencil_tap *above)
{
    return tap->at[STENCIL_Z] == above->at[STENCIL_Z] &&
           tap->at[STENCIL_X] == above->at[STENCIL_X] &&
           tap->at[STENCIL_Y] == above->at[STENCIL_Y] + 1;
}

/* Moves triples to the front, and returns how many there are. */
static int gather_triples(stencil_tap *taps, int count)
{
    qsort(taps, (size_t)count, sizeof *taps, by_column);
    int front = 0;
    for (int k = 0; k + 2 < count;) {
        if (!lies_below(&taps[k + 1], &taps[k]) || !lies_below(&taps[k + 2], &taps[k + 1])) {
            k++;
            continue;
        }
        for (int end = k + 3; k < end; k++, front++) {
            stencil_tap moved = taps[k];
            taps[k] = taps[front];
            taps[front] = moved;
        }
    }
    return front / 3;
}

weft_status wf_cpu_stencil_order(weft_context *ctx, const stencil_problem *problem,
                                 stencil_order *order)
{
    weft_dtype dtype = (weft_dtype)problem->out.dtype;
    int count = problem->tap_count;
    int64_t size = weft_dtype_size(dtype);
    void *memory;
    TRY(wf_host_scratch(ctx, count * (size + (int64_t)sizeof(stencil_tap)), &memory));
    char *weights = memory;
    stencil_tap *taps = (stencil_tap *)(weights + count * size);
    memcpy(taps, problem->taps, (size_t)count * sizeof *taps);
    int triples = wf_present(&problem->per_point) ? 0 : gather_triples(taps, count);
    for (int k = 0; k < count; k++)
        memcpy(weights + k * size, (const char *)wf_data(&problem->weights) + taps[k].weight * size,
               (size_t)size);
    *order = (stencil_order){count, triples, taps, weights, dtype};
    return WEFT_OK;
}

/* Prefetches `bytes` more of each of the band's lines ahead, and moves on. Going through them in
 * the order of their addresses is much faster than going through them side by side. */
WF_INLINE void prefetch(const stencil_band *band, int64_t line_bytes, int bytes, int64_t *line,
                        int64_t *column)
{
    for (int i = 0; i < band->ahead_count; i++) {
        const char *from = band->ahead[i].first + *line * band->ahead[i].pitch + *column;
#pragma GCC unroll 8
        for (int at = 0; at < bytes; at += CACHE_LINE)
            __builtin_prefetch(from + at, 0, 2);
    }
    for (*column += bytes; *column >= line_bytes && *line < STENCIL_BAND - 1; ++*line)
        *column -= line_bytes;
}

/* Vectors wider than the registers would be spilled, so in place of clones the template is built
 * for each instruction set with that set's width. */
#ifdef __AVX__
#define BASELINE_BYTES 32
#else
#define BASELINE_BYTES 16
#endif

#define VECTOR_BYTES BASELINE_BYTES
#define SIZED(name) TYPED(name)
#define TARGET
#define TEMPLATE "cpu/stencil/sums.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

#ifdef HAVE_TARGET_CLONES
#undef VECTOR_BYTES
#undef SIZED
#undef TARGET
#define VECTOR_BYTES 32
#define SIZED(name) TYPED(avx2_##name)
#define TARGET __attribute__((target("avx2,fma")))
#define TEMPLATE "cpu/stencil/sums.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

#undef VECTOR_BYTES
#undef SIZED
#undef TARGET
#define VECTOR_BYTES 64
#define SIZED(name) TYPED(avx512_##name)
#define TARGET __attribute__((target("avx512f")))
#define TEMPLATE "cpu/stencil/sums.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"
#endif

void wf_cpu_stencil_sum(const stencil_order *order, const stencil_band *band)
{
    typedef void sum_function(const stencil_order *order, const stencil_band *band);
    static sum_function *const baseline[WF_DTYPE_LIMIT] = {FOR_REAL(sum), FOR_COMPLEX(sum)};
    sum_function *const *sums = baseline;
#ifdef HAVE_TARGET_CLONES
    static sum_function *const avx2[WF_DTYPE_LIMIT] = {FOR_REAL(avx2_sum), FOR_COMPLEX(avx2_sum)};
    static sum_function *const avx512[WF_DTYPE_LIMIT] = {FOR_REAL(avx512_sum),
                                                         FOR_COMPLEX(avx512_sum)};
    /* A patch of AVX-512 is two blocks, which a single line may not have. */
    if (band->lines == STENCIL_BAND && __builtin_cpu_supports("avx512f"))
        sums = avx512;
    else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        sums = avx2;
#endif
    sums[order->dtype](order, band);
}
