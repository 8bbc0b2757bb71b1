#include <string.h>

#include "cl/linalg/stack.h"

enum { ITEMS = 256, PACK_BYTES = 16, ARRAYS = 6, WORTH_PACKS = 1 << 16 };

WF_ACCEPTS_ALL(wf_cl_elementwise, elementwise)

/* The last axis counts runs of `width`. */
static weft_status launch_runs(weft_context *ctx, const elementwise_problem *p, int width)
{
    const weft_array *arrays[ARRAYS] = {&p->y, &p->x, &p->p, &p->q, &p->r, &p->s};
    wf_variant variant;
    wf_variant_of(&variant, "cl/linalg/elementwise.cl", p->y.dtype);
    wf_define(&variant, "FORMULA", p->formula);
    wf_define(&variant, "ITEMS", ITEMS);
    wf_define(&variant, "WIDTH", width);
    wf_define(&variant, "RANK", p->y.rank);
    wf_launch launch;
    TRY(wf_prepare(ctx, &variant, "elementwise", &launch));
    wf_pass_index_map(&launch, ARRAYS, arrays, 0, p->y.rank);

    /* One argument, as a driver's time for a launch grows with their number. */
    union {
        int64_t offset;
        wf_value constant;
    } operands[ARRAYS] = {0};
    for (int i = 0; i < ARRAYS; i++) {
        bool stored = wf_has(arrays[i], WF_IN_BUFFER);
        wf_pass_buffer(&launch, arrays[i]);
        if (stored)
            operands[i].offset = wf_offset(arrays[i]);
        else if (wf_is_constant(arrays[i]))
            memcpy(&operands[i].constant, wf_data(arrays[i]), sizeof(wf_value));
    }
    wf_pass_bytes(&launch, operands, sizeof operands);
    wf_pass_long(&launch, wf_size(&p->y));
    return wf_run(&launch, wf_divide_up(wf_size(&p->y), ITEMS), ITEMS);
}

static weft_status launch_columns(weft_context *ctx, elementwise_problem p, int64_t start,
                                  int64_t stop, int width)
{
    weft_array *arrays[ARRAYS] = {&p.y, &p.x, &p.p, &p.q, &p.r, &p.s};
    int last = p.y.rank - 1;
    for (int i = 0; i < ARRAYS; i++) {
        wf_shift(arrays[i], start * arrays[i]->strides[last]);
        arrays[i]->shape[last] = (stop - start) / width;
        arrays[i]->strides[last] *= width;
    }
    return start < stop ? launch_runs(ctx, &p, width) : WEFT_OK;
}

weft_status wf_cl_elementwise_run(weft_context *ctx, const elementwise_problem *problem)
{
    const elementwise_problem *p = problem;
    int last = p->y.rank - 1;
    bool packs =
        wf_size(&p->y) >= WORTH_PACKS && wf_packs_align(&p->y, last) &&
        (!wf_has(&p->x, WF_IN_BUFFER) || wf_packs_align(&p->x, last)) &&
        !(p->p.strides[last] | p->q.strides[last] | p->r.strides[last] | p->s.strides[last]);
    if (!packs)
        return launch_runs(ctx, p, 1);
    int width = PACK_BYTES / (int)weft_dtype_size(p->y.dtype);
    int64_t length = p->y.shape[last];
    int64_t whole = length - length % width;
    TRY(launch_columns(ctx, *p, 0, whole, width));
    return launch_columns(ctx, *p, whole, length, 1);
}
