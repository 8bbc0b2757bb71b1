/* The cost of a small call in a loop, against a bare launch. A loop either repeats one call, or
 * takes its output from more arrays in turn than a context remembers calls. */
#include "bench/harness.h"

enum { SIDE = 32, OUTPUTS = 100, ROUNDS = 9 };

typedef struct {
    weft_context *ctx;
    weft_array in, field, outputs[OUTPUTS];
    int turn, turns;
} job;

static weft_array next_output(job *j)
{
    j->turn = j->turn + 1 < j->turns ? j->turn + 1 : 0;
    return j->outputs[j->turn];
}

static void run_copy(void *argument)
{
    job *j = argument;
    must(weft_copy(j->ctx, j->in, next_output(j)));
}

static void run_axpy(void *argument)
{
    job *j = argument;
    must(weft_axpy(j->ctx, weft_real(0.5), j->in, next_output(j), NULL));
}

static void run_scan(void *argument)
{
    job *j = argument;
    must(weft_scan(j->ctx, j->in, -1, next_output(j), NULL));
}

static void run_gemm(void *argument)
{
    job *j = argument;
    must(weft_gemm(j->ctx, weft_real(1), j->in, j->in, weft_real(0), next_output(j), NULL));
}

static void run_stencil(void *argument)
{
    static const float weights[3][3] = {{0, 1, 0}, {1, -4, 1}, {0, 1, 0}};
    job *j = argument;
    must(weft_stencil(j->ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(3, 3)), j->in,
                      next_output(j), NULL));
}

static float star[9][9];

static void run_wave(void *argument)
{
    job *j = argument;
    weft_array self = weft_real(2), keep = weft_real(-1);
    must(weft_stencil(j->ctx, weft_host(star, WEFT_F32, WEFT_SHAPE(9, 9)), j->in, next_output(j),
                      &(weft_stencil_options){.scale = &j->field, .self = &self, .keep = &keep}));
}

/* The host's speed drifts by a third from one moment to the next, so the two take turns. */
static void measure(bench *b, const char *name, bench_call *run, int turns)
{
    if (!case_begin(b, "%s of 32x32 f32, %s", name, turns > 1 ? "changing" : "repeated"))
        return;
    weft_shape shape = WEFT_SHAPE(SIDE, SIDE);
    job j = {b->ctx, case_random(b, WEFT_F32, shape), case_random(b, WEFT_F32, shape),
             .turns = turns};
    weft_array outputs = case_random(b, WEFT_F32, WEFT_SHAPE(turns, SIDE, SIDE));
    for (int i = 0; i < turns; i++)
        j.outputs[i] = weft_index(outputs, 0, i);
    double ours[ROUNDS], bare[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        bare[i] = time_plain_copy(b, 4096);
        ours[i] = time_weft(b, run, NULL, &j);
    }
    report(b, median_of(ours, ROUNDS), "bare launch", median_of(bare, ROUNDS));
    case_end(b);
}

void run_benchmarks(bench *b)
{
    must(weft_laplacian_weights(b->ctx, NULL, weft_host(star, WEFT_F32, WEFT_SHAPE(9, 9))));
    for (int turns = 1; turns <= OUTPUTS; turns += OUTPUTS - 1) {
        measure(b, "copy", run_copy, turns);
        measure(b, "axpy", run_axpy, turns);
        measure(b, "scan", run_scan, turns);
        measure(b, "gemm", run_gemm, turns);
        measure(b, "5-point stencil", run_stencil, turns);
        measure(b, "2-D wave step", run_wave, turns);
    }
}
