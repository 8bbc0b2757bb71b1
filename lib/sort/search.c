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

/* Whether a float dtype may not hold the integers of `a`. */
static bool rounds_integers(weft_dtype dtype, const weft_array *a)
{
    if (wf_is_integer(dtype) || !wf_is_integer(a->dtype) || weft_dtype_size(a->dtype) < 8)
        return false;
    if (!wf_is_constant(a))
        return true;
    weft_array rounded = *a;
    wf_cast_constant(&rounded, dtype);
    wf_cast_constant(&rounded, (weft_dtype)a->dtype);
    int64_t value = *(const int64_t *)wf_data(a);
    return *(const int64_t *)wf_data(&rounded) != value || value == INT64_MAX;
}

static weft_dtype widest_of_kind(weft_dtype dtype)
{
    return !wf_is_integer(dtype) ? WEFT_F64 : dtype == WEFT_U64 ? WEFT_U64 : WEFT_I64;
}

static weft_status search(weft_context *ctx, search_problem *p, const weft_search_options *options)
{
    int axis = -1;
    TRY(wf_check_real(ctx, "sorted", &p->rows));
    TRY(wf_check_real(ctx, "values", &p->values));
    TRY(wf_read_axis("sorted", &p->rows, &axis));
    p->length = p->rows.shape[axis];
    TRY(wf_check_counter(ctx, "out", &p->out, p->length));
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_broadcast_like("values", &p->values, "out", &p->out));
    weft_array probe = p->rows;
    TRY(first_keys(&probe, &p->out));
    weft_dtype dtype = wf_comparing_dtype(&p->rows, &p->values), of_values = dtype;
    if (rounds_integers(dtype, &p->rows) || rounds_integers(dtype, &p->values)) {
        dtype = widest_of_kind(p->rows.dtype);
        of_values = widest_of_kind(p->values.dtype);
    }
    TRY(wf_check_result(ctx, dtype, "out", &p->out));
    TRY(wf_check_result(ctx, of_values, "out", &p->out));
    if (wf_size(&p->out) == 0 || p->length == 0)
        return weft_copy(ctx, weft_int(0), p->out);

    TRY(wf_stage_output(ctx, &p->out, WEFT_I64, 0));
    TRY(wf_stage_input(ctx, &p->rows, dtype, &p->out, 0));
    TRY(wf_stage_input(ctx, &p->values, of_values, &p->out, WF_TAKES_IN_PLACE));
    p->stride = p->rows.strides[axis];
    TRY(first_keys(&p->rows, &p->out));
    wf_merge_axes(3, (weft_array *[]){&p->out, &p->values, &p->rows}, 0, p->out.rank);
    p->order = wf_ordering_of(dtype, options->descending);
    p->descending = options->descending;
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
