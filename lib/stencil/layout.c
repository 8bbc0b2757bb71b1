/* From the caller's axes to the four of a canonical problem. */
#include "lib/stencil/stencil.h"

#define NO_AXIS (-1)

/* The arrays that are present and have out's shape, out first. */
typedef struct {
    int count;
    weft_array *at[10];
} grid_list;

static grid_list list_grids(stencil_problem *problem, weft_array *spare)
{
    weft_array *all[] = {&problem->out,       &problem->in,   &problem->old,  &problem->outside,
                         &problem->scale,     &problem->self, &problem->keep, &problem->source,
                         &problem->per_point, spare};
    grid_list grids = {0};
    for (int i = 0; i < WF_COUNT(all); i++)
        if (wf_present(all[i]))
            grids.at[grids.count++] = all[i];
    return grids;
}

/* Axis i becomes what axis from[i] was; NO_AXIS makes one of size 1. */
static void select_axes(weft_array *a, int rank, const int *from)
{
    int64_t shape[STENCIL_RANK], strides[STENCIL_RANK];
    for (int axis = 0; axis < rank; axis++) {
        shape[axis] = from[axis] == NO_AXIS ? 1 : a->shape[from[axis]];
        strides[axis] = from[axis] == NO_AXIS ? 0 : a->strides[from[axis]];
    }
    a->rank = rank;
    for (int axis = 0; axis < rank; axis++) {
        a->shape[axis] = shape[axis];
        a->strides[axis] = strides[axis];
    }
}

static int64_t pace(const weft_array *out, int axis)
{
    return axis == NO_AXIS || out->shape[axis] == 1 ? INT64_MAX : wf_abs(out->strides[axis]);
}

/* Picks the canonical axes: the last four, of which the last three are sorted by out's strides. */
static void choose_axes(const weft_array *out, int *from)
{
    for (int axis = 0; axis < 3; axis++)
        from[axis] = (int)wf_max(out->rank - 3 + axis, NO_AXIS);
    from[STENCIL_BATCH] = (int)wf_max(out->rank - 4, NO_AXIS);
    for (int sorted = 1; sorted < 3; sorted++)
        for (int i = sorted; i > 0 && pace(out, from[i - 1]) < pace(out, from[i]); i--) {
            int later = from[i];
            from[i] = from[i - 1];
            from[i - 1] = later;
        }
}

static void select_values(int32_t *values, const int *from, int32_t otherwise)
{
    const int32_t old[] = {otherwise, values[0], values[1], values[2]};
    values[0] = old[from[0] - NO_AXIS];
    values[1] = old[from[1] - NO_AXIS];
    values[2] = old[from[2] - NO_AXIS];
}

/* Renumbers all that goes by the axes of the weights; `batch` axes precede those in the arrays. */
static void select_stencil_axes(stencil_problem *problem, const int *from, int batch)
{
    int of_weights[3];
    for (int axis = 0; axis < 3; axis++)
        of_weights[axis] = from[axis] < batch ? NO_AXIS : from[axis] - batch;
    select_axes(&problem->weights, 3, of_weights);
    select_values(problem->span, of_weights, 1);
    select_values(problem->centre, of_weights, 0);
    select_values(problem->boundary, of_weights, WEFT_BOUNDARY_CLAMP);
    stencil_tap *taps = (stencil_tap *)problem->taps;
    for (int k = 0; k < problem->tap_count; k++)
        select_values(taps[k].at, of_weights, 0);
    for (int axis = 0; axis < 3; axis++)
        if (problem->boundary[axis] == WEFT_BOUNDARY_MIRROR && problem->out.shape[axis] == 1)
            problem->boundary[axis] = WEFT_BOUNDARY_CLAMP;
}

weft_status wf_stencil_run(weft_context *ctx, stencil_problem *problem, weft_array *spare,
                           int steps, bool keep_penultimate)
{
    grid_list grids = list_grids(problem, spare);
    int batch = problem->out.rank - problem->weights.rank;
    if (batch > 0)
        batch = wf_merge_axes(grids.count, grids.at, 0, batch);
    int from[STENCIL_RANK];
    choose_axes(&problem->out, from);

    /* Axes of the batch that neither merged nor found a place are looped over here. */
    int looped = (int)wf_max(problem->out.rank - STENCIL_RANK, 0);
    weft_array whole[WF_COUNT(grids.at)];
    int64_t parts = 1;
    for (int axis = 0; axis < looped; axis++)
        parts *= problem->out.shape[axis];
    for (int i = 0; i < grids.count; i++) {
        if (parts > 1)
            whole[i] = *grids.at[i];
        select_axes(grids.at[i], STENCIL_RANK, from);
    }
    select_stencil_axes(problem, from, batch);

    for (int64_t part = 0; part < parts; part++) {
        for (int i = 0; part > 0 && i < grids.count; i++)
            wf_shift(grids.at[i], wf_offset_at(&whole[i], 0, looped, part) -
                                      wf_offset_at(&whole[i], 0, looped, part - 1));
        TRY(wf_stencil_advance(ctx, problem, spare, steps, keep_penultimate));
    }
    return WEFT_OK;
}
