/* weft_stencil: its checks and staging. */
#include "lib/stencil/stencil.h"

#include <string.h>

_Static_assert(sizeof(weft_stencil_options) == 232, "the layout is part of the ABI");
_Static_assert(offsetof(weft_stencil_options, outside) == 128, "the layout is part of the ABI");
_Static_assert(offsetof(weft_stencil_options, steps) == 184, "the layout is part of the ABI");

/* Sets all that is read of an absent operand. Zeroing them whole would slow a small call. */
static void leave_out(weft_array *a)
{
    a->opaque[WF_KIND] = 0;
    a->dtype = a->rank = 0;
    memset(a->strides, 0, STENCIL_RANK * sizeof *a->strides);
}

static weft_status read_axes(const weft_stencil_options *options, stencil_problem *problem)
{
    const weft_array *weights = &problem->weights;
    if (weights->rank < 1 || weights->rank > 3)
        return wf_refuse("weights is %s: it must have 1 to 3 axes", SHAPE_TEXT(weights));
    if (wf_size(weights) == 0 || wf_size(weights) > INT32_MAX / 2)
        return wf_refuse("weights is %s: it must have 1 to 2^30 elements", SHAPE_TEXT(weights));
    for (int axis = 0; axis < weights->rank; axis++) {
        int span = (int)weights->shape[axis];
        int boundary = options->boundary[axis], origin = options->origin[axis];
        if (boundary < WEFT_BOUNDARY_CONSTANT || boundary > WEFT_BOUNDARY_PADDED)
            return wf_refuse("boundary[%d] is %d, which is no weft_boundary", axis, boundary);
        if (origin < -(span / 2) || origin > (span - 1) / 2)
            return wf_refuse("origin[%d] is %d and weights is %s: it must be from %d to %d", axis,
                             origin, SHAPE_TEXT(weights), -(span / 2), (span - 1) / 2);
        if (boundary == WEFT_BOUNDARY_PADDED && options->steps > 1)
            return wf_refuse("boundary[%d] is PADDED and steps is %d: a halo lasts for one step",
                             axis, options->steps);
        problem->span[axis] = span;
        problem->centre[axis] = span / 2 + origin;
        problem->boundary[axis] = boundary;
    }
    return WEFT_OK;
}

static int64_t halo(const stencil_problem *problem, int axis)
{
    return problem->boundary[axis] == WEFT_BOUNDARY_PADDED ? problem->span[axis] - 1 : 0;
}

/* Matches in to out on the stencil's axes, and broadcasts it over the batch. */
static weft_status read_grids(stencil_problem *problem)
{
    weft_array *in = &problem->in;
    const weft_array *out = &problem->out;
    int axes = problem->weights.rank;
    if (in->rank < axes || out->rank < axes)
        return wf_refuse("weights is %s, in is %s and out is %s: both need at least weights' axes",
                         SHAPE_TEXT(&problem->weights), SHAPE_TEXT(in), SHAPE_TEXT(out));
    bool has_halo = false;
    for (int axis = 0; axis < axes; axis++)
        has_halo = has_halo || halo(problem, axis);
    if (!has_halo && wf_same_shape(in, out))
        return WEFT_OK;
    weft_shape shape = weft_shape_of(*out);
    for (int axis = 0; axis < axes; axis++) {
        int64_t given = in->shape[in->rank - axes + axis];
        int64_t *wanted = &shape.dims[out->rank - axes + axis];
        if (given - halo(problem, axis) != *wanted)
            return wf_refuse(
                "in is %s and out is %s: on axis %d of weights, in must be %lld long%s",
                SHAPE_TEXT(in), SHAPE_TEXT(out), axis,
                (long long)((uint64_t)*wanted + (uint64_t)halo(problem, axis)),
                halo(problem, axis) ? ", with its halo" : "");
        *wanted = given;
    }
    return wf_broadcast("in", in, "out", shape);
}

/* Leaves `term` absent where the caller gave none, or the constant `neutral`. */
static weft_status read_term(weft_context *ctx, const char *name, const weft_array *given,
                             double neutral, const weft_array *out, weft_array *term)
{
    if (!given)
        return WEFT_OK;
    *term = *given;
    TRY(wf_check_input(ctx, name, term));
    if (term->rank > 0 && term->rank <= out->rank && wf_size(term) == 1)
        term->rank = 0;
    if (term->rank == 0 && wf_has(term, WF_ON_HOST))
        TRY(wf_read_scalar(ctx, name, term));
    if (wf_constant_equals(term, neutral)) {
        leave_out(term);
        return WEFT_OK;
    }
    return wf_broadcast_like(name, term, "out", out);
}

static weft_status read_terms(weft_context *ctx, const weft_stencil_options *options,
                              stencil_problem *problem)
{
    const weft_array *out = &problem->out;
    TRY(read_term(ctx, "outside", options->outside, 0, out, &problem->outside));
    TRY(read_term(ctx, "scale", options->scale, 1, out, &problem->scale));
    TRY(read_term(ctx, "self", options->self, 0, out, &problem->self));
    TRY(read_term(ctx, "keep", options->keep, 0, out, &problem->keep));
    TRY(read_term(ctx, "source", options->source, 0, out, &problem->source));
    if (options->per_point) {
        TRY(wf_check_input(ctx, "per_point", options->per_point));
        problem->per_point = *options->per_point;
    }
    return WEFT_OK;
}

static weft_status check_per_point(const stencil_problem *problem)
{
    weft_array field = problem->per_point;
    if (field.rank < 1 || field.shape[0] != problem->tap_count)
        return wf_refuse("per_point is %s: its first axis must count the %d weights that are not 0",
                         SHAPE_TEXT(&field), problem->tap_count);
    wf_remove_axis(&field, 0);
    return wf_broadcast("per_point[k]", &field, "out", weft_shape_of(problem->out));
}

static weft_status check_penultimate(weft_context *ctx, const weft_array *penultimate,
                                     const weft_array *out, weft_dtype dtype)
{
    TRY(wf_check_output(ctx, "penultimate", penultimate));
    TRY(wf_check_same_shape("penultimate", penultimate, "out", out));
    if (wf_overlap(penultimate, out))
        return wf_refuse("penultimate overlaps out");
    return wf_check_result(ctx, dtype, "penultimate", penultimate);
}

static weft_status stage_per_point(weft_context *ctx, stencil_problem *problem, weft_dtype dtype)
{
    weft_array *fields = &problem->per_point;
    if (problem->tap_count == 0)
        *fields = (weft_array){0};
    if (!wf_present(fields))
        return WEFT_OK;
    TRY(wf_stage_input(ctx, fields, dtype, &problem->out, 0));
    problem->per_point_stride = fields->strides[0];
    wf_remove_axis(fields, 0);
    return wf_broadcast("per_point[k]", fields, "out", weft_shape_of(problem->out));
}

static weft_status stage(weft_context *ctx, stencil_problem *problem, weft_dtype dtype, int steps)
{
    weft_array *in = &problem->in, *out = &problem->out;
    bool reads_old = wf_present(&problem->keep);
    TRY(wf_stage_output(ctx, out, dtype, reads_old ? WF_READS_OUTPUT : 0));
    if (reads_old)
        problem->old = *out;

    TRY(wf_stage_input(ctx, in, dtype, out, 0));
    for (int axis = 0; axis < problem->weights.rank; axis++) {
        int of_in = in->rank - problem->weights.rank + axis;
        if (halo(problem, axis))
            wf_shift(in, problem->centre[axis] * in->strides[of_in]);
        in->shape[of_in] = out->shape[of_in];
    }

    if (wf_has(&problem->weights, WF_IN_BUFFER))
        TRY(wf_stage_input(ctx, &problem->weights, dtype, out, WF_NEEDS_PACKED));
    unsigned flags = WF_TAKES_CONSTANT | (steps == 1 ? WF_TAKES_IN_PLACE : 0);
    weft_array *terms[] = {&problem->outside, &problem->scale, &problem->self, &problem->keep,
                           &problem->source};
    for (int i = 0; i < WF_COUNT(terms); i++)
        if (wf_present(terms[i]))
            TRY(wf_stage_input(ctx, terms[i], dtype, out, flags));
    return stage_per_point(ctx, problem, dtype);
}

static weft_status stencil(weft_context *ctx, stencil_problem *problem,
                           const weft_stencil_options *options)
{
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (options->steps < 0)
        return wf_refuse("steps is %d: it must not be negative", options->steps);
    TRY(wf_check_input(ctx, "weights", &problem->weights));
    TRY(wf_check_input(ctx, "in", &problem->in));
    TRY(wf_check_output(ctx, "out", &problem->out));
    TRY(read_axes(options, problem));
    TRY(read_grids(problem));
    TRY(read_terms(ctx, options, problem));

    weft_dtype dtype = wf_float_dtype(
        WF_PROMOTE(&problem->weights, &problem->in, &problem->out, options->outside, options->scale,
                   options->self, options->keep, options->source, options->per_point));
    TRY(wf_check_result(ctx, dtype, "out", &problem->out));
    if (options->penultimate)
        TRY(check_penultimate(ctx, options->penultimate, &problem->out, dtype));
    stencil_room room;
    TRY(wf_stencil_find_taps(
        ctx, problem, dtype,
        options->per_point || (wf_on_cpu(ctx) && wf_mode_of(ctx) == WF_EXECUTES), &room));
    if (options->per_point)
        TRY(check_per_point(problem));
    if (wf_size(&problem->out) == 0)
        return WEFT_OK;

    int steps = options->steps ? options->steps : 1;
    /* The copy to penultimate must not find itself short of a temporary once out is written. */
    if (steps == 1 && options->penultimate)
        TRY(wf_stage_input(ctx, &problem->in, dtype, options->penultimate, WF_TAKES_IN_PLACE));
    TRY(stage(ctx, problem, dtype, steps));
    weft_array spare;
    leave_out(&spare);
    if (steps > 1)
        TRY(wf_scratch(ctx, dtype, weft_shape_of(problem->out), &spare));
    if (!options->penultimate)
        return wf_stencil_run(ctx, problem, &spare, steps, false);

    weft_array before_last = steps > 1 ? spare : problem->in;
    TRY(wf_stencil_run(ctx, problem, &spare, steps, true));
    return weft_copy(ctx, before_last, *options->penultimate);
}

static weft_status start(weft_context *ctx, const weft_array *weights, const weft_array *in,
                         const weft_array *out, const weft_stencil_options *options)
{
    stencil_problem problem;
    problem.weights = *weights;
    problem.in = *in;
    problem.out = *out;
    weft_array *optional[] = {&problem.old,  &problem.outside, &problem.scale,    &problem.self,
                              &problem.keep, &problem.source,  &problem.per_point};
    for (int i = 0; i < WF_COUNT(optional); i++)
        leave_out(optional[i]);
    problem.per_point_stride = problem.tap_count = 0;
    for (int axis = 0; axis < 3; axis++)
        problem.span[axis] = problem.centre[axis] = problem.boundary[axis] = 0;
    return stencil(ctx, &problem, options);
}

weft_status weft_stencil(weft_context *ctx, weft_array weights, weft_array in, weft_array out,
                         const weft_stencil_options *options)
{
    static const weft_stencil_options defaults;
    return WF_CALL(ctx, start(ctx, &weights, &in, &out, options ? options : &defaults));
}
