/* A 7-point Laplacian as an nd kernel, against weft_stencil. */
#include <stdio.h>

#include "bench/harness.h"

typedef struct {
    bench *b;
    char source[512];
    weft_array weights, in, out;
    weft_stencil_options options;
} job;

static void run_nd(void *argument)
{
    const job *j = argument;
    weft_arg args[] = {WEFT_IN("u", j->in), WEFT_IN("out", j->out), WEFT_IN("star", j->weights)};
    must(weft_nd(j->b->ctx, j->source, 3, args, NULL));
}

static void run_stencil(void *argument)
{
    const job *j = argument;
    must(weft_stencil(j->b->ctx, j->weights, j->in, j->out, &j->options));
}

static void wait_for(void *argument)
{
    must(weft_sync(argument));
}

static void measure(bench *b, weft_dtype dtype, int64_t n, const char *rule, weft_boundary boundary)
{
    n = b->small ? n / 4 : n;
    if (!case_begin(b, "nd 7-point %s %d^3 %s", weft_dtype_name(dtype), (int)n, rule))
        return;
    static const float star[3][3][3] = {
        {{0}, {0, 1, 0}}, {{0, 1, 0}, {1, -6, 1}, {0, 1, 0}}, {{0}, {0, 1, 0}}};
    job j = {b, .weights = weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3, 3)),
             .in = case_random(b, dtype, WEFT_SHAPE(n, n, n)),
             .out = case_array(b, dtype, WEFT_SHAPE(n, n, n)),
             .options.boundary = {boundary, boundary, boundary}};
    snprintf(j.source, sizeof j.source,
             "(<real>[z,y,x] out = 0) << [z,y,x] << (<real>[z,y,x] u):\n"
             "    u: %s\n"
             "{\n"
             "    for (tap in star(u))\n"
             "        out(z,y,x) += tap.weight * u(tap.z, tap.y, tap.x);\n"
             "}",
             rule);
    double seconds = time_weft(b, run_nd, NULL, &j);
    weft_array planes = weft_slice(j.out, 0, 0, WEFT_END, (n - 1) / 2);
    const void *values = case_download(b, planes);
    report(b, seconds, "weft_stencil", median_seconds(run_stencil, &j, wait_for, b->ctx));
    report_bandwidth(b, seconds, 2.0 * (double)(weft_size(j.in) * weft_dtype_size(dtype)));
    report_error(b, "against weft_stencil",
                 relative_error(values, case_download(b, planes), dtype, weft_size(planes)),
                 dtype == WEFT_F32 ? 5e-7 : 1e-15);
    case_end(b);
}

void run_benchmarks(bench *b)
{
    for (weft_dtype dtype = WEFT_F32; dtype <= WEFT_F64; dtype++) {
        measure(b, dtype, 512, "wrapped", WEFT_BOUNDARY_WRAP);
        measure(b, dtype, 512, "clamped", WEFT_BOUNDARY_CLAMP);
        measure(b, dtype, 512, "fixed", WEFT_BOUNDARY_CONSTANT);
        measure(b, dtype, 512, "reflected", WEFT_BOUNDARY_REFLECT);
        measure(b, dtype, 501, "wrapped", WEFT_BOUNDARY_WRAP);
    }
}
