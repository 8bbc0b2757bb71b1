#include "lib/linalg/batch.h"

#include <inttypes.h>
#include <string.h>

static int core_rank(const wf_part *part)
{
    return (int)strlen(part->sizes);
}

static bool is_batched(const wf_part *part)
{
    return part->sizes && !part->scalar;
}

/* ---- Checks */

typedef struct {
    const wf_part *part; /* that first gave it */
    const char *noun;
    int64_t size;
} binding;

static weft_status bind_size(binding *bound, const wf_part *part, int axis)
{
    const char *noun = core_rank(part) == 1 ? "length" : axis == 0 ? "rows" : "columns";
    int64_t size = part->array.shape[part->array.rank - core_rank(part) + axis];
    binding *b = &bound[part->sizes[axis] - 'a'];
    if (!b->part)
        *b = (binding){part, noun, size};
    if (b->size == size)
        return WEFT_OK;
    if (b->part == part)
        return wf_refuse("%s is %s: it must be square", part->name, SHAPE_TEXT(&part->array));
    return wf_refuse(
        "%s is %s and %s is %s: %s's %s (%" PRId64 ") must equal %s's %s (%" PRId64 ")",
        b->part->name, SHAPE_TEXT(&b->part->array), part->name, SHAPE_TEXT(&part->array),
        part->name, noun, size, b->part->name, b->noun, b->size);
}

static weft_status read_part(weft_context *ctx, wf_part *part, binding *bound)
{
    if (part->scalar)
        return wf_read_scalar(ctx, part->name, &part->array);
    TRY((part->role == WF_READS ? wf_check_input : wf_check_output)(ctx, part->name, &part->array));
    if (part->array.rank < core_rank(part))
        return wf_refuse("%s is %s: it must be a %s, or a batch of them", part->name,
                         SHAPE_TEXT(&part->array), core_rank(part) == 1 ? "vector" : "matrix");
    for (int axis = 0; axis < core_rank(part); axis++)
        TRY(bind_size(bound, part, axis));
    const binding *m = &bound['m' - 'a'];
    const binding *n = &bound['n' - 'a'];
    if (m->part && n->part && !bound['k' - 'a'].part)
        bound['k' - 'a'] = m->size < n->size ? *m : *n;
    return WEFT_OK;
}

static weft_status read_batch(wf_part *part, const wf_part *model)
{
    weft_shape shape = weft_shape_of(model->array);
    shape.rank -= core_rank(model);
    if (shape.rank > WEFT_MAX_RANK - 2)
        return wf_refuse("%s has more than %d batch axes", model->name, WEFT_MAX_RANK - 2);
    for (int axis = part->array.rank - core_rank(part); axis < part->array.rank; axis++)
        shape.dims[shape.rank++] = part->array.shape[axis];
    weft_array broadcast = weft_broadcast(part->array, shape);
    if (!wf_present(&broadcast) ||
        (part->role != WF_READS && !wf_same_shape(&broadcast, &part->array)))
        return wf_refuse("%s is %s and %s is %s: %s must %s %s", model->name,
                         SHAPE_TEXT(&model->array), part->name, SHAPE_TEXT(&part->array),
                         part->name, part->role == WF_READS ? "broadcast to" : "be",
                         DIMS_TEXT(shape));
    if (part->role == WF_READS)
        part->array = broadcast;
    return WEFT_OK;
}

static weft_status read_shapes(weft_context *ctx, int count, wf_part *parts, int *batch_rank)
{
    binding bound['z' - 'a' + 1] = {0};
    const wf_part *model = NULL;
    for (int i = 0; i < count; i++) {
        if (parts[i].sizes)
            TRY(read_part(ctx, &parts[i], bound));
        if (!model && parts[i].sizes && parts[i].role != WF_READS)
            model = &parts[i];
    }
    if (!model)
        return wf_refuse("all outputs are NULL");
    *batch_rank = model->array.rank - core_rank(model);
    for (int i = 0; i < count; i++) {
        if (is_batched(&parts[i]))
            TRY(read_batch(&parts[i], model));
        for (int j = 0; j < i && parts[i].sizes && parts[i].role != WF_READS; j++)
            if (parts[j].sizes && parts[j].role != WF_READS &&
                wf_overlap(&parts[j].array, &parts[i].array))
                return wf_refuse("%s and %s are both outputs, but they overlap", parts[j].name,
                                 parts[i].name);
    }
    return WEFT_OK;
}

/* ---- Staging */

static weft_dtype dtype_of(const wf_part *part, weft_dtype dtype)
{
    if (part->contents == WF_COMPLEXES)
        return wf_complex_dtype(dtype);
    if (part->contents != WF_INTEGERS)
        return part->contents == WF_NUMBERS ? dtype : wf_real_dtype(dtype);
    return part->role == WF_READS && part->array.dtype != WEFT_I32 ? WEFT_I64 : WEFT_I32;
}

/* Real results widen the call, but cannot make it complex. */
static bool is_promoted(const wf_part *part)
{
    return part->contents == WF_NUMBERS ||
           (part->contents == WF_REALS && !wf_is_complex(part->array.dtype));
}

static weft_status choose_dtype(weft_context *ctx, int count, const wf_part *parts,
                                weft_dtype *dtype)
{
    const weft_array *promoted[WF_MAX_PARTS] = {0};
    for (int i = 0; i < count; i++)
        promoted[i] = is_promoted(&parts[i]) ? &parts[i].array : NULL;
    *dtype = wf_float_dtype(wf_promote(count, promoted));
    for (int i = 0; i < count; i++) /* nor can complex results */
        if (parts[i].contents == WF_COMPLEXES && wf_needs_fp64(parts[i].array.dtype))
            *dtype = wf_is_complex(*dtype) ? WEFT_C128 : WEFT_F64;
    for (int i = 0; i < count; i++) {
        const wf_part *part = &parts[i];
        if (part->sizes && part->role != WF_READS)
            TRY(wf_check_result(ctx, dtype_of(part, *dtype), part->name, &part->array));
        else if (part->sizes && part->contents == WF_INTEGERS && !wf_is_integer(part->array.dtype))
            return wf_refuse("%s is %s: it must hold integers", part->name,
                             weft_dtype_name(part->array.dtype));
    }
    return WEFT_OK;
}

static weft_status stage(weft_context *ctx, int count, wf_part *parts, weft_dtype dtype)
{
    for (wf_part *out = parts; out < parts + count; out++)
        if (out->sizes && out->role != WF_READS)
            TRY(wf_stage_output(ctx, &out->array, dtype_of(out, dtype),
                                out->role == WF_UPDATES ? WF_READS_OUTPUT : 0));
    for (wf_part *in = parts; in < parts + count; in++) {
        unsigned flags = (in->in_place ? WF_TAKES_IN_PLACE : 0U) |
                         (in->conjugated ? WF_TAKES_CONJUGATE : 0U) |
                         (in->scalar ? WF_TAKES_CONSTANT : 0U);
        for (const wf_part *out = parts; out < parts + count && in->role == WF_READS; out++)
            if (out->sizes && out->role != WF_READS)
                TRY(wf_stage_input(ctx, &in->array, dtype_of(in, dtype), &out->array, flags));
    }
    return WEFT_OK;
}

/* ---- The batch */

weft_status wf_run_batches(weft_context *ctx, int count, wf_part *parts,
                           wf_stack_function *function, const void *options)
{
    int rank = 0;
    weft_dtype dtype = 0;
    TRY(read_shapes(ctx, count, parts, &rank));
    TRY(choose_dtype(ctx, count, parts, &dtype));
    TRY(stage(ctx, count, parts, dtype));

    /* `numbers` has no memory: its offsets count the matrices, and keep the axes in order. */
    weft_array numbers = weft_int(0);
    weft_array *arrays[WF_MAX_PARTS + 1] = {&numbers};
    int batched = 1;
    for (int i = 0; i < count; i++)
        if (is_batched(&parts[i])) {
            weft_array *a = arrays[batched++] = &parts[i].array;
            while (a->rank < rank + 2)
                wf_insert_axis(a, a->rank, 1, 1);
        }
    weft_shape batch = weft_shape_of(*arrays[batched - 1]);
    batch.rank = rank;
    wf_set_shape(&numbers, &batch);
    uint32_t claims[WF_BAD_PIVOT + 1] = {0};
    wf_stacks stacks = {.batch = wf_size(&numbers), .options = options, .claims = claims};
    if (stacks.batch == 0)
        return WEFT_OK;
    rank = wf_merge_axes(batched, arrays, 0, rank);
    int longest = 0;
    for (int axis = 1; axis < rank; axis++)
        longest = numbers.shape[axis] > numbers.shape[longest] ? axis : longest;
    for (int i = 0; i < batched; i++)
        if (rank == 0)
            wf_insert_axis(arrays[i], 0, 1, 0);
        else
            wf_move_axis(arrays[i], longest, rank - 1);

    int outer = numbers.rank - 1;
    stacks.step = numbers.strides[outer];
    for (int64_t index = 0; index < stacks.batch / numbers.shape[outer]; index++) {
        stacks.first = wf_offset_at(&numbers, 0, outer, index);
        for (int i = 0; i < count; i++) {
            stacks.at[i] = parts[i].array;
            if (is_batched(&parts[i]))
                wf_shift(&stacks.at[i], wf_offset_at(&parts[i].array, 0, outer, index));
            for (int axis = 0; axis < outer && is_batched(&parts[i]); axis++)
                wf_remove_axis(&stacks.at[i], 0);
        }
        TRY(WF_CALL(ctx, function(ctx, &stacks)));
    }
    return WEFT_OK;
}

weft_status wf_inspect(weft_context *ctx, const wf_stacks *stacks, wf_fault fault,
                       weft_array values, const weft_array *info)
{
    if (wf_rows_of(&values) == 0)
        return wf_present(info) ? weft_copy(ctx, weft_int(0), *info) : WEFT_OK;
    inspect_problem problem = {values, *info, fault,
                               .report.claim = {.fault = fault,
                                                .length = (uint32_t)wf_rows_of(&values),
                                                .first = stacks->first,
                                                .step = stacks->step,
                                                .batch = stacks->batch}};
    if (!wf_present(info)) {
        TRY(wf_expect_fault(ctx, &problem.report));
        if (stacks->claims[fault] == 0)
            stacks->claims[fault] = problem.report.claim.launch;
        problem.report.claim.launch = stacks->claims[fault];
    }
    return wf_dispatch_inspect(ctx, &problem);
}
