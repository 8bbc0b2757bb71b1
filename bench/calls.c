/* The cost of a small call in a loop, whose output changes, against a bare launch; and that of a
 * small kernel in a program. */
#include "bench/harness.h"

enum { SIDE = 32, OUTPUTS = 100, ROUNDS = 9 };

typedef struct {
    weft_context *ctx;
    weft_array in, field, outputs[OUTPUTS];
    int turn;
    weft_program *program;
} job;

static weft_array next_output(job *j)
{
    j->turn = (j->turn + 1) % OUTPUTS;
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

/* Each stencil reads what the one before wrote, and none can fuse. */
static void run_chain(void *argument)
{
    static const float weights[] = {0.25F, 0.5F, 0.25F};
    job *j = argument;
    if (!j->program) {
        must(weft_record(j->ctx));
        for (int i = 0; i < OUTPUTS; i++) {
            weft_array in = j->outputs[j->turn];
            must(weft_stencil(j->ctx, weft_host_const(weights, WEFT_F32, WEFT_SHAPE(3)), in,
                              next_output(j), NULL));
        }
        must(weft_record_end(j->ctx, &j->program));
    }
    must(weft_run(j->ctx, j->program, 1, NULL));
}

/* The host's speed drifts by a third from one moment to the next, so the two take turns. */
static void measure(bench *b, const char *name, bench_call *run, int kernels)
{
    if (!case_begin(b, "%s of 32x32 f32", name))
        return;
    weft_shape shape = WEFT_SHAPE(SIDE, SIDE);
    job j = {b->ctx, case_random(b, WEFT_F32, shape), case_random(b, WEFT_F32, shape),
             .program = NULL};
    weft_array outputs = case_random(b, WEFT_F32, WEFT_SHAPE(OUTPUTS, SIDE, SIDE));
    for (int i = 0; i < OUTPUTS; i++)
        j.outputs[i] = weft_index(outputs, 0, i);
    double ours[ROUNDS], bare[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        bare[i] = time_plain_copy(b, 4096);
        ours[i] = time_weft(b, run, NULL, &j) / kernels;
    }
    report(b, median_of(ours, ROUNDS), "bare launch", median_of(bare, ROUNDS));
    must(weft_program_free(b->ctx, j.program));
    case_end(b);
}

void run_benchmarks(bench *b)
{
    must(weft_laplacian_weights(b->ctx, NULL, weft_host(star, WEFT_F32, WEFT_SHAPE(9, 9))));
    measure(b, "copy", run_copy, 1);
    measure(b, "axpy", run_axpy, 1);
    measure(b, "scan", run_scan, 1);
    measure(b, "gemm", run_gemm, 1);
    measure(b, "5-point stencil", run_stencil, 1);
    measure(b, "2-D wave step", run_wave, 1);
    measure(b, "a kernel in a chain of 100", run_chain, OUTPUTS);
}
