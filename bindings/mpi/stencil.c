/* weft_mpi_stencil: weft_stencil on the interior while the halos travel, and then on each shell. */
#include <string.h>

#include "bindings/mpi/halo.h"

enum { FIELDS = 4 };

typedef struct {
    weft_mpi_team *team;
    weft_array weights;
    weft_stencil_options options; /* with the divided axes made PADDED */
    wm_halo halo;
    weft_array terms[FIELDS + 2]; /* at which the options may point */
} job;

static weft_status read_axis(job *j, int axis, const weft_stencil_options *given)
{
    const weft_mpi_array *in = j->halo.in, *out = j->halo.out;
    int own = axis - (int)(in->shape.rank - j->weights.rank);
    int64_t span = own < 0 ? 1 : j->weights.shape[own];
    int boundary = own < 0 ? WEFT_BOUNDARY_PADDED : given->boundary[own];
    int64_t before =
        own < 0 || boundary == WEFT_BOUNDARY_PADDED ? 0 : span / 2 + given->origin[own];
    if (boundary < WEFT_BOUNDARY_CONSTANT || boundary > WEFT_BOUNDARY_PADDED)
        return wf_refuse("options->boundary[%d] is %d, which is no weft_boundary", own, boundary);
    if (span == 0 || before < 0 || before >= span)
        return wf_refuse("the origin of axis %d lies outside the weights, which are %s", own,
                         DIMS_TEXT(weft_shape_of(j->weights)));
    if (in->shape.dims[axis] !=
        out->shape.dims[axis] + (boundary == WEFT_BOUNDARY_PADDED ? span - 1 : 0))
        return wf_refuse(
            "in is %s and out is %s: they must be equal, but for the halo of a padded axis",
            DIMS_TEXT(in->shape), DIMS_TEXT(out->shape));
    j->halo.boundary[axis] = boundary;
    if (in->grid[axis] > 1 && own >= 0) {
        j->halo.before[axis] = before;
        j->halo.after[axis] = span - 1 - before;
        j->options.boundary[own] = WEFT_BOUNDARY_PADDED;
    }
    return WEFT_OK;
}

static weft_status read_arguments(job *j, const weft_stencil_options *given)
{
    weft_mpi_team *team = j->team;
    const weft_mpi_array *in = j->halo.in, *out = j->halo.out;
    TRY(wm_check_input(team, "in", in));
    TRY(wm_check_output(team, "out", out));
    if (!wm_same_grid(in, out))
        return wm_check_alike("in", in, "out", out);
    TRY(wm_check_view(team, "weights", j->weights, false));
    if (j->weights.rank < 1 || j->weights.rank > wf_min(WM_STENCIL_AXES, in->shape.rank))
        return wf_refuse(
            "weights is %s and in is %s: weights needs 1 to 3 axes, and no more than in",
            DIMS_TEXT(weft_shape_of(j->weights)), DIMS_TEXT(in->shape));
    if (given->steps < 0 || given->steps > 1 || given->penultimate)
        return wf_refuse("options->steps and options->penultimate do not work across ranks");
    j->halo.outside = given->outside ? *given->outside : weft_int(0);
    if (j->halo.outside.rank != 0)
        return wf_refuse("options->outside must be a scalar");
    for (int axis = 0; axis < in->shape.rank; axis++)
        TRY(read_axis(j, axis, given));
    if (team->size > 1) {
        wm_term(team, ", weights %s", DIMS_TEXT(weft_shape_of(j->weights)));
        wm_term_list(team, "boundaries", j->weights.rank, given->boundary);
        wm_term_list(team, "origins", j->weights.rank, given->origin);
    }
    return WEFT_OK;
}

/* The part of per_point, whose first axis counts the weights. */
static weft_array part_of_stack(weft_array stack, weft_shape shape, wm_box block, wm_box box)
{
    if (stack.rank < 1 || stack.rank > shape.rank + 1 || shape.rank == WEFT_MAX_RANK)
        return stack;
    /* With that axis last, the others broadcast as they should. */
    weft_shape order = {.rank = stack.rank};
    for (int axis = 0; axis < stack.rank; axis++)
        order.dims[axis] = (axis + 1) % stack.rank;
    shape.dims[shape.rank++] = stack.shape[0];
    stack = wm_view_of(weft_broadcast(weft_permute(stack, order), shape), &block, &box);
    order.rank = shape.rank;
    for (int axis = 0; axis < order.rank; axis++)
        order.dims[axis] = (axis + order.rank - 1) % order.rank;
    return weft_permute(stack, order);
}

/* Computes a box of `out` from the array that holds its reach. */
static weft_status compute(const job *j, weft_array input, const wm_box *box)
{
    const weft_mpi_array *out = j->halo.out;
    wm_box block = wm_block_of(out, j->team->rank);
    weft_shape shape = weft_shape_of(out->local);
    weft_stencil_options options = j->options;
    const weft_array **fields[FIELDS] = {&options.scale, &options.self, &options.keep,
                                         &options.source};
    weft_array parts[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        if (*fields[i] && (*fields[i])->rank != 0) {
            parts[i] = wm_view_of(weft_broadcast(**fields[i], shape), &block, box);
            *fields[i] = &parts[i];
        }
    weft_array stack;
    if (options.per_point) {
        stack = part_of_stack(*options.per_point, shape, block, *box);
        options.per_point = &stack;
    }
    return weft_stencil(j->team->ctx, j->weights, input, wm_view_of(out->local, &block, box),
                        &options);
}

/* Has weft_stencil check the rest of the arguments, on no points. */
static weft_status try_on_nothing(const job *j)
{
    wm_box box = wm_block_of(j->halo.out, j->team->rank);
    for (int axis = 0; axis < box.rank; axis++)
        if (j->halo.in->grid[axis] > 1 || j->team->size == 1)
            box.along[axis].end = box.along[axis].first;
    wm_box reach = j->team->size == 1 ? box : wm_reach_of(&j->halo, &box);
    double nothing[2] = {0};
    return compute(j,
                   weft_broadcast(weft_host(nothing, j->halo.in->local.dtype, WEFT_SCALAR),
                                  wm_box_shape(&reach)),
                   &box);
}

weft_status wm_check_operator_stencil(weft_mpi_team *team, weft_array weights,
                                      const weft_mpi_array *x, const weft_stencil_options *options)
{
    const weft_stencil_options given = options ? *options : (weft_stencil_options){0};
    job j = {team, weights, given, .halo = {.in = x, .out = x}};
    TRY(read_arguments(&j, &given));
    if (given.keep || given.source)
        return wf_refuse("a->stencil has keep or source, so it is no linear operator");
    return try_on_nothing(&j);
}

/* The block is written in parts, so all is read first but a field that is the block itself. */
static weft_status set_inputs_apart(job *j)
{
    weft_stencil_options *o = &j->options;
    const weft_array *out = &j->halo.out->local;
    const weft_array **terms[] = {&o->scale,  &o->self,    &o->keep,
                                  &o->source, &o->outside, &o->per_point};
    for (int i = 0; i < WF_COUNT(terms); i++) {
        if (!*terms[i] || (i < FIELDS && memcmp(*terms[i], out, sizeof *out) == 0))
            continue;
        j->terms[i] = **terms[i];
        *terms[i] = &j->terms[i];
        TRY(wm_set_apart(j->team, &j->terms[i], *out));
    }
    j->halo.outside = o->outside ? *o->outside : j->halo.outside;
    return wm_set_apart(j->team, &j->weights, *out);
}

static weft_status stencil(job *j, const weft_stencil_options *given)
{
    weft_mpi_team *team = j->team;
    const weft_mpi_array *in = j->halo.in;
    TRY(read_arguments(j, given));
    if (team->size == 1)
        return weft_stencil(team->ctx, j->weights, in->local, j->halo.out->local, given);
    TRY(try_on_nothing(j));
    TRY(set_inputs_apart(j));

    wm_regions regions = wm_regions_of(&j->halo, team->rank);
    wm_exchange e = {.team = team, .dtype = in->local.dtype, .overlapped = true};
    weft_array inputs[WM_SHELLS];
    TRY(wm_plan_halos(&j->halo, &regions, &e, inputs));
    TRY(wm_exchange_begin(&e));
    wm_box held = wm_block_of(in, team->rank);
    wm_box reach = wm_reach_of(&j->halo, &regions.interior);
    if (wm_box_size(&regions.interior) > 0)
        wm_note(team, compute(j, wm_view_of(in->local, &held, &reach), &regions.interior));
    wm_exchange_end(&e);
    TRY(team->noted);
    for (int i = 0; i < regions.count; i++)
        TRY(compute(j, inputs[i], &regions.shells[i]));
    return WEFT_OK;
}

weft_status weft_mpi_stencil(weft_mpi_team *team, weft_array weights, weft_mpi_array in,
                             weft_mpi_array out, const weft_stencil_options *options)
{
    const weft_stencil_options given = options ? *options : (weft_stencil_options){0};
    job j = {team, weights, given, .halo = {.in = &in, .out = &out}};
    return COLLECTIVE(team, stencil(&j, &given));
}
