/* weft_reduce. */
#include "lib/scan/reduce.h"

#include <math.h>

#include "lib/core/operand.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_reduce_options) == 136, "weft_reduce_options is part of the ABI");

static weft_dtype computing_dtype(int op, const weft_array *in, const weft_array *out)
{
    weft_dtype dtype = op <= WEFT_OP_MAX ? WF_PROMOTE(in, out) : (weft_dtype)in->dtype;
    if (op >= WEFT_OP_MEAN)
        return wf_float_dtype(op == WF_OP_ABS_ARGMAX ? dtype : WF_PROMOTE(in, out));
    return wf_arithmetic_dtype(op <= WEFT_OP_PRODUCT ? dtype : wf_bool_as_byte(dtype));
}

static weft_status reduce_nothing(weft_context *ctx, int op, const weft_array *out)
{
    if (op == WEFT_OP_MIN || op == WEFT_OP_MAX || wf_op_gives_index(op))
        return wf_refuse("a reduced axis is empty, and no elements have no minimum or maximum");
    if (wf_op_is_moment(op))
        return weft_copy(ctx, weft_real(NAN), *out);
    return weft_copy(ctx, weft_int(op == WEFT_OP_PRODUCT || op == WEFT_OP_ALL), *out);
}

/* Joins neighbours from `first` on that are contiguous, keeping the order of the elements. */
static void join_in_order(weft_array *a, int first)
{
    for (int axis = a->rank - 1; axis >= first; axis--)
        if (a->shape[axis] == 1) {
            wf_remove_axis(a, axis);
        } else if (axis + 1 < a->rank &&
                   a->strides[axis] == a->shape[axis + 1] * a->strides[axis + 1]) {
            a->shape[axis + 1] *= a->shape[axis];
            wf_remove_axis(a, axis);
        }
}

static void canonicalise(reduce_problem *p, unsigned axes)
{
    for (int axis = 0, rank = p->in.rank, moved = 0; axis < rank; axis++)
        if (axes >> axis & 1)
            wf_move_axis(&p->in, axis - moved++, rank - 1);
    p->kept = wf_merge_axes(2, (weft_array *[]){&p->in, &p->out}, 0, p->out.rank);
    if (wf_op_gives_index(p->op))
        join_in_order(&p->in, p->kept);
    else
        wf_merge_axes(1, (weft_array *[]){&p->in}, p->kept, p->in.rank);
    if (p->in.rank == p->kept)
        wf_insert_axis(&p->in, p->kept, 1, 1);
}

/* With no axis to reduce and none to spare for one of size 1, it goes a slice at a time. */
static weft_status dispatch(weft_context *ctx, reduce_problem p, unsigned axes)
{
    if (axes != 0 || p.in.rank < WEFT_MAX_RANK) {
        canonicalise(&p, axes);
        return wf_dispatch_reduce(ctx, &p);
    }
    int shortest = 0;
    for (int axis = 1; axis < p.in.rank; axis++)
        shortest = p.in.shape[axis] < p.in.shape[shortest] ? axis : shortest;
    for (int64_t i = 0; i < p.in.shape[shortest]; i++) {
        reduce_problem slice = p;
        slice.in = weft_index(p.in, shortest, i);
        slice.out = weft_index(p.out, shortest, i);
        TRY(dispatch(ctx, slice, 0));
    }
    return WEFT_OK;
}

static weft_status reduce_axes(weft_context *ctx, int op, double correction, weft_array in,
                               unsigned axes, weft_array out)
{
    reduce_problem p = {.in = in, .out = out, .op = op, .dtype = computing_dtype(op, &in, &out)};
    weft_dtype result = wf_reduced_dtype(op, p.dtype);
    TRY(wf_check_result(ctx, result, "out", &out));
    if (wf_size(&out) == 0)
        return WEFT_OK;
    if (wf_size(&in) == 0)
        return reduce_nothing(ctx, op, &out);
    int64_t length = wf_size(&in) / wf_size(&out);
    p.divisor = fmax((double)length - correction, 0);
    if (op == WEFT_OP_ANY || op == WEFT_OP_ALL)
        p.out.dtype = (int32_t)wf_bool_as_byte(out.dtype);
    TRY(wf_stage_output(ctx, &p.out, result, 0));
    TRY(wf_stage_input(ctx, &p.in, wf_is_constant(&in) ? p.dtype : wf_bool_as_byte(in.dtype),
                       &p.out, 0));
    return dispatch(ctx, p, axes);
}

weft_status wf_reduce(weft_context *ctx, int op, weft_array in, unsigned axes, weft_array out)
{
    return WF_CALL(ctx, reduce_axes(ctx, op, 0, in, axes, out));
}

/* Drops the axes that `out` keeps with size 1, and checks its shape. */
static weft_status read_shape(const weft_array *in, unsigned axes, weft_array *out)
{
    weft_array dropped = *in;
    weft_array kept = *in;
    for (int axis = in->rank - 1; axis >= 0; axis--)
        if (axes >> axis & 1) {
            wf_remove_axis(&dropped, axis);
            kept.shape[axis] = 1;
        }
    if (wf_same_shape(out, &dropped))
        return WEFT_OK;
    if (!wf_same_shape(out, &kept))
        return wf_refuse("in is %s and out is %s: with these axes, out must be %s or %s",
                         SHAPE_TEXT(in), SHAPE_TEXT(out), SHAPE_TEXT(&dropped), SHAPE_TEXT(&kept));
    for (int axis = in->rank - 1; axis >= 0; axis--)
        if (axes >> axis & 1)
            wf_remove_axis(out, axis);
    return WEFT_OK;
}

static weft_status reduce(weft_context *ctx, const weft_array *in, weft_array *out,
                          const weft_reduce_options *options)
{
    TRY(wf_check_input(ctx, "in", in));
    TRY(wf_check_output(ctx, "out", out));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->op < WEFT_OP_SUM || options->op > WEFT_OP_DEVIATION)
        return wf_refuse("options->op is %d, which is no weft_operator", options->op);
    if (!isfinite(options->correction) ||
        (options->correction != 0 && options->op < WEFT_OP_VARIANCE))
        return wf_refuse("options->correction is %g: it must be finite, and 0 except for a "
                         "variance or a deviation",
                         options->correction);
    int count = 0;
    int listed[WEFT_MAX_RANK];
    TRY(wf_read_axes("in", in, options->count, options->axes, &count, listed));
    unsigned axes = 0;
    for (int i = 0; i < count; i++)
        axes |= 1U << listed[i];
    TRY(read_shape(in, axes, out));
    return reduce_axes(ctx, options->op, options->correction, *in, axes, *out);
}

weft_status weft_reduce(weft_context *ctx, weft_array in, weft_array out,
                        const weft_reduce_options *options)
{
    static const weft_reduce_options defaults;
    return WF_CALL(ctx, reduce(ctx, &in, &out, options ? options : &defaults));
}
