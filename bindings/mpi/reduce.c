/* weft_mpi_reduce. Each rank reduces its block. All get all the partial results, and reduce those
 * in one order, so they end with the same bits. */
#include <stdlib.h>
#include <string.h>

#include "bindings/mpi/exchange.h"

typedef struct {
    weft_mpi_team *team;
    const weft_mpi_array *in;
    weft_reduce_options options;
    bool reduced[WEFT_MAX_RANK];
} job;

static weft_status read_arguments(job *j, const weft_array *out)
{
    TRY(wm_check_input(j->team, "in", j->in));
    TRY(wm_check_view(j->team, "out", *out, true));
    TRY(WF_CHECK_ZERO(&j->options, reserved));
    unsigned axes = 0;
    TRY(wm_read_axes(j->in, j->options.count, j->options.axes, &axes, &(int){0}));
    weft_shape kept = j->in->shape, dropped = {0};
    for (int axis = 0; axis < kept.rank; axis++) {
        j->reduced[axis] = axes >> axis & 1;
        if (j->reduced[axis])
            kept.dims[axis] = 1;
        else
            dropped.dims[dropped.rank++] = kept.dims[axis];
    }
    if (!wm_same_shape(weft_shape_of(*out), kept) && !wm_same_shape(weft_shape_of(*out), dropped))
        return wf_refuse("in is %s and out is %s: out must be %s or %s", DIMS_TEXT(j->in->shape),
                         DIMS_TEXT(weft_shape_of(*out)), DIMS_TEXT(dropped), DIMS_TEXT(kept));
    wm_term(j->team, ", op %d into %s, axes %#x", j->options.op, weft_dtype_name(out->dtype), axes);
    return WEFT_OK;
}

/* An array with an element along each reduced axis from every block that is not empty there. */
static weft_status reduce_blocks(const job *j, int op, weft_dtype dtype, weft_mpi_array *partials)
{
    weft_shape shape = j->in->shape;
    for (int axis = 0; axis < shape.rank; axis++)
        if (j->reduced[axis])
            shape.dims[axis] = wf_min(shape.dims[axis], j->in->grid[axis]);
    TRY(wm_scratch_on_grid(j->team, dtype, shape, j->in, partials));
    weft_reduce_options options = j->options;
    options.op = op;
    if (weft_size(partials->local) == 0)
        return WEFT_OK;
    return weft_reduce(j->team->ctx, j->in->local, partials->local, &options);
}

/* ---- The places of extremes. Ties go to the lowest index, which need not be the lowest rank's. */

typedef struct {
    double value[2]; /* room for any dtype */
    int64_t index, unused;
} candidate;

static int by_index(const void *a, const void *b)
{
    int64_t first = ((const candidate *)a)->index, second = ((const candidate *)b)->index;
    return (first > second) - (first < second);
}

/* From an index over the reduced axes of a block, to one over those of the whole. The block is
 * number `block` in C order among the `partials`. */
static int64_t global_index(const job *j, weft_shape partials, int64_t block, int64_t index)
{
    int64_t global = 0, stride = 1;
    for (int axis = (int)partials.rank - 1; axis >= 0; axis--) {
        if (!j->reduced[axis])
            continue;
        int64_t n = j->in->shape.dims[axis];
        wm_range part = wm_part(n, j->in->grid[axis], (int)(block % partials.dims[axis]));
        global += (part.first + index % (part.end - part.first)) * stride;
        index /= part.end - part.first;
        block /= partials.dims[axis];
        stride *= n;
    }
    return global;
}

/* Copies gathered partials into one field of the candidates, which have the reduced axes last. */
static weft_status fill_field(const job *j, const weft_mpi_array *partials, void *field)
{
    weft_array whole;
    void *data = NULL;
    TRY(wm_gather_all(j->team, partials, &whole, &data));
    int64_t strides[WEFT_MAX_RANK];
    int64_t stride = (int64_t)sizeof(candidate) / weft_dtype_size(whole.dtype);
    for (int reduced = 1; reduced >= 0; reduced--)
        for (int axis = whole.rank - 1; axis >= 0; axis--)
            if (j->reduced[axis] == reduced) {
                strides[axis] = stride;
                stride *= whole.shape[axis];
            }
    return weft_copy(j->team->ctx, whole,
                     weft_host_strided(field, whole.dtype, partials->shape, strides));
}

static weft_status locate(const job *j, const weft_array *out)
{
    weft_dtype dtype = j->in->local.dtype;
    weft_mpi_array values, indices;
    TRY(reduce_blocks(j, j->options.op == WEFT_OP_ARGMIN ? WEFT_OP_MIN : WEFT_OP_MAX, dtype,
                      &values));
    TRY(reduce_blocks(j, j->options.op, WEFT_I64, &indices));
    int64_t outputs = weft_size(*out), blocks = 1;
    for (int axis = 0; axis < values.shape.rank; axis++)
        blocks *= j->reduced[axis] ? values.shape.dims[axis] : 1;
    candidate *all = NULL;
    int64_t *winners = NULL;
    TRY(wm_host_scratch(j->team, wf_max(outputs * blocks, 1) * (int64_t)sizeof *all, (void *)&all));
    TRY(wm_host_scratch(j->team, outputs * (int64_t)sizeof *winners, (void *)&winners));
    TRY(fill_field(j, &values, all->value));
    TRY(fill_field(j, &indices, &all->index));
    for (int64_t i = 0; i < outputs * blocks; i++)
        all[i].index = global_index(j, values.shape, i % blocks, all[i].index);
    for (int64_t i = 0; i < outputs; i++)
        qsort(all + i * blocks, (size_t)blocks, sizeof *all, by_index);

    int64_t step = (int64_t)sizeof *all / weft_dtype_size(dtype);
    TRY(weft_reduce(j->team->ctx,
                    weft_host_strided(all, dtype, WEFT_SHAPE(outputs, blocks),
                                      (int64_t[]){blocks * step, step}),
                    weft_host(winners, WEFT_I64, WEFT_SHAPE(outputs)),
                    &(weft_reduce_options){.op = j->options.op, .count = 1, .axes = {1}}));
    for (int64_t i = 0; i < outputs; i++)
        winners[i] = all[i * blocks + winners[i]].index;
    return weft_copy(j->team->ctx, weft_host(winners, WEFT_I64, weft_shape_of(*out)), *out);
}

static weft_status reduce(job *j, const weft_array *out)
{
    int op = j->options.op;
    TRY(read_arguments(j, out));
    if (op > WEFT_OP_ALL)
        return wf_refuse("options->op is %d: between ranks it goes up to WEFT_OP_ALL", op);
    if (j->team->size == 1)
        return weft_reduce(j->team->ctx, j->in->local, *out, &j->options);
    if (op == WEFT_OP_ARGMIN || op == WEFT_OP_ARGMAX)
        return locate(j, out);
    weft_dtype dtype = wf_promote_pair(j->in->local.dtype, out->dtype);
    weft_mpi_array partials;
    weft_array whole;
    void *data = NULL;
    TRY(reduce_blocks(j, op, op >= WEFT_OP_ANY ? WEFT_U8 : wf_arithmetic_dtype(dtype), &partials));
    TRY(wm_gather_all(j->team, &partials, &whole, &data));
    return weft_reduce(j->team->ctx, whole, *out, &j->options);
}

weft_status weft_mpi_reduce(weft_mpi_team *team, weft_mpi_array in, weft_array out,
                            const weft_reduce_options *options)
{
    job j = {team, &in, options ? *options : (weft_reduce_options){0}, {0}};
    return COLLECTIVE(team, reduce(&j, &out));
}
