/* weft_search. */
#include <weft/sort.h>

#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_search_options) == 72, "weft_search_options is part of the ABI");

/* The first key of the row in which each element of `out` is sought. */
static weft_status first_keys(weft_array *sorted, const weft_array *out)
{
    sorted->shape[sorted->rank - 1] = 1;
    if (sorted->rank == 1)
        sorted->rank = 0;
    return wf_broadcast_like("sorted, with its last axis as 1,", sorted, "out", out);
}

static weft_status search(weft_context *ctx, search_problem *p, const weft_search_options *options)
{
    int axis = -1;
    TRY(wf_check_real(ctx, "sorted", &p->rows));
    TRY(wf_check_real(ctx, "values", &p->values));
    TRY(wf_check_axis("sorted", &p->rows, &axis));
    p->length = p->rows.shape[axis];
    TRY(wf_check_counter(ctx, "out", &p->out, p->length));
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_broadcast_like("values", &p->values, "out", &p->out));
    weft_array trial = p->rows;
    TRY(first_keys(&trial, &p->out));
    weft_dtype dtype = wf_comparing_dtype(&p->rows, &p->values);
    TRY(wf_check_result(ctx, dtype, "out", &p->out));
    if (wf_size(&p->out) == 0 || p->length == 0)
        return weft_copy(ctx, weft_int(0), p->out);

    TRY(wf_stage_output(ctx, &p->out, WEFT_I64, 0));
    TRY(wf_stage_input(ctx, &p->rows, dtype, &p->out, 0));
    TRY(wf_stage_input(ctx, &p->values, dtype, &p->out, WF_TAKES_IN_PLACE));
    p->stride = p->rows.strides[axis];
    TRY(first_keys(&p->rows, &p->out));
    wf_merge_axes(3, (weft_array *[]){&p->out, &p->values, &p->rows}, 0, p->out.rank);
    p->order = wf_ordering_of(dtype, options->descending);
    p->upper = options->right;
    return wf_dispatch_search(ctx, p);
}

weft_status weft_search(weft_context *ctx, weft_array sorted, weft_array values, weft_array out,
                        const weft_search_options *options)
{
    static const weft_search_options defaults;
    search_problem p = {.rows = sorted, .values = values, .out = out};
    return WF_CALL(ctx, search(ctx, &p, options ? options : &defaults));
}
