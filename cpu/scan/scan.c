/* Scans on the host. The work is cut into strips: one row, or where another axis is the fastest,
 * up to STRIP neighbouring columns that advance together. */
#include "cpu/scan/operator.h"

enum { STRIP = 128, BLOCK = 1 << 10, CHUNK = 1 << 17, AHEAD = 256 };
enum { IN, OUT, HEADS, ARRAYS };

typedef struct {
    int64_t at[ARRAYS], down[ARRAYS], across[ARRAYS];
    int width;
} strip;

WF_INLINE int64_t place(const strip *s, int array, int64_t row, int column)
{
    return row * s->down[array] + column * s->across[array];
}

typedef struct {
    void (*alone)(const scan_problem *p, const strip *s, int64_t chunks);
    void (*together)(const scan_problem *p, const strip *s, int64_t chunks, int threads,
                     void *scratch);
} scanner;

#define TEMPLATE "cpu/scan/scan.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES | INTEGER_DTYPES)
#include "lib/each_dtype.h"

static const scanner *const scanners[WF_DTYPE_LIMIT] = {FOR_REAL(&scanner), FOR_COMPLEX(&scanner),
                                                        FOR_INTEGER(&scanner)};

static strip strip_at(const scan_problem *p, int64_t columns, int64_t number)
{
    const weft_array *arrays[] = {&p->in, &p->out, &p->heads};
    int last = p->out.rank - 1;
    int64_t across = wf_divide_up(columns, STRIP);
    int64_t column = number % across * STRIP;
    strip s = {.width = (int)wf_min(STRIP, columns - column)};
    for (int i = 0; i < ARRAYS && wf_present(arrays[i]); i++) {
        s.at[i] = wf_offset_at(arrays[i], 0, last, number / across * columns + column);
        s.down[i] = arrays[i]->strides[last];
        s.across[i] = columns > 1 ? arrays[i]->strides[last - 1] : 0;
    }
    return s;
}

WF_ACCEPTS_ALL(wf_cpu_scan, scan)

weft_status wf_cpu_scan_run(weft_context *ctx, const scan_problem *problem)
{
    const weft_array *out = &problem->out;
    const scanner *scan = scanners[out->dtype];
    int last = out->rank - 1;
    int64_t columns = wf_fastest_axis(out) == last ? 1 : out->shape[last - 1];
    int64_t strips = wf_size(out) / (columns * out->shape[last]) * wf_divide_up(columns, STRIP);
    int64_t chunks = wf_divide_up(out->shape[last], CHUNK);
    int threads = wf_threads(ctx, wf_size(out) * 4);

    /* Sharing a strip takes two passes over it. */
    if (wf_min(threads, chunks) <= 2 * strips) {
#pragma omp parallel for num_threads(threads) if (threads > 1)
        for (int64_t i = 0; i < strips; i++) {
            strip s = strip_at(problem, columns, i);
            scan->alone(problem, &s, chunks);
        }
        return WEFT_OK;
    }
    void *scratch = NULL;
    TRY(wf_host_scratch(ctx, chunks * STRIP * (weft_dtype_size(out->dtype) + 1), &scratch));
    for (int64_t i = 0; i < strips; i++) {
        strip s = strip_at(problem, columns, i);
        scan->together(problem, &s, chunks, threads, scratch);
    }
    return WEFT_OK;
}
