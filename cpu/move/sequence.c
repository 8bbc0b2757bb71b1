/* Evenly spaced numbers, computed a block at a time in I64 or F64 and then converted. */
#include <math.h>

#include "cpu/move/element.h"

enum { BLOCK = 512 };

typedef union {
    uint64_t integers[BLOCK];
    double reals[BLOCK];
} block;

static void fill(const sequence_problem *p, int64_t first, int64_t count, block *b)
{
    wf_value start, other;
    memcpy(&start, wf_data(&p->start), sizeof(double));
    memcpy(&other, wf_data(&p->other), sizeof(double));
    if (p->start.dtype == WEFT_I64) {
        for (int64_t i = 0; i < count; i++)
            b->integers[i] = start.u64 + (uint64_t)(first + i) * other.u64;
        return;
    }
    /* Scaling changes no bit, but keeps the span from overflowing and the step from vanishing. */
    double size = fmax(fabs(start.f64), fabs(other.f64));
    double scale = size < 0x1p-60 ? 0x1p100 : size > 0x1p60 ? 0.25 : 1, back = 1 / scale;
    double origin = start.f64 * scale, last = other.f64 * scale;
    double step = p->steps > 0 ? (last - origin) / (double)p->steps : last;
    bool floors = p->steps > 0 && wf_is_integer(p->out.dtype);
    for (int64_t i = first; i < first + count; i++) {
        double distance = (double)i * step;
        double x = i == 0 ? start.f64 : i == p->steps ? other.f64 : (distance + origin) * back;
        b->reals[i - first] = floors ? floor(x) : x;
    }
}

WF_ACCEPTS_ALL(wf_cpu_sequence, sequence)

weft_status wf_cpu_sequence_run(weft_context *ctx, const sequence_problem *problem)
{
    const weft_array *out = &problem->out;
    int64_t size = out->shape[0];
    int threads = wf_threads(ctx, 8 * size);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t first = 0; first < size; first += BLOCK) {
        block b;
        int64_t count = wf_min(BLOCK, size - first);
        fill(problem, first, count, &b);
        wf_convert(&b, problem->start.dtype, 1, false,
                   bytes_of(out) + first * weft_dtype_size(out->dtype), out->dtype, 1, count);
    }
    return WEFT_OK;
}
