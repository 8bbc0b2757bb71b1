/* The tables of an fft_plan, whose formulas are in problem.h. */
#include <complex.h>
#include <stdlib.h>

#include "lib/fft/axis.h"

enum { WORK_A_ROOT = 256 };

static weft_status host_values(weft_context *ctx, int64_t count, double complex **values)
{
    return wf_host_scratch(ctx, count * (int64_t)sizeof **values, (void **)values);
}

/* A short filter is worked out in long double, which takes a third off the method's squared error.
 * A long one is left to the device, or the first call would take seconds. */
static weft_status fill_filter(weft_context *ctx, weft_dtype dtype, bool is_long,
                               double complex *hankel, fft_plan *plan)
{
    if (!is_long)
        TRY(wf_fft_precise_inverse(ctx, plan->core, hankel));
    TRY(wf_fft_table(ctx, dtype, plan->core, hankel, &plan->filter));
    const fft_job inverse = {.in = plan->filter,
                             .out = plan->filter,
                             .dtype = dtype,
                             .length = plan->core,
                             .conjugate_in = true,
                             .conjugate_out = true,
                             .scale = 1 / (double)plan->core};
    return is_long ? wf_fft_scrambled(ctx, &inverse, false) : WEFT_OK;
}

/* Lists the powers of `base` modulo a prime, and tells whether they reach every residue. */
static bool generates(int64_t base, int64_t prime, int32_t *powers)
{
    powers[0] = 1;
    for (int64_t j = 1; j < prime - 1; j++) {
        powers[j] = (int32_t)(powers[j - 1] * base % prime);
        if (powers[j] == 1)
            return false;
    }
    return true;
}

/* For a generator g, W^(g^j g^k) depends only on j + k. */
static weft_status fill_rader(weft_context *ctx, weft_dtype dtype, fft_plan *plan)
{
    int32_t *powers;
    double complex *hankel;
    TRY(wf_host_scratch(ctx, plan->core * (int64_t)sizeof *powers, (void **)&powers));
    TRY(host_values(ctx, plan->core, &hankel));
    int64_t generator = 2;
    while (!generates(generator, plan->points, powers))
        generator++;
    for (int64_t j = 0; j < plan->core; j++)
        hankel[j] = (double complex)wf_fft_root(powers[j], plan->points);
    TRY(wf_fft_index_table(ctx, plan->core, powers, &plan->powers));
    return fill_filter(ctx, dtype, false, hankel, plan);
}

/* In two steps, which stay within 64 bits for a modulus up to 2^41. */
static int64_t square_modulo(int64_t s, int64_t modulus)
{
    const int64_t base = 1 << 20;
    return (s * (s / base) % modulus * base + s * (s % base)) % modulus;
}

/* 2 j k = (j + k)^2 - j^2 - k^2, so h[s] = W(2n)^(s^2), and h[s + n] = (-1)^n h[s]. */
static weft_status fill_bluestein(weft_context *ctx, weft_dtype dtype, bool is_long, fft_plan *plan)
{
    int64_t n = plan->points;
    double complex *hankel, *chirp;
    TRY(host_values(ctx, plan->core, &hankel));
    TRY(host_values(ctx, n, &chirp));
#pragma omp parallel for num_threads(wf_threads(ctx, n *WORK_A_ROOT))
    for (int64_t s = 0; s < n; s++) {
        hankel[s] = (double complex)wf_fft_root(square_modulo(s, 2 * n), 2 * n);
        chirp[s] = conj(hankel[s]);
    }
    for (int64_t s = n; s < plan->core; s++)
        hankel[s] = s >= 2 * n - 1 ? 0 : n % 2 ? -hankel[s - n] : hankel[s - n];
    TRY(wf_fft_table(ctx, dtype, n, chirp, &plan->chirp));
    return fill_filter(ctx, dtype, is_long, hankel, plan);
}

static weft_status fill_untangling(weft_context *ctx, weft_dtype dtype, fft_plan *plan)
{
    double complex *roots;
    TRY(host_values(ctx, plan->points + 1, &roots));
    for (int64_t k = 0; k <= plan->points; k++)
        roots[k] = (double complex)wf_fft_root(k, 2 * plan->points);
    return wf_fft_table(ctx, dtype, plan->points + 1, roots, &plan->untangling);
}

typedef struct {
    int64_t dtype, points, halved;
    int64_t long_bins; /* that a long transform gives; or 0 */
} plan_key;

static weft_status fill_plan(weft_context *ctx, const void *wanted, void *object, int64_t *bytes)
{
    const plan_key *key = wanted;
    weft_dtype dtype = (weft_dtype)key->dtype;
    fft_plan *plan = object;
    plan->points = key->points;
    plan->halved = key->halved;
    if (key->long_bins) {
        plan->method = WF_FFT_BLUESTEIN;
        plan->core = wf_fft_bluestein_core(wf_divide_up(plan->points + key->long_bins, 2));
    } else {
        plan->method = wf_fft_method(plan->points, &plan->core);
    }
    if (plan->method == WF_FFT_RADER)
        TRY(fill_rader(ctx, dtype, plan));
    if (plan->method == WF_FFT_BLUESTEIN)
        TRY(fill_bluestein(ctx, dtype, key->long_bins > 0, plan));
    if (plan->halved)
        TRY(fill_untangling(ctx, dtype, plan));
    *bytes = wf_fft_bytes(&plan->filter) + wf_fft_bytes(&plan->chirp) +
             wf_fft_bytes(&plan->powers) + wf_fft_bytes(&plan->untangling);
    return WEFT_OK;
}

static void destroy_plan(weft_context *ctx, void *object)
{
    fft_plan *plan = object;
    wf_release(ctx, &plan->filter);
    wf_release(ctx, &plan->chirp);
    wf_release(ctx, &plan->powers);
    wf_release(ctx, &plan->untangling);
    free(plan);
}

static const fft_cached plans = {sizeof(plan_key), sizeof(fft_plan), fill_plan, destroy_plan};

weft_status wf_fft_plan(weft_context *ctx, weft_dtype dtype, int64_t points, bool halved,
                        const fft_plan **plan)
{
    return wf_fft_find(ctx, &plans, &(plan_key){dtype, points, halved, 0}, (const void **)plan);
}

weft_status wf_fft_long_plan(weft_context *ctx, weft_dtype dtype, int64_t points, int64_t bins,
                             const fft_plan **plan)
{
    return wf_fft_find(ctx, &plans, &(plan_key){dtype, points, false, bins}, (const void **)plan);
}
