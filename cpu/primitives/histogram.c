/* Histograms. Each thread but the first counts in bins of its own. */
#include "cpu/move/lines.h"

typedef struct {
    int64_t (*find_descent)(const void *edges, int64_t bins);
    void (*count)(const histogram_problem *p, int64_t first, int64_t count, int64_t *counts);
} binner;

#define TEMPLATE "cpu/primitives/histogram.inc"
#define DTYPES (REAL_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

static const binner *const binners[WF_DTYPE_LIMIT] = {FOR_REAL(&binner), FOR_INTEGER(&binner)};

enum { COUNTS_PER_CACHE_LINE = 8, ELEMENTS_PER_OWN_BIN = 16 };

WF_ACCEPTS_ALL(wf_cpu_histogram, histogram)

weft_status wf_cpu_histogram_run(weft_context *ctx, const histogram_problem *problem)
{
    const binner *typed = binners[problem->edges.dtype];
    int64_t size = problem->in.shape[0];
    int64_t bins = problem->counts.shape[0];
    int64_t descent = typed->find_descent(wf_data(&problem->edges), bins);
    if (descent > 0)
        report_number(&problem->report, descent);

    int team = wf_threads(ctx, 8 * size);
    int threads = (int)wf_min(team, 1 + size / bins / ELEMENTS_PER_OWN_BIN);
    int64_t pitch = wf_round_up(bins, COUNTS_PER_CACHE_LINE);
    int64_t bytes = (threads - 1) * pitch * (int64_t)sizeof(int64_t);
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, bytes, &memory));
    int64_t *own = memset(memory, 0, (size_t)bytes);
    int64_t *counts = wf_data(&problem->counts);
#pragma omp parallel for num_threads(team) if (threads > 1)
    for (int part = 0; part < threads; part++) {
        int64_t end = part_start(size, threads, part + 1);
        for (int64_t at = part_start(size, threads, part); at < end; at += LONGEST_PIECE)
            typed->count(problem, at, wf_min(end - at, LONGEST_PIECE),
                         part > 0 ? own + (part - 1) * pitch : counts);
    }
    for (int part = 1; part < threads; part++)
        for (int64_t bin = 0; bin < bins; bin++)
            counts[bin] += own[(part - 1) * pitch + bin];
    return WEFT_OK;
}
