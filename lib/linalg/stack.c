#include "lib/linalg/stack.h"

#include <weft/move.h>

#include "lib/core/recording.h"
#include "lib/scan/reduce.h"

weft_status wf_scratch_stack(weft_context *ctx, const weft_array *like, weft_dtype dtype,
                             int64_t rows, int64_t columns, weft_array *out)
{
    int64_t pitch = columns > 2 ? wf_round_up(columns, 16 / weft_dtype_size(dtype)) : columns;
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(like->shape[0], rows, pitch), out));
    out->shape[2] = columns;
    return WEFT_OK;
}

weft_status wf_clone(weft_context *ctx, const weft_array *a, weft_array *out)
{
    TRY(wf_scratch_stack(ctx, a, a->dtype, wf_rows_of(a), wf_columns_of(a), out));
    return weft_copy(ctx, *a, *out);
}

static weft_status apply(weft_context *ctx, elementwise_problem *p)
{
    weft_array *arrays[] = {&p->y, &p->x, &p->p, &p->q, &p->r, &p->s};
    bool writes_x = wf_formula_writes_x(p->formula);
    for (int i = 1 + writes_x; i < WF_COUNT(arrays); i++) {
        if (!wf_present(arrays[i]))
            continue;
        unsigned flags = WF_TAKES_CONSTANT | WF_TAKES_IN_PLACE;
        TRY(wf_broadcast_like("a coefficient", arrays[i], "the output", &p->y));
        TRY(wf_stage_input(ctx, arrays[i], p->y.dtype, &p->y, flags));
        if (writes_x)
            TRY(wf_stage_input(ctx, arrays[i], p->y.dtype, &p->x, flags));
    }
    if (wf_merge_axes(WF_COUNT(arrays), arrays, 0, p->y.rank) == 0)
        for (int i = 0; i < WF_COUNT(arrays); i++)
            wf_insert_axis(arrays[i], 0, 1, 0);
    return wf_dispatch_elementwise(ctx, p);
}

weft_status wf_apply(weft_context *ctx, elementwise_problem *problem)
{
    return wf_size(&problem->y) == 0 ? WEFT_OK : WF_CALL(ctx, apply(ctx, problem));
}

weft_status wf_run_routine(weft_context *ctx, const routine_problem *problem)
{
    return problem->parts == 0 ? WEFT_OK : wf_dispatch_routine(ctx, problem);
}

void wf_keep_routine(wf_recording *recording, void *problem)
{
#define WRITTEN(name, matrices, integers, written) written,
    static const int written[WF_ROUTINE_COUNT] = {WF_ROUTINES(WRITTEN)};
    routine_problem *p = problem;
    for (int i = 1; i < written[p->routine]; i++)
        wf_keep_array(recording, &p->stacks[i], true, true);
}

weft_status wf_number_rows(weft_context *ctx, weft_array vectors)
{
    weft_array numbers;
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(wf_rows_of(&vectors), 1), &numbers));
    TRY(weft_arange(ctx, weft_int(0), weft_int(1), numbers, NULL));
    return weft_copy(ctx, numbers, vectors);
}

weft_status wf_count_over(weft_context *ctx, const weft_array *values, double rcond,
                          const weft_array *count)
{
    weft_array cut, counts;
    TRY(wf_scratch_stack(ctx, values, values->dtype, wf_rows_of(values), 1, &cut));
    TRY(wf_scratch_stack(ctx, values, WEFT_U8, wf_rows_of(values), 1, &counts));
    TRY(WF_APPLY(ctx, WF_CUT_QUOTIENT, .x = *values, .y = cut, .p = *values,
                 .q = wf_some_rows(values, 0, 1), .r = weft_real(rcond)));
    TRY(wf_reduce(ctx, WEFT_OP_ANY, cut, 0, counts));
    return wf_reduce(ctx, WEFT_OP_SUM, counts, 1U << 1, weft_index(*count, 1, 0));
}

weft_status wf_divide_by_norm(weft_context *ctx, const weft_array *a, double otherwise,
                              const weft_array *scale)
{
    TRY(wf_reduce(ctx, WF_OP_NORM, *a, 3U << 1, weft_index(weft_index(*scale, 1, 0), 1, 0)));
    TRY(WF_APPLY(ctx, WF_POWER_OF_TWO, .x = *scale, .y = *scale, .p = weft_real(otherwise)));
    return WF_APPLY(ctx, WF_QUOTIENT, .x = *a, .y = *a, .p = *scale);
}

weft_status wf_expand(weft_context *ctx, weft_array src, wf_band band, weft_array dst)
{
    if (wf_size(&dst) == 0)
        return WEFT_OK;
    return wf_dispatch_expand(ctx, &(expand_problem){src, dst, band});
}

weft_status wf_set_identity(weft_context *ctx, const weft_array *a)
{
    return wf_expand(ctx, *a, (wf_band){.unit = true}, *a);
}
